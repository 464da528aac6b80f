use std::collections::BTreeMap;

use howdah::prelude::*;

#[php_class(traits(Clone))]
#[derive(Clone)]
struct Magic {
    values: BTreeMap<String, i64>,
    log: HeldCallable,
}

#[php_impl]
impl Magic {
    #[php_method(ctor)]
    fn new(log: HeldCallable) -> Self {
        Self { values: BTreeMap::new(), log }
    }

    fn __get(&self, name: &str) -> Option<i64> {
        self.values.get(name).copied()
    }

    fn __set(&mut self, name: String, value: &Value<'_>) -> Result<()> {
        self.values.insert(name, value.to()?);
        Ok(())
    }

    fn __isset(&self, name: &str) -> bool {
        self.values.contains_key(name)
    }

    fn __unset(&mut self, name: &str) {
        self.values.remove(name);
    }

    fn __call(&self, name: &str, arguments: &Array<'_>) -> String {
        format!("{name}/{}", arguments.len())
    }

    fn __call_static(name: &str, arguments: &Array<'_>) -> String {
        format!("static {name}/{}", arguments.len())
    }

    fn __invoke(&self, number: i64) -> i64 {
        number * 2
    }

    fn __to_string(&self) -> String {
        format!("{} values", self.values.len())
    }

    fn __debug_info(&self) -> BTreeMap<String, i64> {
        self.values.clone()
    }

    fn __clone(&mut self) {
        self.values.insert("cloned".into(), 1);
    }

    fn __destruct(&self, php: Php<'_>) -> Result<()> {
        self.log.require(php)?.call(("destructed",))
    }
}
