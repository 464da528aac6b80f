//! A Zend extension with observers and the compiler API, for PHP scripts to check.

#![forbid(unsafe_code)]

mod compiling;
mod journal;
mod observing;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::mem;

use howdah::compiler::{Frame, Message, OpArray, OpArrayId, ZendExtension};
use howdah::prelude::*;
use howdah::{HeldVec, PerRequest, Request, Startup};
use journal::note;

#[php_module(requires = "lifecycle")]
struct Module;

#[php_ini(prefix = "hooks")]
struct Settings {
    /// The kinds of event to record, such as `call error`.
    record: String,
    #[php(system, default = true)]
    observe: bool,
    #[php(system, default = true)]
    instrument: bool,
    /// Whether to compile without running.
    skip: bool,
}

static EVENTS: PerRequest<RefCell<Vec<String>>> = PerRequest::new(RefCell::default);
static ALIVE: PerRequest<RefCell<BTreeSet<OpArrayId>>> = PerRequest::new(RefCell::default);
static DOOMED: PerRequest<RefCell<Option<(HeldValue, HeldVec)>>> = PerRequest::new(RefCell::default);

fn record<'r>(request: impl Into<Request<'r>>, kind: &str, event: impl FnOnce() -> String) {
    let request = request.into();
    if Settings::get(request).record.split(' ').any(|wanted| wanted == kind) {
        let event = event();
        EVENTS.get(request).borrow_mut().push(event);
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).rsplit('/').next().unwrap_or_default().into()
}

/// Takes the events so far, one to a line.
#[php_function]
fn events(php: Php<'_>) -> String {
    mem::take(&mut *EVENTS.get(php).borrow_mut()).into_iter().map(|event| event + "\n").collect()
}

/// Has the next op array's hook drop the values.
#[php_function]
fn doom(php: Php<'_>, alone: HeldValue, listed: Value<'_>) {
    DOOMED.get(php).replace(Some((alone, HeldVec::from_iter([listed]))));
}

#[php_function]
fn op_arrays_alive(php: Php<'_>) -> usize {
    ALIVE.get(php).borrow().len()
}

#[php_zend_extension(author = "The Tester", copyright = "Copyright (c) nobody")]
impl ZendExtension for Module {
    fn startup(_: &Startup) -> Result<()> {
        note("zend startup");
        Ok(())
    }

    fn instruments(startup: &Startup) -> bool {
        Settings::get(startup).instrument
    }

    fn shutdown() -> Result<()> {
        note("zend shutdown");
        Ok(())
    }

    fn activate(_: Request<'_>) {
        note("activate");
    }

    fn deactivate(_: Request<'_>) {
        note("deactivate");
    }

    fn message(message: Message<'_>) {
        note(&format!("{message:?}"));
    }

    fn op_array(request: Request<'_>, op_array: OpArray<'_>) {
        note("op_array");
        assert!(Php::with(|_| ()).is_none() && !op_array.is_past_pass_two());
        assert!(ALIVE.get(request).borrow().contains(&op_array.id().unwrap()));
        drop(DOOMED.get(request).take());
        record(request, "op_array", || compiling::listing(op_array));
    }

    fn op_array_created(request: Request<'_>, id: OpArrayId, _: &[u8]) {
        ALIVE.get(request).borrow_mut().insert(id);
    }

    fn op_array_destroyed(request: Request<'_>, id: OpArrayId) {
        ALIVE.get(request).borrow_mut().remove(&id);
    }

    fn statement(frame: Frame<'_>) {
        record(frame, "statement", || format!("statement {}", place(frame)));
    }

    fn call_begin(frame: Frame<'_>) {
        record(frame, "statement", || format!("call_begin {}", place(frame)));
    }

    fn call_end(frame: Frame<'_>) {
        record(frame, "statement", || format!("call_end {}", place(frame)));
    }
}

fn place(frame: Frame<'_>) -> String {
    format!("{}:{}", text(frame.function().to_string().as_bytes()), frame.line().unwrap_or_default())
}
