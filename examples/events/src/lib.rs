//! An event dispatcher. It stores listeners, sends to subscribers, and logs through a PSR-3 logger.

#![forbid(unsafe_code)]
use std::collections::HashMap;

use howdah::Closure;
use howdah::prelude::*;

#[php_module]
struct Events;

/// The part of PSR-3 that the dispatcher uses. The application's autoloader provides the interface.
#[php_extern(name = "Psr\\Log\\LoggerInterface")]
trait Logger {
    fn debug(&self, message: &str, context: Array<'_>) -> Result<()>;
    fn error(&self, message: &str, context: Array<'_>) -> Result<()>;
}

/// An object that listens with its own methods.
#[php_interface(namespace = "Events")]
trait Subscriber {
    /// The name of the method to call for each event.
    fn subscriptions(&self) -> Result<HashMap<String, String>>;
}

/// A subscriber, and the name of its method.
type Subscription = (HeldProxy<dyn Subscriber>, String);

/// Calls the listeners of an event, those with a higher priority first.
#[php_class(namespace = "Events", final)]
struct Dispatcher {
    /// The priority and the callback of each listener, in the order of the calls.
    listeners: HashMap<String, Vec<(i64, HeldCallable)>>,
    subscribers: HashMap<String, Vec<Subscription>>,
    logger: Option<HeldProxy<dyn Logger>>,
}

#[php_impl]
impl Dispatcher {
    #[php_method(ctor)]
    fn new(logger: Option<HeldProxy<dyn Logger>>) -> Self {
        Self { listeners: HashMap::new(), subscribers: HashMap::new(), logger }
    }

    /// Adds a listener. It is passed the payload and the event's name, and can return `false` to stop the event.
    fn on(&mut self, event: String, listener: HeldCallable, #[php(default = 0)] priority: i64) {
        let listeners = self.listeners.entry(event).or_default();
        listeners.insert(listeners.partition_point(|(other, _)| *other >= priority), (priority, listener));
    }

    /// Removes a listener, and says whether it was there.
    fn off(php: Php<'_>, this: This<'_, Self>, event: &str, listener: Callable<'_>) -> Result<bool> {
        let mut state = this.borrow_mut()?;
        let Some(listeners) = state.listeners.get_mut(event) else { return Ok(false) };
        let is_same =
            |(_, other): &mut (i64, HeldCallable)| other.get(php).is_some_and(|other| other == listener);
        let removed: Vec<_> = listeners.extract_if(.., is_same).collect();
        // Dropping a listener can run a destructor, which may use this dispatcher.
        drop(state);
        Ok(!removed.is_empty())
    }

    /// Adds a subscriber. Its methods are called like listeners, after them.
    fn subscribe(this: This<'_, Self>, subscriber: Proxy<'_, dyn Subscriber>) -> Result<()> {
        let subscriptions = subscriber.subscriptions()?;
        for (event, method) in &subscriptions {
            if !subscriber.responds_to(method)? {
                let requirement = format!("must have a public method {method}() for the event \"{event}\"");
                return Err(Error::wrong_value(requirement).in_argument(1));
            }
        }
        let mut state = this.borrow_mut()?;
        for (event, method) in subscriptions {
            state.subscribers.entry(event).or_default().push((Held::new(subscriber.clone()), method));
        }
        Ok(())
    }

    /// Calls those who listen to the event by now, and returns how many it reached.
    ///
    /// An exception is logged, and stops the event.
    fn dispatch(
        php: Php<'_>,
        this: This<'_, Self>,
        event: &str,
        payload: Option<&Value<'_>>,
    ) -> Result<usize> {
        let logger = this.borrow()?.logger.as_ref().and_then(|logger| logger.get(php));
        let outcome = deliver(php, &this, event, payload);
        let Some(logger) = logger else { return outcome };

        let mut context = Array::new(php);
        context.insert("event", event)?;
        match outcome {
            Ok(count) => {
                context.insert("count", count)?;
                logger.debug("{event} reached {count} listeners", context).map(|()| count)
            }
            Err(error) => {
                let exception = error.into_object(php)?;
                context.insert("exception", &exception)?;
                logger.error("A listener of {event} failed", context)?;
                Err(Error::from_object(exception))
            }
        }
    }

    /// A closure that dispatches its argument as this event.
    fn emitter<'r>(php: Php<'r>, this: This<'_, Self>, event: String) -> Result<Closure<'r>> {
        let emit = move |dispatcher: &HeldObject, php: Php<'_>, payload: &Value<'_>| {
            dispatcher.require(php)?.send::<usize>(selector!("dispatch"), (&event, payload))
        };
        // The closure may become a listener of this dispatcher, so the cycle collector has to see what it keeps.
        Closure::capturing(php, Held::new(Object::clone(&this)), &["payload"], emit)
    }
}

fn deliver(
    php: Php<'_>,
    dispatcher: &Instance<'_, Dispatcher>,
    event: &str,
    payload: Option<&Value<'_>>,
) -> Result<usize> {
    // The lists are copied and the borrow ended, so that a listener may add and remove others.
    let state = dispatcher.borrow()?;
    let listeners = state.listeners.get(event).cloned().unwrap_or_default();
    let subscribers = state.subscribers.get(event).cloned().unwrap_or_default();
    drop(state);

    let calls = listeners.iter().map(|(_, listener)| listener.call::<Value>(php, (payload, event)));
    let sends = subscribers
        .iter()
        .map(|(subscriber, method)| subscriber.require(php)?.send(method, (payload, event)));
    let mut count = 0;
    for answer in calls.chain(sends) {
        count += 1;
        if answer?.as_bool() == Some(false) {
            break;
        }
    }
    Ok(count)
}
