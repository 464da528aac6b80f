//! Turns what `howdah-sys` found out about PHP into `cfg` flags.

use std::env;

fn main() {
    let fact = |name: &str| env::var(format!("DEP_HOWDAH_PHP_{name}")).expect("howdah-sys reports it");
    let version_id: u32 = fact("VERSION_ID").parse().expect("it is a number");

    // `php83` means 8.3 or later.
    let versions = (2..=5).map(|minor| (format!("php8{minor}"), version_id >= 80000 + minor * 100));
    let options =
        ["zts", "debug"].map(|option| (format!("php_{option}"), fact(&option.to_uppercase()) == "true"));
    for (flag, is_set) in versions.chain(options) {
        println!("cargo::rustc-check-cfg=cfg({flag})");
        if is_set {
            println!("cargo::rustc-cfg={flag}");
        }
    }
    println!("cargo::rerun-if-changed=build.rs");
}
