//! Prints a script's op arrays.

use howdah::compiler::{Op, OpArray, Script};
use howdah::prelude::*;

use crate::flow::{Flow, Out};
use crate::row;

const COLUMNS: &str = "line      #* E I O op                           fetch          ext  return  operands";

/// Prints the top level, then the functions, then the classes.
pub fn print(php: Php<'_>, script: Script<'_>, max_paths: usize) -> Result<()> {
    let printer = Printer { php, max_paths };
    printer.op_array(script.main())?;
    script.functions().try_for_each(|function| printer.function(function))?;
    script.classes().try_for_each(|class| {
        let name = String::from_utf8_lossy(class.name());
        if class.methods().len() == 0 {
            return printer.line(format!("Class {name}: [no user functions]"));
        }
        printer.line(format!("Class {name}:"))?;
        class.methods().try_for_each(|method| printer.function(method))?;
        printer.line(format!("End of class {name}.\n"))
    })
}

struct Printer<'r> {
    php: Php<'r>,
    max_paths: usize,
}

impl Printer<'_> {
    fn line(&self, text: impl AsRef<[u8]>) -> Result<()> {
        self.php.echo([text.as_ref(), b"\n"].concat())
    }

    fn function(&self, function: OpArray<'_>) -> Result<()> {
        let name = row::encoded(&function.name().unwrap_or_default().to_ascii_lowercase());
        self.line(format!("Function {name}:"))?;
        self.op_array(function)?;
        self.line(format!("End of function {name}\n"))
    }

    fn op_array(&self, op_array: OpArray<'_>) -> Result<()> {
        let flow = Flow::of(op_array);
        self.header(op_array)?;
        self.table(op_array, &flow)?;
        self.branches(op_array, &flow)?;
        self.paths(&flow)?;
        if op_array.nested().len() > 0 {
            self.line("\nDynamic Functions:")?;
        }
        op_array.nested().enumerate().try_for_each(|(number, nested)| {
            self.line(format!("Dynamic Function {number}"))?;
            self.op_array(nested)?;
            self.line(format!("End of Dynamic Function {number}\n"))
        })
    }

    fn header(&self, op_array: OpArray<'_>) -> Result<()> {
        let variable = |(slot, name)| [format!("!{slot} = $").as_bytes(), name].concat();
        let variables = op_array.variables().enumerate().map(variable).collect::<Vec<_>>().join(&b", "[..]);
        self.line([b"filename:       ", op_array.filename()].concat())?;
        self.line([b"function name:  ", op_array.name().unwrap_or(b"(null)")].concat())?;
        self.line(format!("number of ops:  {}", op_array.ops().len()))?;
        self.line(
            [&b"compiled vars:  "[..], if variables.is_empty() { b"none" } else { &variables }].concat(),
        )
    }

    fn table(&self, op_array: OpArray<'_>, flow: &Flow) -> Result<()> {
        self.line(format!("{COLUMNS}\n{}", "-".repeat(COLUMNS.len() + 1)))?;
        let mut last_line = None;
        for op in op_array.ops() {
            let line = if last_line.replace(op.line()) == Some(op.line()) {
                String::new()
            } else {
                op.line().to_string()
            };
            let (index, marks, name) = (op.index(), marks(op, op_array, flow), op.name());
            let cells = format!(
                "{:14} {:4} {:7} {}",
                row::fetch(op),
                row::extended(op),
                row::result(op),
                row::operands(op)
            );
            self.line(format!("{line:>5} {index:5}{marks} {name:28} {cells}").trim_end())?;
        }
        self.line("")
    }

    fn branches(&self, op_array: OpArray<'_>, flow: &Flow) -> Result<()> {
        let line = |index| op_array.op(index).map_or(0, Op::line);
        let last_op = op_array.ops().len() as u32 - 1;
        let last_start = flow.branches.keys().next_back();
        flow.branches.iter().try_for_each(|(start, branch)| {
            // VLD counts the dead code at the end as part of the last branch, which then shows no exit.
            let has_dead_end = Some(start) == last_start && branch.end < last_op;
            let end = if has_dead_end { last_op } else { branch.end };
            let (first, last) = (line(*start), line(if branch.ends_in_jump { end } else { end + 1 }));
            let outs = branch.outs.iter().enumerate().map(|(number, out)| match out {
                Out::To(target) => format!("; out{number}: {target:3}"),
                Out::Exit if has_dead_end => String::new(),
                Out::Exit => format!("; out{number}:  -2"),
            });
            let outs: String = outs.collect();
            self.line(format!(
                "branch: #{start:3}; line: {first:5}-{last:5}; sop: {start:5}; eop: {end:5}{outs}"
            ))
        })
    }

    fn paths(&self, flow: &Flow) -> Result<()> {
        for (number, path) in (1..).zip(flow.paths()) {
            if number > self.max_paths {
                return self
                    .line(format!("more paths: opdump.max_paths stops the list at {}", self.max_paths));
            }
            self.line(format!(
                "path #{number}:{}",
                path.iter().map(|start| format!(" {start},")).collect::<String>()
            ))?;
        }
        Ok(())
    }
}

/// Whether the op is dead, an entry, the way into a branch, and the way out of one.
fn marks(op: Op<'_>, op_array: OpArray<'_>, flow: &Flow) -> String {
    let (index, branch) = (op.index(), flow.branch_at(op.index()));
    let is_out = branch.is_some_and(|(_, branch)| branch.ends_in_jump && branch.end == index);
    let mark = |is_set, mark| if is_set { mark } else { ' ' };
    format!(
        "{} {} {} {}",
        mark(branch.is_none(), '*'),
        mark(index == 0 || op.name() == "CATCH", 'E'),
        mark(flow.branches.contains_key(&index), '>'),
        mark(is_out || op_array.op(index + 1).is_none(), '>'),
    )
}
