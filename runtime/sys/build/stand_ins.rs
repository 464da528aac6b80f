//! Writes the macro that stands in for the engine in a test program, where no PHP provides its symbols.

use std::env;
use std::ffi::{CString, c_char, c_void};

/// More than any of the engine's variables takes.
const VARIABLE_BYTES: usize = 1 << 14;

/// The source of `stand_ins!(trap)`. It defines each function in `bindings` as a jump to `trap`, and each
/// variable as zeros. A program may expand it more than once.
///
/// The shim's functions are among them, so the shim is not linked, and what only it calls needs no stand-in.
pub fn source(bindings: &str) -> String {
    let target = |key: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    let is_apple = target("VENDOR") == "apple";
    let label = |name: &str| match is_apple {
        true => format!(".globl _{name}\n.weak_definition _{name}\n_{name}:\n"),
        false => format!(".weak {name}\n{name}:\n"),
    };
    let jump = match target("ARCH").as_str() {
        "x86_64" => "jmp",
        "riscv64" => "tail",
        "s390x" => "jg",
        _ => "b",
    };

    let (mut functions, mut variables) = (String::new(), String::new());
    for block in bindings.split("unsafe extern \"C\" {").skip(1) {
        let mut words = block.split_whitespace().skip_while(|word| *word != "pub").skip(1);
        let labels = if words.next() == Some("fn") { &mut functions } else { &mut variables };
        if let Some(name) = words.find(|word| *word != "mut").filter(|name| !is_in_libc(name)) {
            labels.push_str(&label(name));
        }
    }
    let code = format!(
        ".ifndef howdah_stand_ins\n.data\n.balign 16\nhowdah_stand_ins:\n{variables}.zero {VARIABLE_BYTES}\n\
         .text\n.balign 16\n{functions}{jump} {{}}\n.endif"
    );
    format!(
        "#[doc(hidden)] #[macro_export]
        macro_rules! stand_ins {{ ($trap:path) => {{ ::core::arch::global_asm!({code:?}, sym $trap); }}; }}"
    )
}

/// PHP's headers declare a few of the C library's symbols again, such as `environ`.
fn is_in_libc(name: &str) -> bool {
    unsafe extern "C" {
        fn dlopen(file: *const c_char, mode: i32) -> *mut c_void;
        fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
    }
    const RTLD_LAZY: i32 = 1;
    // SAFETY: no file stands for this program, and the name ends in a NUL.
    CString::new(name)
        .is_ok_and(|name| unsafe { !dlsym(dlopen(std::ptr::null(), RTLD_LAZY), name.as_ptr()).is_null() })
}
