use std::cell::RefCell;

use howdah::compiler::{CallEnd, Diagnostic, FiberId, Frame, Function, Observer};
use howdah::prelude::*;
use howdah::{PerRequest, Request, Startup};

use crate::journal::note;
use crate::{Settings, record, text};

static SPY: PerRequest<RefCell<Option<HeldCallable>>> = PerRequest::new(RefCell::default);
static FIBERS: PerRequest<RefCell<Vec<FiberId>>> = PerRequest::new(|| RefCell::new(vec![FiberId::MAIN]));

/// Has `spy($stage, $arguments, $this, $result, $exception)` called from the hooks.
#[php_function]
fn spy(php: Php<'_>, spy: Option<HeldCallable>) {
    SPY.get(php).replace(spy);
}

fn tell_spy(frame: Frame<'_>, stage: &str) {
    let Some(spy) = SPY.get(frame).borrow().clone() else { return };
    let outcome = frame.with_php(|php, exception| {
        let arguments = Array::list(php, (0..).map_while(|index| frame.argument(php, index)))?;
        spy.call::<Value>(php, (stage, arguments, frame.this(php), frame.result(php), exception)).map(drop)
    });
    if let Err(error) = outcome {
        record(frame, "spy", || format!("{stage}: {error}"));
    }
}

fn number(request: Request<'_>, fiber: FiberId) -> usize {
    FIBERS.get(request).borrow().iter().rposition(|&known| known == fiber).unwrap()
}

struct Watcher;

#[php_hooks]
impl Observer for Watcher {
    fn is_enabled(startup: &Startup) -> bool {
        Settings::get(startup).observe
    }

    fn observes(_: Request<'_>, function: Function<'_>) -> bool {
        function.name().is_some_and(|name| name.starts_with(b"seen") || name == b"str_repeat")
    }

    fn begin(frame: Frame<'_>) {
        note("begin");
        assert!(frame.function().name() != Some(b"seen_panic"), "in a hook");
        record(frame, "call", || format!("begin {}", frame.function()));
        tell_spy(frame, "begin");
    }

    fn end(frame: Frame<'_>, how: CallEnd) {
        note(&format!("end {how:?}"));
        record(frame, "call", || format!("end {} {how:?}", frame.function()));
        tell_spy(frame, "end");
    }

    fn error(request: Request<'_>, Diagnostic { level, message, file, line }: Diagnostic<'_>) {
        record(request, "error", || format!("error {level} {} {}:{line}", text(message), text(file)));
    }

    fn fiber_init(request: Request<'_>, fiber: FiberId) {
        FIBERS.get(request).borrow_mut().push(fiber);
        record(request, "fiber", || format!("init {}", number(request, fiber)));
    }

    fn fiber_switch(request: Request<'_>, from: FiberId, to: FiberId) {
        record(request, "fiber", || format!("switch {} {}", number(request, from), number(request, to)));
    }

    fn fiber_destroy(request: Request<'_>, fiber: FiberId) {
        record(request, "fiber", || format!("destroy {}", number(request, fiber)));
    }
}
