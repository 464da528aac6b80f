//! Builds the C extensions that ours are compared with.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::php::Php;
use crate::process::CommandExt;

/// The C compiler: `CC`, else `cc`.
pub fn compiler() -> Command {
    let setting = env::var("CC").unwrap_or_default();
    let mut words = setting.split_whitespace();
    let mut compiler = Command::new(words.next().unwrap_or("cc"));
    compiler.args(words);
    compiler
}

/// Compiles one C file into an extension for `php`, optimised as `phpize` would.
pub fn build(php: &Php, source: &Path, flags: &[String], library: &Path) -> Result<()> {
    let mut cc = compiler();
    cc.args(["-O2", "-D_GNU_SOURCE", "-shared", "-fPIC", "-fvisibility=hidden"]);
    if cfg!(target_os = "macos") {
        cc.args(["-undefined", "dynamic_lookup"]);
    }
    cc.args(flags).args(php.query("--includes")?.split_whitespace());
    cc.arg(source).arg("-o").arg(library).run()
}
