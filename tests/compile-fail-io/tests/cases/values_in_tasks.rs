use howdah::prelude::*;
use howdah::stream::Stream;

#[php_task]
struct Task;

fn string(php: Php<'_>, text: Str<'static>) -> Result<Task> {
    Task::spawn(php, async move { Ok(text.len()) })
}

fn held(php: Php<'_>, value: HeldValue) -> Result<Task> {
    Task::spawn(php, async move { Ok(value.is_stale()) })
}

fn stream(php: Php<'_>, stream: Stream) -> Result<Task> {
    Task::spawn(php, async move { Ok(stream.is_open()) })
}

fn token(php: Php<'static>) -> Result<Task> {
    Task::spawn(php, async move { php.warn("from a worker") })
}

fn main() {}
