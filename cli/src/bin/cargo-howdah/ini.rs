//! Finds the ini files that a PHP reads, and edits the lines in them that load an extension.
//!
//! Files are handled as bytes, and every other line stays as it is.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use cargo_howdah::files;
use cargo_howdah::php::{Answer, Php};

const BOM: &[u8] = b"\xEF\xBB\xBF";

/// Where a PHP's command line gets its settings.
pub struct Config {
    /// Its `php.ini`, which may not exist yet.
    pub main: PathBuf,
    /// The folders whose `.ini` files it reads next.
    pub scanned: Vec<PathBuf>,
    /// Where it looks for an extension that is given by name.
    pub extension_dir: PathBuf,
}

impl Config {
    /// Asks `php`.
    pub fn of(php: &Php) -> Result<Self> {
        Self::chosen_by(php, &[])
    }

    /// Asks `php`, with `options` such as `-c FILE`. If they leave it with no `php.ini`, `main` is empty.
    pub fn chosen_by(php: &Php, options: &[&OsString]) -> Result<Self> {
        // A relocated build, such as conda's, pads the paths that it was compiled with.
        let facts = r#"implode("\0", array_map(fn ($path) => rtrim($path, "\0"), [
            (string) php_ini_loaded_file(), PHP_CONFIG_FILE_PATH . '/php.ini',
            ini_get('extension_dir'), PHP_CONFIG_FILE_SCAN_DIR,
            getenv('PHP_INI_SCAN_DIR') === false ? ':' : getenv('PHP_INI_SCAN_DIR')]))"#;
        // An installed extension may be what keeps PHP from starting.
        let answer = Answer::of(Command::new(&php.binary).args(options), facts)
            .or_else(|_| Answer::of(php.command(&[]).args(options), facts))?;
        let fields: Vec<&str> = answer.value.split('\0').collect();
        let [loaded, usual, extension_dir, built_in, listed] =
            fields[..].try_into().context("PHP gave a strange answer")?;
        let main = if loaded.is_empty() && options.is_empty() { usual } else { loaded };

        // In the variable, an empty entry stands for the folder that PHP was built with.
        let mut scanned: Vec<PathBuf> = env::split_paths(listed)
            .map(|folder| if folder == Path::new("") { built_in.into() } else { folder })
            .filter(|folder| !listed.is_empty() && folder != Path::new(""))
            .collect();
        scanned.dedup();
        Ok(Self { main: main.into(), scanned, extension_dir: extension_dir.into() })
    }

    /// The files, in the order in which PHP reads them.
    pub fn files(&self) -> Vec<PathBuf> {
        [self.main.clone()].into_iter().filter(|file| file.is_file()).chain(self.scanned_files()).collect()
    }

    /// Those after `php.ini`.
    pub fn scanned_files(&self) -> impl Iterator<Item = PathBuf> {
        self.scanned.iter().flat_map(|folder| files_in(folder))
    }
}

/// The `.ini` files in `folder`, in order.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut found = files::list(folder).unwrap_or_default();
    found.retain(|file| file.extension().is_some_and(|suffix| suffix == "ini") && file.is_file());
    found
}

/// The contents of `file`.
pub fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).with_context(|| format!("cannot read {}", file.display()))
}

/// `text` as a quoted value, in which nothing is expanded.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('$', "\\$"))
}

/// The name or the path that `line` gives to `extension` or `zend_extension`.
fn library_in(line: &[u8]) -> Option<String> {
    let line = String::from_utf8_lossy(line);
    let (key, value) = line.split_once('=')?;
    ["extension", "zend_extension"].into_iter().find(|name| key.trim().eq_ignore_ascii_case(name))?;
    let value = value.trim();
    Some(match value.chars().next()? {
        quote @ ('"' | '\'') => {
            let ends_value =
                |at: &usize| value[at + 1..].trim_start().chars().next().is_none_or(|next| next == ';');
            let end = value.match_indices(quote).skip(1).map(|(at, _)| at).find(ends_value)?;
            if quote == '"' { unescape(&value[1..end]) } else { value[1..end].into() }
        }
        _ => value.split(';').next()?.trim_end().into(),
    })
}

