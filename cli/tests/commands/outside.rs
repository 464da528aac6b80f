//! Away from the checkout, with nothing built beforehand.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{PHP, Run, Sandbox, checkout, read, write};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A sandbox with a target folder of its own and, in `source`, a repository of the checkout's files.
fn sandbox_with_source() -> (Sandbox, String) {
    let mut sandbox = Sandbox::new();
    sandbox.target = sandbox.path("built here");
    let source = sandbox.path("the source");
    fs::create_dir(&source).unwrap();
    let copy = "git ls-files -zco --exclude-standard | tar -c --null -T - | tar -x -C \"$0\"";
    Run::of(Command::new("sh").args(["-c", copy]).arg(&source).current_dir(checkout())).succeeds();
    let commit =
        "git init -q && git add -A && git -c user.name=test -c user.email=test@localhost commit -qm all";
    Run::of(sandbox.command("sh", &["-c", commit]).current_dir(&source)).succeeds();
    (sandbox, source.to_str().unwrap().to_owned())
}

fn install(sandbox: &mut Sandbox, source: &[&str]) {
    let root = sandbox.path("installed here");
    Run::of(
        sandbox.command("cargo", &["install", "--debug", "--locked"]).args(source).arg("--root").arg(&root),
    )
    .succeeds();
    sandbox.program = root.join("bin/cargo-howdah");
}

/// New, test and stubs, for a crate on its own and for a member of a workspace.
fn exercise(sandbox: &mut Sandbox, dependency: &str) {
    let top = sandbox.here.clone();
    write(&top.join("a workspace/Cargo.toml"), "[workspace]\nresolver = \"3\"\nmembers = []\n");
    for (folder, name) in [(top.clone(), "alone"), (top.join("a workspace"), "member")] {
        sandbox.here = folder;
        sandbox.howdah(&["new", name]).succeeds();
        sandbox.here.push(name);
        assert!(read(&sandbox.here.join("Cargo.toml")).contains(dependency));
        sandbox.howdah(&["test"]).succeeds().says("\n2 passed");
        sandbox.howdah(&["stubs", "--stdout"]).succeeds().says(&format!("function {name}_greet("));
    }
}

#[test]
#[ignore = "slow"]
fn installed_from_git() {
    let (mut sandbox, source) = sandbox_with_source();
    let url = format!("file://{}", source.replace(' ', "%20"));
    install(&mut sandbox, &["--git", &url, "cargo-howdah"]);
    exercise(&mut sandbox, &format!("git = \"{url}\", rev = "));
}

#[test]
#[ignore = "slow"]
fn installed_from_packaged_crates() {
    let (mut sandbox, source) = sandbox_with_source();
    // The rest of this test builds them, so Cargo need not.
    let published = ["howdah", "howdah-macros", "howdah-sys", "cargo-howdah"];
    let mut package = sandbox.command("cargo", &["package", "--no-verify"]);
    Run::of(package.args(published.iter().flat_map(|name| ["-p", name])).current_dir(&source)).succeeds();
    fs::remove_dir_all(source).unwrap();
    let crates = sandbox.path("the crates");
    fs::create_dir(&crates).unwrap();
    for name in published {
        let archive = sandbox.target.join(format!("package/{name}-{VERSION}.crate"));
        Run::of(Command::new("tar").arg("-xzf").arg(archive).current_dir(&crates)).succeeds();
    }
    install(&mut sandbox, &["--path", crates.join(format!("cargo-howdah-{VERSION}")).to_str().unwrap()]);
    exercise(&mut sandbox, &format!("the crates/howdah-{VERSION}"));
}

#[test]
#[ignore = "slow"]
fn switching_php_never_reuses_a_build() {
    let mut sandbox = Sandbox::with_crate("switched");
    sandbox.target = sandbox.path("target");
    let other = if PHP.version.starts_with("8.5") { "8.1" } else { "8.5" };
    let found = Run::of(Command::new("bash").arg(checkout().join("xtask/php-builds")).arg(other)).succeeds();
    let builds = [(found.stdout.trim(), other), (PHP.config.to_str().unwrap(), &PHP.version)];
    let script = "echo switched_greet(PHP_VERSION);";
    for (config, version) in builds {
        sandbox
            .howdah(&["run", "--php-config", config, "-r", script])
            .succeeds()
            .says(&format!("Hello, {version}"));
    }

    // A version manager's shim stays the same file.
    let shim = sandbox.path("shim");
    crate::support::script(&shim, "exec \"$CHOSEN\" \"$@\"");
    for (config, version) in builds {
        let mut run =
            sandbox.command(&sandbox.program, &["run", "--php-config", shim.to_str().unwrap(), "-r", script]);
        Run::of(run.env("CHOSEN", config)).succeeds().says(&format!("Hello, {version}"));
    }
}

const HELLO_WORLD: &str = r#"
use ext_php_rs::prelude::*;

#[php_function]
pub fn hello_world(name: &str) -> String {
    format!("Hello, {name}!")
}

#[php_module]
pub fn get_module(module: ModuleBuilder) -> ModuleBuilder {
    module.function(wrap_function!(hello_world))
}
"#;

/// Prints the figures with `--nocapture`. Both crates have the same release profile.
#[test]
#[ignore = "slow"]
fn a_clean_build_takes_half_the_time_of_ext_php_rs() {
    let sandbox = Sandbox::with_crate("measured");
    let (peer, bench) = (sandbox.path("peer"), checkout().join("bench/calls/ext-php-rs"));
    write(&peer.join("Cargo.toml"), read(&bench.join("Cargo.toml")).replace("[workspace]", "strip = true"));
    write(&peer.join("Cargo.lock"), read(&bench.join("Cargo.lock")));
    write(&peer.join("src/lib.rs"), HELLO_WORLD);

    let measure = |folder: &Path| {
        // `times` prints the shell's own user and system time, and then its children's.
        let mut build = sandbox.command("sh", &["-c", "cargo fetch && cargo build --release >&2 && times"]);
        build.current_dir(folder).env_remove("CARGO_TARGET_DIR").env("PHP", &PHP.binary);
        let times = Run::of(&mut build).succeeds().stdout;
        let seconds = |time: &str| {
            let (minutes, seconds) = time.trim_end_matches('s').split_once('m').unwrap();
            minutes.parse::<f64>().unwrap() * 60.0 + seconds.parse::<f64>().unwrap()
        };
        let files = cargo_howdah::files::list(&folder.join("target/release")).unwrap();
        let library =
            files.iter().find(|file| file.to_string_lossy().ends_with(std::env::consts::DLL_SUFFIX));
        (times.split_whitespace().map(seconds).sum::<f64>(), library.unwrap().metadata().unwrap().len())
    };
    let ((ours, our_size), (theirs, their_size)) = (measure(&sandbox.here), measure(&peer));
    println!("Howdah: {ours:.1} s, {our_size} bytes; ext-php-rs: {theirs:.1} s, {their_size} bytes");
    assert!(ours <= theirs / 2.0);
}
