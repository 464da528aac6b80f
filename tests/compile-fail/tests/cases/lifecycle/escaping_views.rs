use std::cell::{Cell, RefCell};

use howdah::compiler::{Frame, Observer, OpArray, compile_string};
use howdah::prelude::*;
use howdah::{PerProcess, PerRequest};

fn outlives_its_script(php: Php<'_>) -> Result<OpArray<'_>> {
    let compiled = compile_string(php, "", "name")?;
    Ok(compiled.script().main())
}

static FRAME: PerRequest<Cell<Option<Frame<'static>>>> = PerRequest::new(Cell::default);
static TEXT: PerRequest<RefCell<String>> = PerRequest::new(RefCell::default);
static SHARED: PerProcess<String> = PerProcess::new(String::new);

struct Keeper;

#[php_hooks]
impl Observer for Keeper {
    fn begin(frame: Frame<'_>) {
        FRAME.get(frame).set(Some(frame));
    }
}

fn outlives_with_php(frame: Frame<'_>) {
    let _ = frame.with_php(|php, _| Ok(php));
}

fn outlives_the_request(php: Php<'_>) -> &'static RefCell<String> {
    TEXT.get(php)
}

fn outlives_the_module(php: Php<'_>) -> &'static String {
    SHARED.get(php)
}

fn main() {}