/// Undoes the escapes of [`quote`].
fn unescape(text: &str) -> String {
    let pieces = text.split("\\\\").map(|piece| piece.replace("\\\"", "\"").replace("\\$", "$"));
    pieces.collect::<Vec<_>>().join("\\")
}

/// The extension that `line` loads: `x` for `extension=x`, `zend_extension="/lib/x.so"` and the like.
fn loaded_by(line: &[u8]) -> Option<String> {
    let path = library_in(line)?;
    let file = path.rsplit('/').next()?;
    let stem = file.strip_suffix(".so").or(file.strip_suffix(".dylib")).unwrap_or(file);
    // Cargo's own output is `libx.so`, in a folder of the project's.
    let is_cargos = Path::new(&path)
        .parent()
        .is_some_and(|folder| folder.ends_with("debug") || folder.ends_with("release"));
    Some(stem.strip_prefix("lib").filter(|_| is_cargos).unwrap_or(stem).to_owned())
}

/// An ini file, cut into lines that keep their endings.
pub struct Ini {
    bom: &'static [u8],
    lines: Vec<Vec<u8>>,
}

impl Ini {
    /// Cuts up `text`.
    pub fn new(text: &[u8]) -> Self {
        let (bom, mut rest) = text.strip_prefix(BOM).map_or((&[][..], text), |rest| (BOM, rest));
        let mut lines = Vec::new();
        while !rest.is_empty() {
            let end = rest.iter().position(|byte| b"\r\n".contains(byte));
            let end = end.map_or(rest.len(), |at| at + if rest[at..].starts_with(b"\r\n") { 2 } else { 1 });
            lines.push(rest[..end].to_vec());
            rest = &rest[end..];
        }
        Self { bom, lines }
    }

    /// The file's bytes.
    pub fn text(&self) -> Vec<u8> {
        [self.bom, &self.lines.concat()].concat()
    }

    /// Whether it loads the extension `name`.
    pub fn loads(&self, name: &str) -> bool {
        !self.lines_for(name).is_empty()
    }

    /// The name or the path in each line that loads `name`.
    pub fn libraries(&self, name: &str) -> Vec<String> {
        self.lines_for(name).into_iter().filter_map(|at| library_in(&self.lines[at])).collect()
    }

    /// Removes the lines that load `name` from a library that `is_meant`.
    pub fn disable(&mut self, name: &str, is_meant: impl Fn(&str) -> bool) {
        for at in self.lines_for(name).into_iter().rev() {
            if library_in(&self.lines[at]).is_some_and(|library| is_meant(&library)) {
                self.remove(at);
            }
        }
    }

    /// Makes `directive` the one line that loads `name`, in the place of the first that did.
    pub fn enable(&mut self, name: &str, directive: &str) {
        let found = self.lines_for(name);
        found.iter().skip(1).rev().for_each(|at| self.remove(*at));
        if let Some(line) = found.first().map(|at| &mut self.lines[*at]) {
            // A line that says the same keeps its spacing and its comment.
            if meaning(line) != meaning(directive.as_bytes()) {
                *line = [directive.as_bytes(), ending(line)].concat();
            }
            return;
        }
        let mut endings = self.lines.iter().map(|line| ending(line));
        let newline = endings.find(|ending| !ending.is_empty()).unwrap_or(b"\n").to_vec();
        let at = self.general_lines();
        match at.checked_sub(1).map(|before| &mut self.lines[before]).filter(|line| ending(line).is_empty()) {
            Some(unfinished) => {
                unfinished.extend(newline);
                self.lines.push(directive.into());
            }
            None => self.lines.insert(at, [directive.as_bytes(), &newline].concat()),
        }
    }

