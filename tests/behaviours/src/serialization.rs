use howdah::prelude::*;
use serde::{Deserialize, Serialize};

#[php_class(traits(PartialEq, Serialize, Deserialize, JsonSerializable))]
#[derive(PartialEq, Serialize, Deserialize)]
struct Account {
    balance: u32,
    #[php_prop(readonly)]
    owner: Prop<String>,
}

#[php_impl]
impl Account {
    #[php_method(ctor)]
    fn new(owner: &str, balance: u32) -> Self {
        Self { balance, owner: owner.into() }
    }
}

#[php_class(extends = Account, traits(PartialEq, Serialize, Deserialize))]
#[derive(PartialEq, Serialize, Deserialize)]
struct Savings {
    rate: f64,
}

#[php_impl]
impl Savings {
    #[php_method(ctor)]
    fn new(rate: f64) -> (Self, Account) {
        (Self { rate }, Account::new("bank", 1))
    }
}

#[php_class(traits(Default, Serialize, Deserialize))]
#[derive(Default, Serialize, Deserialize)]
struct Odometer {
    #[php_prop(virtual)]
    miles: i64,
}

/// Its parent's methods would lose its state.
#[php_class(extends = Account, traits(Default))]
#[derive(Default)]
struct Loan {
    _debt: i64,
}

#[php_class]
struct Token(String);

#[php_impl]
impl Token {
    #[php_method(ctor)]
    fn new(text: String) -> Self {
        Self(text)
    }

    fn text(&self) -> &str {
        &self.0
    }

    fn __serialize(&self) -> [&str; 1] {
        [&self.0]
    }

    #[php_method(ctor, name = "__unserialize")]
    fn restore(data: &Array<'_>) -> Result<Self> {
        Ok(Self(data.require(0)?))
    }
}
