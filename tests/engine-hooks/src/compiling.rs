use howdah::compiler::{self, CompileHook, OpArray, Operand, Script, Source, Verdict};
use howdah::prelude::*;

use crate::journal::note;
use crate::{Settings, record, text};

/// A line for each op, without what pass two is meant to change.
pub fn listing(op_array: OpArray<'_>) -> String {
    let lines = op_array.ops().map(|op| {
        let (name, op2) = match op.name() {
            "BRK" | "CONT" | "GOTO" => ("JMP", Operand::Unused),
            "GENERATOR_RETURN" => ("RETURN", op.op2()),
            name => (name, op.op2()),
        };
        let op2 = if op.jump_table().is_some() { Operand::Unused } else { op2 };
        let jumps: Vec<_> = op.jumps().collect();
        format!("\n{} {} {name} {:?} {op2:?} {:?} {jumps:?}", op.index(), op.line(), op.op1(), op.result())
    });
    format!("{}{}", text(op_array.name().unwrap_or(b"main")), lines.collect::<String>())
}

fn outline(script: Script<'_>) -> String {
    let name = |op_array: OpArray<'_>| match (op_array.class_name(), op_array.name()) {
        _ if op_array.is_closure() => "closure".to_owned(),
        (Some(class), Some(name)) => format!("{}::{}", text(class), text(name)),
        (_, name) => text(name.unwrap_or(b"main")),
    };
    let classes: Vec<_> = script.classes().map(|class| text(class.name())).collect();
    format!("{} [{}]", script.op_arrays().map(name).collect::<Vec<_>>().join(" "), classes.join(" "))
}

#[php_function]
fn listings(php: Php<'_>, source: &[u8]) -> Result<Vec<String>> {
    Ok(compiler::compile_string(php, source, "listed")?.script().op_arrays().map(listing).collect())
}

/// The outline of the source, read after a call of `meanwhile`.
#[php_function]
fn outline_string(php: Php<'_>, source: &[u8], meanwhile: Option<Callable<'_>>) -> Result<String> {
    let compiled = compiler::compile_string(php, source, "outlined")?;
    let script = compiled.script();
    meanwhile.map(|meanwhile| meanwhile.call::<Value>(())).transpose()?;
    Ok(outline(script))
}

#[php_function]
fn outline_file(php: Php<'_>, path: &str) -> Result<String> {
    Ok(outline(compiler::compile_file(php, path)?.script()))
}

#[php_function]
fn details(php: Php<'_>, source: &[u8]) -> Result<String> {
    let compiled = compiler::compile_string(php, source, "detailed")?;
    let function = compiled.script().functions().next().unwrap();
    let variables: Vec<_> = function.variables().map(text).collect();
    let (blocks, doc) = (function.try_blocks().count(), function.doc_comment().map(String::from_utf8_lossy));
    Ok(format!("{:?} {variables:?} {blocks} {doc:?} {}", function.lines(), function.is_generator()))
}

/// The id, the name, the text and the line.
type Token<'r> = (u32, Option<&'static str>, Str<'r>, u32);

#[php_function]
fn tokens<'r>(php: Php<'r>, source: &[u8]) -> Result<Vec<Token<'r>>> {
    let tokens = compiler::tokenize(php, source)?;
    Ok(tokens.iter().map(|token| (token.id, token.name(), Str::new(php, token.text), token.line)).collect())
}

#[php_function]
fn name_of_token(id: u32) -> Option<&'static str> {
    compiler::token_ids::name(id)
}

struct Gate;

#[php_hooks]
impl CompileHook for Gate {
    fn before(php: Php<'_>, source: Source<'_>) -> Result<Verdict> {
        let (Source::File { path: subject } | Source::Eval { code: subject, .. }) = source;
        record(php, "compile", || format!("before {}", text(subject)));
        if text(subject).contains("forbidden") {
            return Err(Error::msg("not allowed"));
        }
        Ok(if Settings::get(php).skip { Verdict::Skip } else { Verdict::Run })
    }

    fn after(php: Php<'_>, script: Script<'_>) -> Result<()> {
        note("compiled");
        record(php, "compile", || format!("after {}", outline(script)));
        match script.main().variables().any(|name| name == b"unwanted") {
            true => Err(Error::msg("no such variables")),
            false => Ok(()),
        }
    }
}
