//! Generates the bindings and compiles the shim for the PHP that is installed.

mod php;
mod stand_ins;

use std::path::PathBuf;
use std::{env, fs};

use php::Php;

/// What `howdah` uses, on any version of PHP. The types that these mention come with them.
const NAMES: &str = include_str!("names.txt");

/// The enums that nothing in [`NAMES`] mentions, but whose constants are used.
const ENUMS: &str = "_zend_ast_kind|zendtokentype|YYCONDTYPE";

fn main() {
    if let Err(message) = build() {
        println!("cargo::error={}", message.replace('\n', " "));
    }
}

fn build() -> Result<(), String> {
    println!("cargo::rerun-if-changed=c");
    if env::var("CARGO_CFG_TARGET_POINTER_WIDTH").as_deref() != Ok("64") {
        return Err("Howdah supports 64-bit targets only".into());
    }
    println!("cargo::rerun-if-env-changed=DOCS_RS");
    let php = match Php::probe() {
        Err(cause) if env::var_os("DOCS_RS").is_some() => {
            // A crate that depends on Howdah will now fail to compile, and Cargo then shows this.
            println!(
                "cargo::warning=only Howdah's own docs can be built, since {}",
                cause.replace('\n', " ")
            );
            report(php::NEWEST, false, false);
            return save(&placeholders());
        }
        php => php?,
    };
    generate_bindings(&php)?;
    compile_shim(&php)?;
    report(php.version_id, php.zts, php.debug);
    Ok(())
}

/// Tells the build script of `howdah` about the PHP.
fn report(version_id: u32, zts: bool, debug: bool) {
    println!("cargo::metadata=version_id={version_id}");
    println!("cargo::metadata=zts={zts}");
    println!("cargo::metadata=debug={debug}");
}

/// Each name as a type and as a value. That is enough for rustdoc, which does not check the bodies of functions.
fn placeholders() -> String {
    // Some are the discriminants of enums, so they differ.
    let declare = |(index, name)| {
        format!("#[derive(Clone, Copy)] pub struct {name} {{}} pub const {name}: u32 = {index};\n")
    };
    NAMES.split_whitespace().enumerate().map(declare).chain([stand_ins::source("")]).collect()
}

fn save(source: &str) -> Result<(), String> {
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    fs::write(out_dir.join("bindings.rs"), source)
        .map_err(|error| format!("cannot save the bindings: {error}"))
}

fn generate_bindings(php: &Php) -> Result<(), String> {
    // bindgen would panic with a page of text.
    clang_sys::load().map_err(|_| {
        "libclang was not found: install it (apt install libclang-dev, dnf install clang-devel, \
         apk add clang-dev or xcode-select --install), or set LIBCLANG_PATH to its folder"
    })?;

    let bindings = bindgen::builder()
        .header("c/howdah.h")
        .clang_args(php.includes().map(|folder| format!("-I{}", folder.display())))
        .clang_arg("-D_GNU_SOURCE")
        // Cargo builds bindgen unoptimised, and it takes twice as long over all that the headers declare.
        .allowlist_item(NAMES.split_whitespace().collect::<Vec<_>>().join("|"))
        .allowlist_type(ENUMS)
        .record_matches(false)
        // 8.5 may give opcode handlers a calling convention that bindgen does not know.
        .opaque_type("zend_vm_opcode_handler_t|zend_vm_opcode_handler_func_t")
        // Both a macro and an enumerator.
        .blocklist_var("SAPI_HEADER_ADD")
        .prepend_enum_name(false)
        .generate_cstr(true)
        .generate_comments(false)
        .derive_debug(false)
        .layout_tests(false)
        .formatter(bindgen::Formatter::None)
        .generate()
        .map_err(|error| {
            format!("libclang cannot read the headers in {}: {error}", php.include_dir.display())
        })?;

    // A line for each item is enough to search the file, and takes no rustfmt.
    let bindings = bindings.to_string().replace(" pub ", "\npub ");
    save(&format!("{bindings}\n{}", stand_ins::source(&bindings)))
}

fn compile_shim(php: &Php) -> Result<(), String> {
    cc::Build::new()
        .file("c/howdah.c")
        .includes(php.includes())
        .define("_GNU_SOURCE", None)
        .opt_level(2)
        .flag("-fvisibility=hidden")
        .flag("-fno-plt")
        .warnings(false)
        .try_compile("howdah_shim")
        .map_err(|error| format!("cannot compile the C shim; is a C compiler installed? {error}"))
}
