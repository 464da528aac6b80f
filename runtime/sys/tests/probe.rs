//! The build script's search for PHP, against mock installations.

#![cfg(unix)]

#[path = "../build/php.rs"]
#[allow(dead_code)]
mod php;

use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Writes a `php-config`, and headers if there is a `config`.
fn mock(name: &str, version_id: u32, config: Option<&str>) -> PathBuf {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("mock php").join(name);
    fs::create_dir_all(root.join("main")).unwrap();
    if let Some(config) = config {
        fs::write(root.join("main/php_config.h"), config).unwrap();
        fs::write(root.join("main/php_version.h"), "").unwrap();
    }
    let program = root.join("php-config");
    let answers =
        format!("--include-dir) echo '{}';; --vernum) echo {version_id};; *) echo {name};;", root.display());
    fs::write(&program, format!("#!/bin/sh\ncase $1 in {answers} esac\n")).unwrap();
    fs::set_permissions(&program, fs::Permissions::from_mode(0o755)).unwrap();
    program
}

fn probe(program: &Path) -> Result<php::Php, String> {
    // SAFETY: only one test in this file uses the environment.
    unsafe { env::set_var("PHP_CONFIG", program) };
    php::Php::probe()
}

#[test]
fn a_usable_php_is_described_and_any_other_gets_advice() {
    let threaded = probe(&mock("8.4.1", 80401, Some("#define ZTS 1\r\n#define ZEND_DEBUG 0\r\n"))).unwrap();
    assert_eq!((threaded.version_id, threaded.zts, threaded.debug), (80401, true, false));
    let newer = probe(&mock("9.0.0", 90000, Some("/* #undef ZTS */\n#define ZEND_DEBUG 1\n"))).unwrap();
    assert_eq!((newer.version_id, newer.zts, newer.debug), (90000, false, true));

    let refusals = [
        (PathBuf::from("/nowhere/php-config"), "/nowhere/php-config was not found"),
        (mock("8.0.30", 80030, Some("")), "PHP 8.0.30, which is too old"),
        (mock("8.3.0", 80300, None), "cannot read the PHP header"),
    ];
    for (program, cause) in refusals {
        let message = probe(&program).err().expect("it is refused");
        assert!(message.contains(cause) && message.contains("apt install php-dev"), "{message}");
    }
}

#[test]
fn each_link_to_php_config_is_watched_but_not_the_systems_programs() {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).canonicalize().unwrap().join("links");
    fs::remove_dir_all(&root).ok();
    let [bin, alternatives] = ["bin", "alternatives"].map(|name| root.join(name));
    [&bin, &alternatives].iter().for_each(|folder| fs::create_dir_all(folder).unwrap());
    symlink("../alternatives/php-config", bin.join("php-config")).unwrap();
    // A link on many systems.
    symlink("/usr/bin/sh", alternatives.join("php-config")).unwrap();
    assert_eq!(php::folders_of_links(&bin.join("php-config")), [bin, alternatives]);
}
