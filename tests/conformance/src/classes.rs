//! A class with Rust state.

use howdah::prelude::*;

#[php_interface(namespace = "Core")]
pub trait Labelled {
    fn label(&self) -> String;
}

#[php_class(namespace = "Core", implements = Labelled)]
pub struct Account {
    balance: i64,
}

#[php_impl]
impl Account {
    const CURRENCY: &str = "EUR";
    #[php_const(name = "FLOOR", protected, final)]
    const MINIMUM: i64 = -100;

    #[php_method(ctor)]
    fn new(#[php(default = 0)] opening_balance: i64) -> Self {
        Self { balance: opening_balance }
    }

    fn empty() -> Self {
        Self::new(0)
    }

    #[php_method(final)]
    fn balance(&self) -> i64 {
        self.balance
    }

    #[php_method(protected)]
    fn reset_to_floor(&mut self) {
        self.balance = Self::MINIMUM;
    }

    #[php_method(private, name = "secret")]
    fn hidden(&self) {}

    fn take_from(&mut self, other: &mut Self) {
        self.balance += std::mem::take(&mut other.balance);
    }

    fn is_richer_than(&self, other: Option<&Self>) -> bool {
        other.is_none_or(|other| self.balance > other.balance)
    }

    fn rename(&mut self, name: &str) -> usize {
        name.len()
    }

    fn while_reading(&self, f: Callable<'_>) -> Result<()> {
        f.call(())
    }

    fn while_writing(&mut self, f: Callable<'_>) -> Result<()> {
        f.call(())
    }

    fn while_free(this: This<'_, Self>, f: Callable<'_>) -> Result<i64> {
        f.call::<()>(())?;
        Ok(this.borrow()?.balance)
    }

    #[cfg(any())]
    fn compiled_out(&self) {}
}

#[php_impl]
impl Labelled for Account {
    fn label(&self) -> String {
        format!("{} {}", self.balance, Self::CURRENCY)
    }
}

/// Needs more alignment than the engine's allocator gives.
#[repr(align(64))]
struct Wide(u8);

#[php_class(namespace = "Core")]
struct Aligned {
    wide: Wide,
}

#[php_impl]
impl Aligned {
    #[php_method(ctor)]
    fn new() -> Self {
        Self { wide: Wide(9) }
    }

    fn is_intact(&self) -> bool {
        std::hint::black_box(std::ptr::from_ref(&self.wide)).is_aligned() && self.wide.0 == 9
    }
}
