//! The rules of `guide/src/architecture.md`, checked on the tokens of the source.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Lowest first.
const LAYERS: [&str; 11] =
    ["sys", "engine", "value", "error", "convert", "call", "class", "module", "compiler", "io", "tooling"];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let files = entries.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

fn tokens(file: &Path) -> TokenStream {
    fs::read_to_string(file).unwrap().parse().unwrap()
}

/// The names that follow `start::`, looking into braces. `$crate` is skipped: that path is an expansion's.
fn names_under(start: &str, tokens: TokenStream) -> Vec<String> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut names = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let is_metavariable = index > 0 && tokens[index - 1].to_string() == "$";
        match (token, tokens.get(index + 1..index + 4)) {
            (TokenTree::Group(group), _) => names.extend(names_under(start, group.stream())),
            (TokenTree::Ident(ident), Some([first, second, next]))
                if ident == start && !is_metavariable && format!("{first}{second}") == "::" =>
            {
                match next {
                    TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                        let inner: Vec<String> =
                            group.stream().into_iter().map(|tree| tree.to_string()).collect();
                        names
                            .extend(inner.split(|tree| tree == ",").filter_map(|path| path.first().cloned()));
                    }
                    name => names.push(name.to_string()),
                }
            }
            _ => {}
        }
    }
    names
}

#[test]
fn paths_are_found_in_imports_and_expressions() {
    let source = "use crate::{a::B, c}; fn f() { crate::d::e(); $crate::g }".parse().unwrap();
    assert_eq!(names_under("crate", source), ["a", "c", "d"]);
}

#[test]
fn a_layer_imports_only_those_before_it() {
    let source = root().join("runtime/src");
    let mut ranks: HashMap<String, usize> = LAYERS.iter().map(|layer| layer.to_string()).zip(0..).collect();
    ranks.insert("__private".into(), LAYERS.len());
    // What the crate's root re-exports, and each exported macro, belongs to the layer that defines it.
    for (rank, layer) in LAYERS.iter().enumerate() {
        ranks.extend(names_under(layer, tokens(&source.join("lib.rs"))).into_iter().map(|name| (name, rank)));
        for file in rust_files(&source.join(layer)) {
            let text = fs::read_to_string(file).unwrap();
            let macros = text.split("\nmacro_rules! ").skip(1).filter_map(|rest| rest.split(' ').next());
            macros.for_each(|name| _ = ranks.entry(name.into()).or_insert(rank));
        }
    }

    let mut faults = Vec::new();
    for folder in
        fs::read_dir(&source).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir())
    {
        let layer = folder.file_name().unwrap().to_str().unwrap();
        let own = *ranks.get(layer).unwrap_or_else(|| panic!("{layer} is not a layer"));
        for file in rust_files(&folder) {
            let upward = names_under("crate", tokens(&file))
                .into_iter()
                .filter(|name| ranks.get(name).is_none_or(|rank| *rank > own));
            faults.extend(
                upward.map(|name| {
                    format!("{} uses crate::{name}", file.strip_prefix(&source).unwrap().display())
                }),
            );
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn generated_code_names_only_the_private_module() {
    let files = rust_files(&root().join("macros/src"));
    assert!(!files.is_empty());
    for file in files {
        let names = names_under("howdah", tokens(&file));
        assert!(names.iter().all(|name| name == "__private"), "{} names {names:?}", file.display());
    }
}

#[test]
fn examples_forbid_unsafe_code_and_use_the_public_api() {
    for example in fs::read_dir(root().join("examples")).unwrap().map(|entry| entry.unwrap().path()) {
        let library = fs::read_to_string(example.join("src/lib.rs")).unwrap();
        assert!(library.contains("#![forbid(unsafe_code)]"), "{}", example.display());
        for file in rust_files(&example.join("src")) {
            assert!(!fs::read_to_string(&file).unwrap().contains("__private"), "{}", file.display());
        }
    }
}

#[test]
fn the_names_that_are_bound_are_those_that_the_runtime_uses_on_any_php() {
    let source: TokenStream =
        rust_files(&root().join("runtime/src")).iter().map(|file| tokens(file)).collect();
    let mut unbound = names_under("sys", source.clone());
    let source = source.to_string();
    let words: HashSet<&str> =
        source.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
    let names = fs::read_to_string(root().join("runtime/sys/build/names.txt")).unwrap();
    let unused: Vec<&str> = names.lines().filter(|name| !words.contains(name)).collect();
    assert!(unused.is_empty(), "remove these from names.txt: {unused:?}");
    // `$` starts a macro's variable, and bindgen makes up the names of anonymous types.
    let is_exempt = |name: &str| ["self", "stand_ins", "$"].contains(&name) || name.contains("__bindgen_");
    unbound.retain(|name| !is_exempt(name) && !names.lines().any(|bound| bound == name));
    assert!(unbound.is_empty(), "add these to names.txt: {unbound:?}");
}
