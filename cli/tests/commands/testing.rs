//! `cargo howdah test`, and plain `cargo test`.

use cargo_howdah::system::{Need, detect};

use crate::support::{Run, Sandbox, read, write};

const TESTS: &str = r#"
#[cfg(test)]
mod more {
    use super::*;

    #[php_test]
    fn good_with_a_dev_dependency() { assert_eq!(helper::ANSWER, 42); }
    #[php_test]
    #[should_panic(expected = "boom")]
    fn good_panic() { panic!("a {}", "boom"); }
    #[php_test]
    #[ignore = "later"]
    fn ignored() { panic!("ran after all"); }

    #[php_test]
    fn bad_assertion() { assert_eq!(1, 2, "one is not two"); }
    #[php_test]
    fn bad_exception(php: Php<'_>) -> Result<()> { php.call("intdiv", (1, 0)) }
    #[php_test]
    #[should_panic]
    fn bad_calm() {}
    #[php_test]
    fn bad_exit() { std::process::exit(0) }
    #[php_test]
    fn bad_crash() { std::process::abort() }
    #[php_test]
    fn bad_fatal(php: Php<'_>) {
        let _: Result<Value<'_>> = php.call("ini_set", ("memory_limit", "4M"));
        let _: Result<Value<'_>> = php.call("range", (0, 400_000));
        let _: Result<Value<'_>> = php.call("range", (0, 4_000_000));
    }

    #[php_test]
    fn reads_freed_memory() {
        let address = std::hint::black_box(Box::new(7u64)).as_ref() as *const u64;
        std::hint::black_box(unsafe { address.read_volatile() });
    }
}
"#;

#[test]
fn both_kinds_of_test_run_and_failures_say_why() {
    let sandbox = Sandbox::with_crate("verdicts");
    sandbox.howdah(&["test"]).succeeds().says("\n2 passed, 0 failed, 0 skipped");
    sandbox.howdah(&["test", "no_such"]).exits(1).says("no .phpt file or #[php_test] matches `no_such`");

    write(
        &sandbox.here.join("tests/saved.phpt"),
        "\u{feff}--TEST--\r\nx\r\n--FILE--\r\nx\r\n--EXPECT--\r\nx\r\n",
    );
    sandbox.howdah(&["test", "saved"]).succeeds().says("1 passed");
    write(&sandbox.here.join("tests/headless.phpt"), "--FILE--\nx\n");
    sandbox.howdah(&["test", "headless"]).exits(1).says("tests must start with --TEST--");

    write(&sandbox.here.join("helper/Cargo.toml"), "[package]\nname = \"helper\"\nedition = \"2024\"\n");
    write(&sandbox.here.join("helper/src/lib.rs"), "pub const ANSWER: u8 = 42;");
    sandbox.append("Cargo.toml", "\n[dev-dependencies]\nhelper = { path = \"helper\" }\n");
    sandbox.replace("src/lib.rs", "#![forbid(unsafe_code)]", "");
    sandbox.append("src/lib.rs", TESTS);
    write(&sandbox.here.join("tests/bad_output.phpt"), "--TEST--\nx\n--FILE--\nactual\n--EXPECT--\nwanted\n");

    sandbox
        .howdah(&["test", "good", "ignored"])
        .succeeds()
        .says("2 passed, 0 failed, 1 skipped")
        .says("later");
    sandbox.howdah(&["test", "ignored", "--include-ignored"]).exits(1).says("ran after all");
    sandbox
        .howdah(&["test", "bad"])
        .exits(1)
        .says("\n0 passed, 7 failed")
        .says("001+ actual")
        .says("one is not two")
        .says("DivisionByZeroError: Division by zero")
        .says("did not panic")
        .says("the script ended before the test did")
        .says("SIGABRT")
        .says("Allowed memory size");

    assert!(detect::is_met(Need::Program("valgrind")), "this test needs valgrind");
    sandbox.howdah(&["test", "--valgrind", "basics", "default"]).succeeds().says("\n2 passed");
    sandbox.howdah(&["test", "--valgrind", "freed"]).exits(1).says("Invalid read");

    let library = read(sandbox.howdah(&["build"]).succeeds().stdout.trim().as_ref());
    for text in ["one is not two", "__howdah_module\\"] {
        assert!(!library.contains(text), "the ordinary library holds {text}");
    }
}

#[test]
fn plain_cargo_test_needs_no_php() {
    let sandbox = Sandbox::with_crate("plain");
    // These go through the C shim, which needs more of the engine than Rust names.
    let calls = "#[php_function]\nfn both(php: Php<'_>, then: Callable<'_>) -> Result<i64> {\n\
                 then.call((php.eval::<i64>(\"return 1;\")?,)) }\n";
    sandbox.append("src/lib.rs", calls);
    sandbox
        .run("cargo", &["test"])
        .succeeds()
        .says("1 passed; 0 failed; 1 ignored")
        .says("cargo howdah test");

    sandbox.replace("Cargo.toml", "[\"cdylib\"]", "[\"cdylib\", \"rlib\"]");
    let check = "assert!(plain::parse(\"x\").unwrap_err().to_string().contains(\"digit\"));";
    let function = "#[php_function]\npub fn parse(text: &str) -> Result<u8> { Ok(text.parse()?) }";
    sandbox.append(
        "src/lib.rs",
        &format!("/// ```\n/// # howdah::without_php!();\n/// {check}\n/// ```\n{function}"),
    );
    write(
        &sandbox.here.join("tests/outer.rs"),
        format!("howdah::without_php!();\n#[test]\nfn outer() {{ {check} }}"),
    );
    sandbox.run("cargo", &["test"]).succeeds().says("test outer ... ok").says("parse (line");
    sandbox.howdah(&["test"]).succeeds().says("\n2 passed");

    sandbox.append("tests/outer.rs", "\n#[howdah::php_test]\nfn lost() {}");
    sandbox.run("cargo", &["test"]).exits(101).says("move it under src/");
}

#[test]
fn a_zend_extension_is_tested_and_installed_with_or_without_a_module() {
    let sandbox = Sandbox::with_crate("hooked");
    sandbox
        .append("src/lib.rs", "#[php_zend_extension]\nimpl howdah::compiler::ZendExtension for Module {}\n");
    for directive in ["\nextension=", "\nzend_extension="] {
        sandbox.run("cargo", &["test"]).succeeds().says("1 passed");
        sandbox.howdah(&["test"]).succeeds().says("\n2 passed");
        sandbox.howdah(&["install", "--debug"]).succeeds();
        assert!(read(&sandbox.scan_dir.join("50-hooked.ini")).contains(directive));
        let source = sandbox.here.join("src/lib.rs");
        write(&source, read(&source).replace("#[php_module]", ""));
    }
}

#[test]
fn odd_paths_reach_no_shell_and_dangling_links_are_passed_over() {
    let mut sandbox = Sandbox::with_crate("quoted");
    std::os::unix::fs::symlink("me@host.1234", sandbox.here.join("tests/.#basics.phpt")).unwrap();
    sandbox.howdah(&["test", "phpt"]).succeeds().says("\n1 passed, 0 failed");

    // The same builds, in a target folder with another path.
    let odd = sandbox.path(r#"bob's "code" $HOME ${HOME} $(echo) `echo`"#);
    let usual = std::mem::replace(&mut sandbox.target, odd);
    let mut test = sandbox.command(&sandbox.program, &["test", "phpt"]);
    Run::of(test.env("CARGO_BUILD_BUILD_DIR", &usual)).succeeds().says("\n1 passed, 0 failed");

    sandbox.target = usual;
    write(&sandbox.here.join("tests/$(echo).phpt"), read(&sandbox.here.join("tests/basics.phpt")));
    sandbox.howdah(&["test"]).exits(1).says("would let a shell interpret `tests/$(echo).phpt`");
}
