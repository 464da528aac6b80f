//! Items that depend on those of a later file.

use howdah::prelude::*;

use crate::classes::{Account, Labelled};

#[php_impl]
impl Savings {
    fn rate() -> f64 {
        0.25
    }
}

#[php_class(namespace = "Core", extends = Account, final)]
struct Savings;

#[php_interface(namespace = "Core", extends = [Labelled, "Countable"])]
#[allow(dead_code)]
trait Collection {
    const LIMIT: i64 = 3;

    fn first_item(&self, or_else: Option<i64>) -> Option<i64>;
    fn create() -> Self;
}

/// Has the Rust name of a class in another module, and a method of the same name.
mod elsewhere {
    use howdah::prelude::*;

    #[php_class(namespace = "Core\\Elsewhere")]
    struct Account;

    #[php_impl]
    impl Account {
        fn balance(&self) -> i64 {
            -1
        }
    }
}
