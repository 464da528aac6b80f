//! `install` and `uninstall`.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

use crate::support::{Run, Sandbox, read, script, write};

const INSTALL: &[&str] = &["install", "--debug"];

fn names_in(folder: &std::path::Path) -> Vec<String> {
    let files = cargo_howdah::files::list(folder).unwrap();
    files.iter().map(|file| file.file_name().unwrap().to_string_lossy().into_owned()).collect()
}

#[test]
fn installing_is_idempotent_and_uninstalling_leaves_nothing() {
    let sandbox = Sandbox::with_crate("scanned");
    let (library, greet) = (sandbox.path("ext/scanned.so"), "echo scanned_greet('x');");
    sandbox.howdah(INSTALL).succeeds().says("Installed");
    assert_eq!(sandbox.php(greet), "Hello, x!");
    assert_eq!(names_in(&sandbox.scan_dir), ["50-scanned.ini"]);
    sandbox.howdah(INSTALL).succeeds().says("installed already");

    // `run` takes the new build over the installed one, and keeps the other settings.
    write(&sandbox.path("php.ini"), "precision=5\n");
    sandbox.replace("src/lib.rs", "\"Hello\"", "\"Howdy\"");
    let run = sandbox.howdah(&["run", "-r", "echo scanned_greet('x'), ini_get('precision');"]).succeeds();
    assert_eq!(run.stdout, "Howdy, x!5");
    write(&sandbox.here.join("mine.ini"), format!("precision=7\nextension=\"{}\"\n", library.display()));
    write(&sandbox.here.join("show.php"), "<?php echo scanned_greet(ini_get('precision')), $argc;");
    for (options, expected) in [(&["-c", "mine.ini"][..], "7"), (&["-n", "-cmine.ini"], "7"), (&["-n"], "14")]
    {
        let run = sandbox.howdah(&[&["run"], options, &["show.php", "-c", "x"]].concat()).succeeds();
        assert_eq!(run.stdout, format!("Howdy, {expected}!3"), "{options:?}");
    }
    sandbox.howdah(&["run", "-c"]).exits(1).says("no argument for option c");

    // A process that has the old library open keeps it whole.
    let (old, old_file) = (fs::read(&library).unwrap(), sandbox.path("old.so"));
    fs::hard_link(&library, &old_file).unwrap();
    sandbox.howdah(INSTALL).succeeds();
    assert_eq!(sandbox.php(greet), "Howdy, x!");
    assert!(fs::read(&old_file).unwrap() == old);

    sandbox.howdah(&["uninstall"]).succeeds().says("Uninstalled");
    assert!(names_in(&sandbox.scan_dir).is_empty() && names_in(&sandbox.path("ext")).is_empty());
    sandbox.howdah(&["uninstall"]).succeeds().says("is not installed");

    write(&library, "a C extension");
    for command in [INSTALL, &["uninstall"]] {
        sandbox.howdah(command).exits(1).says("not made with Howdah");
    }
    assert_eq!(read(&library), "a C extension");
}

#[test]
fn php_ini_comes_back_to_the_byte() {
    let mut sandbox = Sandbox::with_crate("lone");
    sandbox.scan_dir = "".into();
    let (link, file) = (sandbox.path("php.ini"), sandbox.path("real.ini"));
    fs::remove_file(&link).unwrap();
    symlink(&file, &link).unwrap();
    let samples: [&[u8]; 4] = [
        b"\xEF\xBB\xBF[PHP]\r\nprecision=5\r\n",
        b"; caf\xE9\n;extension=lone\nprecision=5",
        b"precision=5\r",
        b"precision=5\n[PATH=/www]\nprecision=6\n",
    ];
    for sample in samples {
        write(&file, sample);
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        sandbox.howdah(INSTALL).succeeds();
        assert_eq!(sandbox.php("echo lone_greet(ini_get('precision'));"), "Hello, 5!");
        sandbox.howdah(&["uninstall"]).succeeds();
        assert_eq!(fs::read(&file).unwrap(), sample);
        assert!(link.is_symlink() && file.metadata().unwrap().mode() & 0o777 == 0o640);
    }

    // PHP stops reading at a syntax error, so the new line would do nothing.
    write(&file, "a=(\n");
    sandbox.howdah(INSTALL).exits(1).says("syntax error").says("Undid");
    assert_eq!(read(&file), "a=(\n");
    assert!(!sandbox.path("ext/lone.so").exists());

    write(&file, format!("extension_dir=\"{}\"\nextension=/gone/lone.so\n", sandbox.path("ext").display()));
    sandbox.howdah(INSTALL).exits(1).says("loads `/gone/lone.so`");
    sandbox.howdah(&["install", "--debug", "--force"]).succeeds();
    assert!(read(&file).ends_with("ext\"\nextension=lone\n"), "{}", read(&file));
}

