//! Prints the opcodes, branches and paths of each script that PHP compiles, in the format of VLD.
//!
//! ```sh
//! php -d extension=libopdump.so -d opdump.active=1 -d opdump.execute=0 script.php
//! ```

#![forbid(unsafe_code)]

mod flow;
mod graph;
mod listing;
mod row;

use std::cell::RefCell;
use std::path::PathBuf;
use std::{fs, path};

use graph::Graph;
use howdah::compiler::{self, CompileHook, Script, Source, Verdict};
use howdah::prelude::*;
use howdah::{Lifecycle, PerRequest};

#[php_module]
struct Opdump;

#[php_ini]
struct Settings {
    /// Whether to print each script.
    active: bool,
    /// Whether the scripts that are printed also run.
    #[php(default = true)]
    execute: bool,
    /// How many paths to list for each op array.
    #[php(default = 256, range = 0..=100_000)]
    max_paths: usize,
    /// A file for the control-flow graphs, in Graphviz's language.
    #[php(perdir)]
    graph: Option<PathBuf>,
}

/// The graphs so far, and their file, which is resolved before a script can change the working directory.
static GRAPH: PerRequest<RefCell<Option<(PathBuf, Graph)>>> = PerRequest::new(RefCell::default);

#[php_hooks]
impl CompileHook for Opdump {
    fn before(php: Php<'_>, _: Source<'_>) -> Result<Verdict> {
        let settings = Settings::get(php);
        Ok(if settings.active && !settings.execute { Verdict::Skip } else { Verdict::Run })
    }

    fn after(php: Php<'_>, script: Script<'_>) -> Result<()> {
        let settings = Settings::get(php);
        if !settings.active {
            return Ok(());
        }
        if let Some(file) = &settings.graph {
            let file = path::absolute(file)?;
            GRAPH.get(php).borrow_mut().get_or_insert_with(|| (file, Graph::default())).1.add(script)?;
        }
        listing::print(php, script, settings.max_paths)
    }
}

#[php_hooks]
impl Lifecycle for Opdump {
    fn request_shutdown(php: Php<'_>) -> Result<()> {
        let Some((file, graph)) = GRAPH.existing(php).and_then(RefCell::take) else { return Ok(()) };
        fs::write(&file, graph.to_string())
            .map_err(|cause| Error::msg(format!("cannot write {}: {cause}", file.display())))
    }
}

/// Gives what `token_get_all($code)` does, without ext/tokenizer.
#[php_function]
fn opdump_tokens<'r>(php: Php<'r>, code: &[u8]) -> Result<Array<'r>> {
    let mut tokens = Array::new(php);
    for token in compiler::tokenize(php, code)?.iter() {
        match token.name() {
            Some(_) => tokens.push((token.id, Str::new(php, token.text), token.line))?,
            None => tokens.push(Str::new(php, token.text))?,
        }
    }
    Ok(tokens)
}
