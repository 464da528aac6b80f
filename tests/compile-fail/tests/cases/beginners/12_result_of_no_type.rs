use howdah::prelude::*;

#[php_function]
fn notify(listener: Callable<'_>) -> Result<()> {
    listener.call((1,))?;
    Ok(())
}

fn main() {}
