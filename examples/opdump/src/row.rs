//! The cells of one op's row, as VLD fills them.

use howdah::compiler::{ConstKey, ConstValue, Op, Operand};

/// The ops whose extended value has a column.
const SHOWS_EXTENDED: [&str; 16] = [
    "ASSIGN_OP",
    "ASSIGN_DIM_OP",
    "ASSIGN_OBJ_OP",
    "ASSIGN_STATIC_PROP_OP",
    "CAST",
    "DO_FCALL",
    "FETCH_CLASS",
    "INIT_USER_CALL",
    "ISSET_ISEMPTY_DIM_OBJ",
    "ISSET_ISEMPTY_VAR",
    "ROPE_INIT",
    "ROPE_ADD",
    "ROPE_END",
    "SEND_VAR_NO_REF",
    "THROW",
    "TYPE_CHECK",
];

/// The operators of `ASSIGN_DIM_OP`, from opcode 1 on.
const OPERATORS: [&str; 12] = ["+=", "-=", "*=", "/=", "%=", "<<=", ">>=", ".=", "|=", "&=", "^=", "**="];

/// The `fetch` column: where a variable or a class is looked up, or the operator or function that is applied.
pub fn fetch(op: Op<'_>) -> String {
    let word = match (op.name(), op.op1(), op.extended_value()) {
        ("FETCH_R" | "FETCH_W" | "FETCH_RW" | "FETCH_FUNC_ARG", _, kind) => match kind & 0xe {
            2 => "global",
            4 => "local",
            _ => "global lock",
        },
        ("NEW", Operand::Number(kind), _) => {
            ["", "self", "parent", "static"].get(kind as usize & 0xf).unwrap_or(&"")
        }
        ("ASSIGN_DIM_OP", _, opcode) => OPERATORS.get(opcode as usize - 1).unwrap_or(&""),
        _ => return op.frameless_function().map(encoded).unwrap_or_default(),
    };
    word.into()
}

/// The `ext` column.
pub fn extended(op: Op<'_>) -> String {
    match op.name() {
        "CATCH" if op.jumps().next().is_none() => "last".into(),
        name if SHOWS_EXTENDED.contains(&name) => format!("{:3}", op.extended_value()),
        _ => String::new(),
    }
}

/// The `return` column.
pub fn result(op: Op<'_>) -> String {
    let is_shown = !op.is_smart_branch() && !matches!(op.name(), "CATCH" | "FAST_CALL");
    operand(op.result()).filter(|_| is_shown).unwrap_or_default()
}

/// The `operands` column.
pub fn operands(op: Op<'_>) -> String {
    let first = match op.name() {
        "DECLARE_ANON_CLASS" | "DISCARD_EXCEPTION" | "FAST_RET" | "GENERATOR_RETURN" => None,
        _ => operand(op.op1()),
    };
    let second = match (op.name(), op.op2(), op.jump_table()) {
        (_, _, Some(cases)) => Some(format!("[ {}]", cases.map(case).collect::<String>())),
        ("DECLARE_LAMBDA_FUNCTION", Operand::Number(index), _) => Some(format!("[{index}]")),
        ("INCLUDE_OR_EVAL", ..) => ["EVAL", "INCLUDE", "INCLUDE_ONCE", "REQUIRE", "REQUIRE_ONCE"]
            .get(op.extended_value().trailing_zeros() as usize)
            .map(|&kind| kind.into()),
        ("DISCARD_EXCEPTION" | "FAST_CALL" | "SEND_VAL" | "ISSET_ISEMPTY_STATIC_PROP", ..) => None,
        (
            "FETCH_STATIC_PROP_R"
            | "FETCH_STATIC_PROP_W"
            | "FETCH_STATIC_PROP_RW"
            | "FETCH_STATIC_PROP_FUNC_ARG",
            ..,
        ) => None,
        (_, second, _) => operand(second),
    };
    let third = op.extended_jump().and_then(|target| operand(Operand::Jump(target)));
    [first, second, third].into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn case((key, target): (ConstKey<'_>, u32)) -> String {
    match key {
        ConstKey::Int(number) => format!("{number}:->{target}, "),
        ConstKey::String(text) => format!("'{}':->{target}, ", encoded(text)),
    }
}

fn operand(operand: Operand<'_>) -> Option<String> {
    Some(match operand {
        Operand::Unused | Operand::Number(_) => return None,
        Operand::Cv(slot) => format!("!{slot}"),
        Operand::Tmp(slot) => format!("~{slot}"),
        Operand::Var(slot) => format!("${slot}"),
        Operand::Jump(target) => format!("->{target}"),
        Operand::Const(ConstValue::Null) => "null".into(),
        Operand::Const(ConstValue::Bool(truth)) => format!("<{truth}>"),
        Operand::Const(ConstValue::Int(number)) => number.to_string(),
        Operand::Const(ConstValue::Float(number)) => float(number),
        Operand::Const(ConstValue::String(text)) => format!("'{}'", encoded(text)),
        Operand::Const(ConstValue::Array(_)) => "<array>".into(),
        Operand::Const(ConstValue::Expression) => "<const ast>".into(),
    })
}

/// As PHP's `%g`, which keeps six digits.
fn float(number: f64) -> String {
    let rounded = format!("{number:.5e}");
    match rounded.split_once('e').map(|(digits, exponent)| (digits.parse::<f64>(), exponent.parse::<i32>())) {
        Some((_, Ok(-4..=5))) => rounded.parse().unwrap_or(number).to_string(),
        Some((Ok(digits), Ok(exponent))) => format!("{digits:?}e{exponent:+}"),
        _ => rounded.to_uppercase(),
    }
}

/// As `urlencode`.
pub fn encoded(text: &[u8]) -> String {
    let mut encoded = String::new();
    for &byte in text {
        match byte {
            b' ' => encoded.push('+'),
            _ if byte.is_ascii_alphanumeric() || b"-_.".contains(&byte) => encoded.push(byte.into()),
            _ => encoded += &format!("%{byte:02X}"),
        }
    }
    encoded
}