    /// A file that did not end in a newline still does not.
    fn remove(&mut self, at: usize) {
        if let (true, Some(last)) = (ending(&self.lines.remove(at)).is_empty(), self.lines.last_mut()) {
            last.truncate(last.len() - ending(last).len());
        }
    }

    fn lines_for(&self, name: &str) -> Vec<usize> {
        (0..self.general_lines()).filter(|at| loaded_by(&self.lines[*at]).as_deref() == Some(name)).collect()
    }

    /// How many lines come before the first `[PATH=…]` or `[HOST=…]`, from which on PHP loads nothing.
    fn general_lines(&self) -> usize {
        let is_special = |line: &Vec<u8>| {
            let start = line.trim_ascii_start().to_ascii_uppercase();
            start.starts_with(b"[PATH") || start.starts_with(b"[HOST")
        };
        self.lines.iter().position(is_special).unwrap_or(self.lines.len())
    }
}

fn ending(line: &[u8]) -> &[u8] {
    &line[line.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(line.len())..]
}

/// A directive's key and value, without spacing, quotes, `.so` or a comment.
fn meaning(line: &[u8]) -> Option<(String, String)> {
    let line = String::from_utf8_lossy(line);
    let (key, value) = line.split(';').next()?.split_once('=')?;
    Some((key.trim().to_lowercase(), value.trim().trim_matches(['"', '\'']).trim_end_matches(".so").into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn enabled(text: &[u8]) -> Vec<u8> {
        let mut ini = Ini::new(text);
        ini.enable("hi", "extension=hi");
        ini.text()
    }

    #[test]
    fn every_spelling_of_a_directive_is_known() {
        let lines = [
            "extension=hi",
            " Extension = hi.so ; ours\r\n",
            "zend_extension=\"/a;b/\\\"c/hi.so\" ; \"x\"",
            "extension='/my app/target/debug/libhi.so'",
        ];
        for line in lines {
            assert_eq!(loaded_by(line.as_bytes()).as_deref(), Some("hi"), "{line}");
        }
        for line in [";extension=hi", "extension=high", "extension=libhi.so", "extension_dir=hi", "hi.x=hi"] {
            assert_ne!(loaded_by(line.as_bytes()).as_deref(), Some("hi"), "{line}");
        }
    }

    #[test]
    fn a_quoted_path_is_read_back() {
        let path = r#"/a "b"/$c\$/hi.so"#;
        assert_eq!(library_in(format!("extension={}", quote(path)).as_bytes()).as_deref(), Some(path));
    }

    #[test]
    fn disabling_undoes_enabling_to_the_byte() {
        let cases: [(&[u8], &[u8]); 6] = [
            (b"", b"extension=hi\n"),
            (b"a=1", b"a=1\nextension=hi"),
            (b"\xEF\xBB\xBFa=1\r\n", b"\xEF\xBB\xBFa=1\r\nextension=hi\r\n"),
            (b"; caf\xE9\ra=1\r", b"; caf\xE9\ra=1\rextension=hi\r"),
            (b";extension=hi\n", b";extension=hi\nextension=hi\n"),
            (b"a=1\n[PATH=/www]\nextension=hi\n", b"a=1\nextension=hi\n[PATH=/www]\nextension=hi\n"),
        ];
        for (before, after) in cases {
            assert_eq!(enabled(before), after);
            assert_eq!(enabled(after), after);
            let mut ini = Ini::new(after);
            ini.disable("hi", |_| true);
            assert_eq!(ini.text(), before);
        }
    }

    #[test]
    fn a_line_is_replaced_only_if_it_says_something_else() {
        assert_eq!(enabled(b"extension = \"hi.so\" ; why\n"), b"extension = \"hi.so\" ; why\n");
        assert_eq!(enabled(b"extension=/old/hi.so\r\na=1\r\nextension=hi\r\n"), b"extension=hi\r\na=1\r\n");
    }
}
