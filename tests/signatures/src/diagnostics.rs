use howdah::Level;
use howdah::prelude::*;

#[php_function]
fn sig_diagnose(php: Php<'_>, message: &[u8]) -> Result<&'static str> {
    php.warn(message)?;
    php.notice(message)?;
    php.deprecated(message)?;
    php.raise(Level::Warning, message)?;
    Ok("went on")
}

#[php_function]
fn sig_echo(php: Php<'_>, bytes: &[u8]) -> Result<()> {
    php.echo(bytes)?;
    writeln!(php, " is {} bytes", bytes.len())
}
