use howdah::NamedVariadic;
use howdah::prelude::*;

#[php_function]
fn sig_sum(first: i64, rest: Variadic<i64>) -> i64 {
    first + rest.iter().sum::<i64>()
}

#[php_function]
fn sig_join<'r>(
    php: Php<'r>,
    #[php(default = ",")] glue: &str,
    parts: NamedVariadic<'r, &str>,
) -> Result<Array<'r>> {
    let mut joined = Array::list(php, [parts.positional.join(glue)])?;
    for (name, part) in parts.named {
        joined.insert(&name, part)?;
    }
    Ok(joined)
}

#[php_function]
fn sig_number(targets: NamedVariadic<'_, Out<'_, usize>>) -> Result<()> {
    let named = targets.named.into_iter().map(|(_, target)| target);
    targets.positional.into_iter().chain(named).enumerate().try_for_each(|(index, target)| target.set(index))
}
