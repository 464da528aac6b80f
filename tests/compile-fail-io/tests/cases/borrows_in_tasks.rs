use howdah::prelude::*;

#[php_task]
struct Task;

fn argument(php: Php<'_>, text: &str) -> Result<Task> {
    Task::spawn(php, async move { Ok(text.len()) })
}

fn main() {}
