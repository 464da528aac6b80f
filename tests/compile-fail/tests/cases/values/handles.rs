use howdah::prelude::*;

fn change_while_borrowed(mut array: Array<'_>) {
    let first = array.get(0);
    array.remove(0);
    drop(first);
}

fn change_while_walking(mut array: Array<'_>) {
    for key in array.keys() {
        array.remove(key);
    }
}

fn keep_a_string(php: Php<'_>) -> Str<'static> {
    howdah::StrBuf::new(php).finish()
}

fn main() {}
