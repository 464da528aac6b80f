//! `cargo howdah stubs`.

use std::path::Path;
use std::process::Command;

use cargo_howdah::workspace::{Package, Workspace};

use crate::support::{PHP, PROGRAM, Run, Sandbox, checkout, read, write};

const REFLECT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/commands/reflect.php");

/// Loads the stubs in one PHP and the extension in another, and compares what Reflection shows.
fn difference(howdah: impl Fn(&[&str]) -> Run, selection: &[&str]) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    let [stubs, declared, loaded] =
        ["stubs.php", "declared", "loaded"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    howdah(&[&["stubs", "--out", &stubs], selection].concat()).succeeds();
    let text = read(Path::new(&stubs));
    let name = text.split_once("Stubs for the ").unwrap().1.split_once(" extension").unwrap().0;
    howdah(&[&["run"], selection, &["-n", REFLECT, name, &loaded]].concat()).succeeds();
    let run = Run::of(PHP.command(&[]).args([REFLECT, &stubs, &declared]));
    if run.code != Some(0) {
        return Some(format!("{name}: {}", run.all));
    }
    let diff = Run::of(Command::new("diff").args(["-U12", &loaded, &declared]));
    (diff.code != Some(0)).then(|| format!("{name}:\n{}", diff.all))
}

fn compare_workspace(is_wanted: impl Fn(&Package) -> bool) {
    let workspace = Workspace::around(Some(&checkout().join("Cargo.toml"))).unwrap();
    let howdah = |arguments: &[&str]| Run::of(Command::new(PROGRAM).args(arguments).current_dir(checkout()));
    let packages: Vec<_> = workspace.extensions().filter(|package| is_wanted(package)).collect();
    assert!(!packages.is_empty());
    let differences: Vec<_> =
        packages.iter().filter_map(|package| difference(howdah, &["-p", &package.name])).collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

fn is_example(package: &Package) -> bool {
    package.folder().starts_with(checkout().join("examples"))
}

#[test]
fn the_stubs_of_each_example_declare_what_it_does() {
    compare_workspace(is_example);
}

#[test]
#[ignore = "slow"]
fn the_stubs_of_each_test_extension_declare_what_it_does() {
    // One exists to be refused at startup, and the other extends classes that its own stubs do not declare.
    let left_out = ["objects-faulty", "objects-guest"];
    compare_workspace(|package| !is_example(package) && !left_out.contains(&package.name.as_str()));
}

#[test]
fn stubs_carry_docs_and_element_types_and_can_be_checked() {
    let sandbox = Sandbox::with_crate("documented");
    write(&sandbox.here.join("src/lib.rs"), include_str!("documented/lib.rs"));
    let file = sandbox.here.join("documented.stub.php");
    sandbox.howdah(&["stubs", "--check"]).exits(1).says("run `cargo howdah stubs`");

    let stubs = sandbox.howdah(&["stubs", "--stdout"]).succeeds().stdout;
    assert!(!file.exists());
    for piece in include_str!("documented/expected.txt").split("\n---\n") {
        let unindented = |text: &str| text.lines().map(str::trim_start).collect::<Vec<_>>().join("\n");
        assert!(unindented(&stubs).contains(&unindented(piece)), "{piece}\nis not in\n{stubs}");
    }
    assert_eq!(difference(|arguments| sandbox.howdah(arguments), &[]), None);

    write(&file, "<?php // mine");
    sandbox.howdah(&["stubs"]).exits(1).says("was not written by this command");
    assert_eq!(read(&file), "<?php // mine");
    std::fs::remove_file(&file).unwrap();

    sandbox.howdah(&["stubs"]).succeeds();
    sandbox.run(&PHP.binary, &["-n", "-l", "documented.stub.php"]).succeeds();
    write(&file, format!("\u{feff}{}", read(&file).replace('\n', "\r\n")));
    sandbox.howdah(&["stubs", "--check"]).succeeds();
    sandbox.append("src/lib.rs", "#[php_function]\nfn added() {}");
    sandbox.howdah(&["stubs", "--check"]).exits(1).says("out of date").says("function added(): void {}");
    sandbox.howdah(&["stubs"]).succeeds();
}
