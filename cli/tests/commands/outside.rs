//! Away from the checkout, with nothing built beforehand.

use std::fs;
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
