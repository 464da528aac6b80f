//! Every kind of call into the engine that can run PHP code, made by authors of every temperament.

use std::panic::{AssertUnwindSafe, catch_unwind};

use howdah::prelude::*;

use crate::ledger::Guard;

#[php_class]
struct SnHolder {
    #[php_prop(default = "")]
    text: Prop<String>,
    #[php_prop(default = None)]
    any: Prop<HeldValue>,
    #[php_prop(static, default = None)]
    shared: Prop<HeldValue>,
    _guard: Guard,
}

#[php_impl]
impl SnHolder {
    #[php_method(ctor)]
    fn new() -> Self {
        Self { text: Prop::default(), any: Prop::default(), _guard: Guard::default() }
    }
}

#[php_interface]
trait SnRunnable {
    fn run(&self) -> Result<()>;
}

#[php_extern]
fn trigger(php: Php<'_>) -> Result<()>;

#[php_extern(name = "Magic")]
struct Magic<'r>;

#[php_extern]
impl<'r> Magic<'r> {
    /// It has no `Result`, and so unwinds.
    fn run(&self);
}

/// `make` gives the subject of the call, so that Rust can hold its last reference.
fn perform<'r>(php: Php<'r>, kind: &str, make: &Callable<'r>, variable: &Ref<'_>) -> Result<()> {
    let _guard = Guard::default();
    let subject: Value = make.call(())?;
    let object = || subject.to::<Object>();
    let holder = || subject.to::<Instance<SnHolder>>();
    let class = || php.class(&subject.to::<String>()?);
    let null = || Held::new(Value::null(php));
    match kind {
        "callable" | "built-in callable" | "trampoline" => subject.to::<Callable>()?.call(()),
        "callable by reference" => subject.to::<Callable>()?.call((&howdah::Variable::new(php, 1)?,)),
        "resolve callable" => subject.to::<Callable>().map(drop),
        "send" => object()?.send(selector!("run"), ()),
        "send by run-time name" => object()?.send("run", ()),
        "__call" => object()?.send(selector!("absent"), ()),
        "static send" => class()?.send(selector!("start"), ()),
        "new" => class()?.create(()).map(drop),
        "function" => php.call(selector!("trigger"), ()),
        "parent send" => object()?.send_as(php.class("Magic")?, selector!("run"), ()),
        "proxy" => subject.to::<Proxy<dyn SnRunnable>>()?.run(),
        "extern function" => trigger(php),
        // Like `unwrap`, it must not be left to unwind out of a `Drop`.
        "extern method" if std::thread::panicking() => {
            subject.to::<Magic>().map(|magic| drop(catch_unwind(AssertUnwindSafe(|| magic.run()))))
        }
        "extern method" => subject.to::<Magic>().map(|magic| magic.run()),
        "include" => php.include(subject.to::<String>()?),
        "eval" => php.eval("trigger();"),
        "Rust closure" => {
            let guard = Guard::default();
            let body = move |callback: Callable<'_>| (&guard, callback.call::<()>(())).1;
            howdah::Closure::new(php, &["callback"], body)?.call((subject,))
        }
        "serde" => howdah::to_value(php, &holder()?.borrow()?.text).map(drop),
        "date" => subject.into_rust::<chrono::DateTime<chrono::Utc>>().map(drop),
        "autoload" => class().map(drop),
        "class constant" => class()?.constant(selector!("LAZY")),
        "read property" => object()?.get(selector!("absent")),
        "write property" => object()?.set(selector!("absent"), 1),
        "isset property" => object()?.isset(selector!("absent")).map(drop),
        "unset property" => object()?.unset(selector!("absent")),
        "read Prop" => holder()?.borrow()?.text.get().map(drop),
        "compare Prop" => holder()?.borrow().map(|state| _ = state.text == Prop::default()),
        "clone Prop" => holder()?.borrow().map(|state| drop(state.text.clone())),
        "write Prop" => holder()?.borrow()?.any.set(null()),
        "assign Prop" => holder()?.borrow_mut().map(|mut state| state.any = null().into()),
        "write static Prop" => SnHolder::shared(php).set(null()),
        "write reference" => variable.assign(1),
        "iterate" => subject.to::<Iterable>()?.values().try_for_each(|item| item.map(drop)),
        "warn" => php.warn("careful"),
        "echo" => php.echo("output"),
        "throw" => Err(Error::of_class(howdah::ClassRef::named("Unloaded"), "late")),
        "remove element" => subject.into_rust::<Array>().map(|mut array| drop(array.remove(0))),
        "release held list" => {
            drop(howdah::HeldVec::from_iter([subject]));
            Ok(())
        }
        "release held" => {
            drop(Held::new(subject));
            Ok(())
        }
        "release" | "release array" => Ok(()),
        _ => panic!("no kind of call is named {kind}"),
    }
}

struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        let _guard = Guard::default();
        self.0();
    }
}

/// Makes one kind of call. `temperament` says what the author does about its failure.
#[php_function]
fn sn_perform<'r>(
    php: Php<'r>,
    kind: &str,
    temperament: &str,
    make: Callable<'r>,
    variable: Ref<'_>,
) -> Result<()> {
    let _guard = Guard::default();
    let attempt = || perform(php, kind, &make, &variable);
    match temperament {
        "passes it on" => attempt()?,
        "ignores it" => drop(attempt()),
        "retries" => {
            let _ = attempt();
            while php.call::<()>(selector!("time"), ()).is_err() {}
        }
        "catches unwinding" => {
            // Enough refusals to be unwound, and an allocation, with each payload thrown away or kept.
            let _ = catch_unwind(AssertUnwindSafe(|| attempt().unwrap()));
            let retries = || (0..2000).take_while(|_| php.call::<()>(selector!("time"), ()).is_err()).count();
            drop(catch_unwind(AssertUnwindSafe(retries)));
            std::mem::forget(catch_unwind(AssertUnwindSafe(|| Str::new(php, vec![0; 1 << 20]).len())));
        }
        "calls while unwinding" => {
            let _on_drop = OnDrop(|| drop((attempt(), Str::new(php, vec![0; 1 << 20]))));
            panic!("on purpose");
        }
        _ => panic!("no temperament is named {temperament}"),
    }
    Ok(())
}

/// Coerces its second argument while the first is borrowed and owns a guard.
#[php_function]
fn sn_coerce(_first: &mut SnHolder, _second: Guarded, _third: &str) {}

struct Guarded(#[allow(dead_code)] Guard);

impl<'a, 'r> FromPhp<'a, 'r> for Guarded {
    const TYPE: howdah::Type = howdah::Type::MIXED;

    fn from_php(_: &'a Value<'r>, _: &'a howdah::Scope<'r>) -> Result<Self> {
        Ok(Self(Guard::default()))
    }
}

/// Calls PHP from its `Drop`.
#[php_class]
struct SnFarewell {
    callback: HeldCallable,
    _guard: Guard,
}

#[php_impl]
impl SnFarewell {
    #[php_method(ctor)]
    fn new(callback: HeldCallable) -> Self {
        Self { callback, _guard: Guard::default() }
    }
}

impl Drop for SnFarewell {
    fn drop(&mut self) {
        Php::with(|php| drop(self.callback.call::<()>(php, ())));
    }
}
