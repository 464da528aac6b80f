//! How often the statements on each line have run.

use howdah::compiler::{Op, Operand, Script};
use rustc_hash::FxHashMap;

/// The files of one request.
#[derive(Default)]
pub struct Coverage {
    files: Vec<File>,
    by_path: FxHashMap<Vec<u8>, usize>,
    /// The file of the last statement, which is nearly always that of the next.
    last: usize,
}

struct File {
    path: Vec<u8>,
    /// By line. `None` where no statement starts.
    counts: Vec<Option<u64>>,
}

impl Coverage {
    /// Notes the lines of a file that have statements.
    pub fn add(&mut self, script: Script<'_>) {
        let path = script.main().filename();
        if path.ends_with(b"eval()'d code") {
            return;
        }
        let index = *self.by_path.entry(path.into()).or_insert_with(|| {
            self.files.push(File { path: path.into(), counts: Vec::new() });
            self.files.len() - 1
        });
        let counts = &mut self.files[index].counts;
        for (op, next) in script.op_arrays().flat_map(|code| code.ops().zip(code.ops().skip(1))) {
            if op.name() == "EXT_STMT" && !is_implicit_return(next) {
                let line = op.line() as usize;
                counts.resize(counts.len().max(line + 1), None);
                counts[line].get_or_insert(0);
            }
        }
    }

    /// A statement runs.
    pub fn count(&mut self, path: &[u8], line: u32) {
        if self.files.get(self.last).is_none_or(|file| file.path != path) {
            let Some(&index) = self.by_path.get(path) else { return };
            self.last = index;
        }
        if let Some(Some(count)) = self.files[self.last].counts.get_mut(line as usize) {
            *count += 1;
        }
    }

    /// Starts to count from nothing.
    pub fn reset(&mut self) {
        self.files.iter_mut().flat_map(|file| &mut file.counts).flatten().for_each(|count| *count = 0);
    }

    /// A record for each file, as `genhtml` and most editors read them.
    pub fn lcov(&self) -> String {
        let record = |file: &File| {
            let lines = || file.counts.iter().enumerate().filter_map(|(line, count)| Some((line, (*count)?)));
            let counts: String = lines().map(|(line, count)| format!("DA:{line},{count}\n")).collect();
            let (found, hit) = (lines().count(), lines().filter(|&(_, count)| count > 0).count());
            let path = crate::escaped(&String::from_utf8_lossy(&file.path), "");
            format!("SF:{path}\n{counts}LF:{found}\nLH:{hit}\nend_of_record\n")
        };
        self.files.iter().map(record).collect()
    }
}

/// The compiler ends each function with a statement of its own, on the line of the closing brace.
pub fn is_implicit_return(op: Op<'_>) -> bool {
    match op.name() {
        "RETURN" | "RETURN_BY_REF" | "GENERATOR_RETURN" => op.extended_value() == u32::MAX,
        "VERIFY_RETURN_TYPE" => matches!(op.op1(), Operand::Unused),
        name => name == "VERIFY_NEVER_TYPE",
    }
}
