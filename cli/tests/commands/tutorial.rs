//! Follows `guide/src/tutorial.md` in an empty folder.

use std::os::unix::fs::symlink;

use crate::support::{PHP, PROGRAM, Run, Sandbox, checkout, read, script, write};

#[test]
fn the_tutorial_works_as_written() {
    let mut sandbox = Sandbox::new();
    script(&sandbox.path("bin/sudo"), "exec \"$@\"");
    symlink(PROGRAM, sandbox.path("bin/cargo-howdah")).unwrap();
    symlink(&PHP.binary, sandbox.path("bin/php")).unwrap();
    let path = format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap());

    let page = read(&checkout().join("guide/src/tutorial.md"));
    let (mut output, mut checks) = (String::new(), 0);
    for block in page.split_once("## Create it").unwrap().1.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("rust", code) => {
                let shown: String =
                    code.split_inclusive('\n').filter(|line| !line.starts_with("# ")).collect();
                sandbox.append("src/lib.rs", &shown);
            }
            ("phpt", test) => write(&sandbox.here.join("tests/phrase.phpt"), test),
            ("sh", commands) => {
                for line in commands.lines() {
                    if let Some(folder) = line.strip_prefix("cd ") {
                        sandbox.enter(folder);
                    } else {
                        output = Run::of(sandbox.command("sh", &["-c", line]).env("PATH", &path))
                            .succeeds()
                            .stdout;
                    }
                }
            }
            ("text", expected) => {
                assert!(output.ends_with(expected), "expected:\n{expected}\ngot:\n{output}");
                checks += 1;
            }
            (language, _) => panic!("what is a `{language}` block?"),
        }
    }
    assert_eq!(checks, 7);
}