#[test]
fn on_debian_every_sapi_gets_a_link_also_through_sudo() {
    let mut sandbox = Sandbox::with_crate("linked");
    sandbox.scan_dir = sandbox.path("etc/cli/conf.d");
    for folder in ["cli/conf.d", "fpm/conf.d", "mods-available"] {
        fs::create_dir_all(sandbox.path("etc").join(folder)).unwrap();
    }
    let log = sandbox.path("sudo.log");
    script(&sandbox.path("bin/sudo"), &format!("echo \"$3\" >> '{}'\nexec \"$@\"", log.display()));
    let path = format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap());
    Run::of(sandbox.command(&sandbox.program, INSTALL).arg("--sudo").env("PATH", path)).succeeds();
    assert_eq!(read(&log), "write\nwrite\nlink\nlink\n");
    assert_eq!(sandbox.php("echo linked_greet('x');"), "Hello, x!");

    let ini = sandbox.path("etc/mods-available/linked.ini");
    assert_eq!(
        sandbox.path("etc/fpm/conf.d/50-linked.ini").canonicalize().unwrap(),
        ini.canonicalize().unwrap()
    );
    sandbox.howdah(INSTALL).succeeds().says("installed already");
    sandbox.howdah(&["uninstall"]).succeeds();
    for folder in ["cli/conf.d", "fpm/conf.d", "mods-available"] {
        assert!(names_in(&sandbox.path("etc").join(folder)).is_empty(), "{folder}");
    }

    let fpm = sandbox.path("etc/fpm/php.ini");
    write(&fpm, "extension=linked\n");
    sandbox.howdah(&["uninstall"]).succeeds();
    assert_eq!(read(&fpm), "");

    // Each SAPI loads it once, through a line of its own if it has one.
    let has_link = |sapi: &str| !names_in(&sandbox.path(&format!("etc/{sapi}/conf.d"))).is_empty();
    write(&fpm, "extension=linked\n");
    sandbox.howdah(INSTALL).succeeds();
    assert!(has_link("cli") && !has_link("fpm"));
    write(&fpm, "");
    sandbox.howdah(INSTALL).succeeds();
    assert!(has_link("fpm"));
    sandbox.howdah(&["install", "--debug", "--ini", fpm.to_str().unwrap()]).succeeds();
    assert!(has_link("cli") && !has_link("fpm") && read(&fpm).contains("extension="));
    write(&fpm, "");
    write(&sandbox.path("php.ini"), "extension=linked\n");
    sandbox.howdah(INSTALL).succeeds();
    assert!(!has_link("cli") && has_link("fpm") && read(&ini).contains("extension="));
    sandbox.howdah(&["uninstall"]).succeeds();

    // A line that loads nothing does not count.
    write(&fpm, "extension=/gone/linked.so\n");
    sandbox.howdah(INSTALL).succeeds();
    assert!(has_link("fpm"));
    write(&fpm, "");

    // Settings that someone added are theirs.
    write(&ini, read(&ini) + "linked.level=3\n");
    sandbox
        .howdah(&["install", "--debug", "--ini", fpm.to_str().unwrap()])
        .exits(1)
        .says("move your settings");
    assert!(has_link("fpm") && read(&fpm).is_empty());
    sandbox.howdah(&["uninstall"]).succeeds();
    assert!(read(&ini).ends_with("linked.level=3\n") && !read(&ini).contains("extension="));
}

#[test]
fn a_library_stays_while_it_is_loaded_and_other_lines_stay_for_good() {
    let sandbox = Sandbox::with_crate("shared");
    let (library, fpm) = (sandbox.path("ext/shared.so"), sandbox.here.join("fpm.ini"));
    write(&fpm, "a=1\n");
    sandbox.howdah(INSTALL).succeeds();
    sandbox.howdah(&["uninstall", "--ini", "typo.ini"]).exits(1).says("there is no file typo.ini");
    sandbox.howdah(&["uninstall", "--ini", "fpm.ini"]).exits(1).says("50-shared.ini still loads it");
    sandbox.howdah(&["install", "--ini", "typo/fpm.ini"]).exits(1).says("does not exist");
    let for_fpm = ["install", "--debug", "--ini", "fpm.ini"];
    sandbox.howdah(&for_fpm).succeeds();
    sandbox.howdah(&["uninstall", "--ini", "fpm.ini"]).succeeds().says("Kept");
    assert!(library.exists() && read(&fpm) == "a=1\n");
    sandbox.howdah(&for_fpm).succeeds();
    sandbox.howdah(&["uninstall"]).succeeds();
    assert!(names_in(&sandbox.path("ext")).is_empty() && read(&fpm) == "a=1\n");

    write(&sandbox.path("vendor/shared.so"), "a C extension");
    let line = format!("extension={}\n", sandbox.path("vendor/shared.so").display());
    write(&sandbox.path("php.ini"), &line);
    sandbox.howdah(INSTALL).exits(1).says("not made with Howdah");
    sandbox.howdah(&["uninstall"]).succeeds().says("is not installed");
    assert_eq!(read(&sandbox.path("php.ini")), line);
}
