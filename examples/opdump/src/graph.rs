//! Control-flow graphs in Graphviz's language.

use std::fmt::{self, Write};

use howdah::compiler::{Op, OpArray, Script};

use crate::flow::{Flow, Out};
use crate::row;

/// One cluster for each op array.
#[derive(Default)]
pub struct Graph {
    clusters: String,
    count: usize,
}

impl Graph {
    /// Adds all the op arrays of a script.
    pub fn add(&mut self, script: Script<'_>) -> fmt::Result {
        script.op_arrays().try_for_each(|op_array| self.add_cluster(op_array))
    }

    fn add_cluster(&mut self, op_array: OpArray<'_>) -> fmt::Result {
        self.count += 1;
        let (text, id, flow) = (&mut self.clusters, self.count, Flow::of(op_array));
        let class = op_array.class_name().map(|class| [class, b"::"].concat()).unwrap_or_default();
        let name = [&class, op_array.name().unwrap_or(op_array.filename())].concat();
        writeln!(
            text,
            "  subgraph cluster_{id} {{\n    label=\"{}\"",
            escaped(&String::from_utf8_lossy(&name))
        )?;
        for end in ["entry", "exit"] {
            writeln!(text, "    {end}_{id} [label={end} shape=oval]")?;
        }
        for start in &flow.entries {
            writeln!(
                text,
                "    entry_{id} -> op_{id}_{start}{}",
                if *start == 0 { "" } else { " [style=dashed]" }
            )?;
        }
        for (start, branch) in &flow.branches {
            let rows: String =
                (*start..=branch.end).filter_map(|index| op_array.op(index)).map(label).collect();
            writeln!(text, "    op_{id}_{start} [label=\"{rows}\"]")?;
            branch.outs.iter().try_for_each(|out| match out {
                Out::To(target) => writeln!(text, "    op_{id}_{start} -> op_{id}_{target}"),
                Out::Exit => writeln!(text, "    op_{id}_{start} -> exit_{id}"),
            })?;
        }
        writeln!(text, "  }}")
    }
}

impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let style = "graph [fontname=monospace]\n  node [fontname=monospace fontsize=10 shape=box]";
        write!(f, "digraph opcodes {{\n  {style}\n{}}}\n", self.clusters)
    }
}

/// An op, on a left-aligned line of at most 80 characters.
fn label(op: Op<'_>) -> String {
    let result = Some(row::result(op)).filter(|result| !result.is_empty()).map(|result| result + " = ");
    let line = format!("{:2} {}{} {}", op.index(), result.unwrap_or_default(), op.name(), row::operands(op));
    format!("{}\\l", escaped(&format!("{:.80}", line.trim_end())))
}

/// Text for a quoted label, in which Graphviz would read backslashes and HTML entities.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace(char::is_control, " ")
}
