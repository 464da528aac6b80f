use howdah::prelude::*;

#[php_function]
fn sig_increment(count: Ref<'_, i64>) -> Result<()> {
    count.update(|count| *count += 1)
}

#[php_function]
fn sig_maybe_increment(count: Option<Ref<'_, i64>>) -> Result<bool> {
    count.map(sig_increment).transpose().map(|done| done.is_some())
}

#[php_function]
fn sig_assign<'r>(target: Ref<'r>, value: Value<'r>) -> Result<()> {
    target.set(value)
}

#[php_function]
fn sig_push(items: Ref<'_, Array<'_>>, value: &Value<'_>) -> Result<()> {
    items.push(value)
}

#[php_function]
fn sig_insert(items: Ref<'_, Array<'_>>, key: &str, value: &Value<'_>) -> Result<()> {
    items.insert(key, value).map(drop)
}

#[php_function]
fn sig_edit_and_panic(items: Ref<'_, Array<'_>>) -> Result<()> {
    items.edit(|_| panic!("while editing"))
}

#[php_function]
fn sig_read_after(count: Ref<'_, i64>, callback: Callable<'_>) -> Result<i64> {
    callback.call::<()>(())?;
    count.get()
}

#[php_function]
fn sig_out(php: Php<'_>, first: Option<Out<'_, i64>>, second: Option<Out<'_, Array<'_>>>) -> Result<()> {
    first.map_or(Ok(()), |first| first.set(1))?;
    second.map_or(Ok(()), |second| second.set(Array::list(php, [2])?))
}
