//! The two routes that PIE takes.

use std::fs::{self, File};
use std::time::SystemTime;

use crate::support::{PHP, Run, Sandbox, read, script, write};

fn configure(sandbox: &Sandbox) {
    let phpize = PHP
        .config
        .with_file_name(PHP.config.file_name().unwrap().to_str().unwrap().replace("php-config", "phpize"));
    sandbox.run(phpize, &[]).succeeds();
    let configured = sandbox.run("sh", &["-c", "./configure --with-php-config=\"$PHP_CONFIG\""]).succeeds();
    assert!(!configured.all.contains("Error"), "{}", configured.all);
}

#[test]
fn phpizes_own_words_can_be_names_and_make_watches_the_sources() {
    for name in ["config", "define"] {
        let mut sandbox = Sandbox::new();
        (sandbox.here, sandbox.target) = (sandbox.path(""), sandbox.path("target"));
        sandbox.enter_new(name);
        configure(&sandbox);
        // Stands in for Cargo, so that nothing is compiled.
        let (data, library) =
            (sandbox.here.join("some data.txt"), sandbox.target.join(format!("release/lib{name}")));
        write(&data, "");
        let rule = format!("{}.so: {}", library.display(), data.display().to_string().replace(' ', "\\ "));
        write(&library.with_extension("d"), rule + "\n");
        script(&sandbox.path("cargo"), "echo cargo ran");
        let make =
            || sandbox.run("make", &[&format!("CARGO={}", sandbox.path("cargo").display())]).succeeds();
        make().says("cargo ran");
        assert!(sandbox.here.join(format!("modules/{name}.so")).exists());
        assert!(!make().all.contains("cargo ran"));
        let lock = File::options().write(true).open(sandbox.here.join("Cargo.lock")).unwrap();
        lock.set_modified(SystemTime::now()).unwrap();
        make().says("cargo ran");
        fs::remove_file(data).unwrap();
        make().says("cargo ran");

        write(&sandbox.here.join("target/debug/incremental/x.o"), "");
        write(&sandbox.here.join("target/howdah/x.zip"), "");
        sandbox.run("make", &["clean"]).succeeds();
        assert!(
            !sandbox.here.join("target/debug").exists() && sandbox.here.join("target/howdah/x.zip").exists()
        );
    }
}

#[test]
fn an_extension_ships_as_source_and_as_an_archive() {
    let mut sandbox = Sandbox::new();
    // phpize refuses a path with a space.
    sandbox.here = sandbox.path("");
    sandbox.enter_new("shipped");
    configure(&sandbox);
    sandbox.run("make", &[]).succeeds();
    let library = sandbox.here.join("modules/shipped.so");
    let size = fs::metadata(&library).unwrap().len();
    assert!(size <= 400_000, "the library has {size} bytes");

    let tested = Run::of(sandbox.command("make", &["test"]).env("NO_INTERACTION", "1")).succeeds();
    assert!(tested.all.lines().any(|line| line.starts_with("Tests passed") && line.contains(" 1 (100.0%)")));

    // Root has no Rust.
    let no_cargo = sandbox.path("no-cargo");
    script(&no_cargo, "exit 1");
    sandbox.run("make", &["install", &format!("CARGO={}", no_cargo.display())]).succeeds();
    let load = format!("extension={}", sandbox.path("ext/shipped.so").display());
    assert_eq!(
        sandbox.run(&PHP.binary, &["-d", &load, "-r", "echo shipped_greet('x');"]).stdout,
        "Hello, x!"
    );

    sandbox.replace("src/lib.rs", "\"Hello\"", "\"Howdy\"");
    sandbox.run("make", &[]).succeeds();
    assert!(read(&library).contains("Howdy"));
    let untracked = sandbox.run("git", &["status", "--short"]).stdout;
    assert_eq!(untracked.lines().count(), 11, "what phpize made is not all ignored:\n{untracked}");

    sandbox.howdah(&["package", "--tag", "v2.0.0"]).exits(1).says("Cargo.toml says 0.1.0");
    let archive = sandbox.howdah(&["package", "--tag", "v0.1.0", "--out-dir", "dist"]).succeeds().stdout;
    let expected = sandbox.php(
        "printf('dist/php_shipped-v0.1.0_php%d.%d-%s-%s', PHP_MAJOR_VERSION, PHP_MINOR_VERSION, \
         strtr(php_uname('m'), ['aarch64' => 'arm64']), strtolower(PHP_OS_FAMILY));",
    );
    assert!(archive.starts_with(&expected) && archive.ends_with(".zip\n"), "{archive}");
    let mut zip = zip::ZipArchive::new(File::open(sandbox.here.join(archive.trim())).unwrap()).unwrap();
    assert_eq!(zip.file_names().collect::<Vec<_>>(), ["shipped.so"]);
    zip.extract(sandbox.path("ext")).unwrap();
    assert_eq!(
        sandbox.run(&PHP.binary, &["-d", &load, "-r", "echo shipped_greet('x');"]).stdout,
        "Howdy, x!"
    );

    sandbox.replace("composer.json", "\"extension-name\": \"shipped\"", "\"extension-name\": \"other\"");
    sandbox.howdah(&["package"]).exits(1).says("PHP knows it as `shipped`");
}
