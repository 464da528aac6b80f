//! The API of `bench/classes`.

use howdah::prelude::*;

#[php_enum]
pub enum BenchDay {
    Mon,
    Tue,
    Wed,
    Thu,
    Fri,
}

#[php_function]
fn bench_day_number(day: BenchDay) -> i64 {
    day as i64
}

#[php_function]
fn bench_midweek() -> BenchDay {
    BenchDay::Wed
}

#[php_class]
pub struct BenchSum {
    total: i64,
}

#[php_impl]
impl BenchSum {
    fn of(total: i64) -> Self {
        Self { total }
    }

    fn add(&mut self, amount: i64) -> &mut Self {
        self.total = self.total.wrapping_add(amount);
        self
    }
}

#[php_function]
fn bench_total(a: &BenchSum, b: &BenchSum) -> i64 {
    a.total.wrapping_add(b.total)
}

#[php_class]
pub struct BenchPair {
    #[php_prop(readonly)]
    left: Prop<i64>,
    #[php_prop(readonly)]
    right: Prop<i64>,
}

#[php_function]
fn bench_pair(left: i64, right: i64) -> BenchPair {
    BenchPair { left: left.into(), right: right.into() }
}
