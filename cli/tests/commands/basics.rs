//! `new`, `build`, `run` and `doctor`.

use std::path::Path;

use crate::support::{PHP, Run, Sandbox, checkout, read, write};

#[test]
fn a_new_crate_builds_and_runs_at_once() {
    let sandbox = Sandbox::with_crate("first-try");
    let built = sandbox.howdah(&["build"]).succeeds().says("Compiling first-try");
    assert!(Path::new(built.stdout.trim()).is_file());
    assert!(!built.all.contains("`first-try` (lib) generated"), "{}", built.all);

    let run = sandbox.howdah(&["run", "-r", "echo first_try_greet('you');"]).succeeds();
    assert_eq!(run.stdout, "Hello, you!");
    write(&sandbox.here.join("a b.php"), "<?php echo (new FirstTry\\Counter(1))->add(), $argv[1]; exit(7);");
    assert_eq!(sandbox.howdah(&["run", "a b.php", "--release"]).exits(7).stdout, "2--release");

    let composer = "echo json_decode(file_get_contents('composer.json'))->{'php-ext'}->{'extension-name'};";
    assert_eq!(sandbox.php(composer), "first_try");

    sandbox.replace("src/lib.rs", "#[php_module]", "#[allow(dead_code)]");
    sandbox.howdah(&["run", "-r", ""]).exits(1).says("add `#[php_module]");
    sandbox.append("src/lib.rs", "fn broken() -> u8 {}");
    sandbox.howdah(&["build"]).exits(1).says("mismatched types");
    sandbox.replace("Cargo.toml", "cdylib", "rlib");
    sandbox.howdah(&["build"]).exits(1).says("put `crate-type = [\"cdylib\"]` under [lib]");
}

#[test]
fn new_refuses_what_would_not_work_and_keeps_what_is_there() {
    let sandbox = Sandbox::new();
    for name in ["Hello", "9lives", "a", "a--b", "a b", "howdah", "json", "self"] {
        sandbox.howdah(&["new", name]).exits(1).says(&format!("`{name}`"));
        assert!(!sandbox.here.join(name).exists(), "{name}");
    }
    write(&sandbox.here.join("taken/README.md"), "mine");
    sandbox.howdah(&["new", "taken"]).exits(1).says("choose a new or empty folder");
    assert_eq!(read(&sandbox.here.join("taken/README.md")), "mine");
    sandbox.howdah(&["new", "fine", "--howdah-path", "taken"]).exits(1).says("does not hold Howdah");
    sandbox.howdah(&["new"]).exits(2);
    sandbox.howdah(&["build"]).exits(1).says("cargo howdah new NAME");
}

#[test]
fn flags_choose_the_name_and_the_source() {
    let sandbox = Sandbox::new();
    let manifest = |folder: &str| read(&sandbox.here.join(folder).join("Cargo.toml"));
    sandbox
        .howdah(&["new", ".", "--name", "in_place", "--howdah-version", "0.3", "--vendor", "acme"])
        .succeeds();
    assert!(manifest(".").contains("howdah = \"0.3\""));
    assert!(read(&sandbox.here.join("composer.json")).contains("\"acme/in_place\""));

    sandbox.howdah(&["new", "pinned", "--howdah-git", "file:///repository", "--howdah-rev", "v1"]).succeeds();
    assert!(manifest("pinned").contains("{ git = \"file:///repository\", rev = \"v1\" }"));
    sandbox.howdah(&["new", "local", "--howdah-path", checkout().to_str().unwrap()]).succeeds();
    assert!(manifest("local").contains("runtime\" }"));
}

#[test]
fn in_a_workspace_the_folder_or_the_flag_selects() {
    let mut sandbox = Sandbox::new();
    write(&sandbox.here.join("Cargo.toml"), "[workspace]\nresolver = \"3\"\nmembers = []\n");
    std::fs::copy(checkout().join("Cargo.lock"), sandbox.here.join("Cargo.lock")).unwrap();
    sandbox.howdah(&["build"]).exits(1).says("no extension");
    for name in ["crates/left", "crates/right"] {
        sandbox.howdah(&["new", name]).succeeds().says("member of a workspace");
    }
    sandbox.howdah(&["new", "other/left"]).exits(1).says("is named `left` already");
    assert!(!sandbox.here.join("other").exists());
    let tested = sandbox.howdah(&["test"]).succeeds().says("\n4 passed, 0 failed");
    assert!(!tested.all.contains("profiles for the non root"));
    sandbox.howdah(&["stubs"]).succeeds();
    assert!(read(&sandbox.here.join("crates/left/left.stub.php")).contains("function left_greet("));

    sandbox.howdah(&["run", "-r", ""]).exits(1).says("choose one extension with `-p`: left, right");
    let loaded = "echo (int) extension_loaded('left'), (int) extension_loaded('right');";
    assert_eq!(sandbox.howdah(&["run", "-p", "left", "-r", loaded]).stdout, "10");
    sandbox.here.push("crates/right/src");
    assert_eq!(sandbox.howdah(&["run", "-r", loaded]).stdout, "01");
}

#[test]
fn doctor_names_the_fix() {
    let sandbox = Sandbox::new();
    sandbox.howdah(&["doctor"]).succeeds().says(&PHP.version);
    sandbox
        .howdah(&["doctor", "--php-config", "./nowhere"])
        .exits(1)
        .says("cannot find ./nowhere: --php-config");
    let mut doctor = sandbox.command(&sandbox.program, &["doctor"]);
    Run::of(doctor.env("CC", "./no-compiler")).exits(1).says("error C compiler     missing");
    write(&sandbox.scan_dir.join("stale.ini"), "extension=long_gone\n");
    sandbox.howdah(&["doctor"]).succeeds().says("PHP complains at startup");
}

#[test]
fn run_leaves_phps_own_extensions_where_the_ini_files_load_them() {
    // The second of a pair cannot load before the first.
    let is_shared = |pair: &[&str; 2]| pair.iter().all(|name| PHP.shared_extension(name).is_some());
    let Some([base, dependent]) = [["dom", "xsl"], ["pdo", "pdo_sqlite"]].into_iter().find(is_shared) else {
        return eprintln!("skipped: this PHP has no such shared extensions");
    };
    let sandbox = Sandbox::with_crate("needy");
    sandbox.append("Cargo.toml", &format!("\n[package.metadata.howdah]\nphp-extensions = [\"{base}\"]\n"));
    let library = format!("{base}.so");
    std::os::unix::fs::symlink(PHP.extension_dir.join(&library), sandbox.path("ext").join(library)).unwrap();
    write(&sandbox.path("php.ini"), format!("extension={base}\nextension={dependent}\n"));
    let loaded = format!("echo (int) extension_loaded('{base}'), (int) extension_loaded('{dependent}');");
    let run = sandbox.howdah(&["run", "-r", &loaded]).succeeds();
    assert!(run.stdout == "11" && !run.all.contains("already loaded"), "{}", run.all);
    assert_eq!(sandbox.howdah(&["run", "-d", "a=1", "-n", "-r", &loaded]).stdout, "10");
}
