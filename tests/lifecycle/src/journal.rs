//! A file in which events outside any request can be recorded.

use std::fs::File;
use std::io::Write;

/// Adds a line to the file that `LIFECYCLE_JOURNAL` names, if any.
pub fn note(event: &str) {
    if let Some(path) = std::env::var_os("LIFECYCLE_JOURNAL") {
        let mut journal = File::options().create(true).append(true).open(path).unwrap();
        journal.write_all(format!("{event}\n").as_bytes()).unwrap();
    }
}
