use howdah::prelude::*;

fn send(_: impl Send) {}

fn token(php: Php<'_>) {
    send(php);
}

fn value(value: Value<'_>) {
    send(value);
}

fn borrowed(text: &Str<'_>) {
    send(text);
}

fn held(held: HeldValue) {
    send(held);
}

fn prop(prop: Prop<i64>) {
    send(prop);
}

fn main() {}
