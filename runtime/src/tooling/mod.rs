//! What `cargo howdah` and `cargo test` need from an extension. None of it is in an ordinary build.
//!
//! `cargo howdah` compiles the crate once more, with `--cfg howdah_stubs` or `--cfg howdah_tests`, and calls
//! the functions that those add. What they use is `#[inline]`, so that no other build spends time on it.

mod describe;
mod phpstan;
mod tests;

use std::io::{self, Write};
use std::{process, thread};

pub use self::describe::describe;
pub use self::tests::{TESTS, Test, TestResult, list_tests, run_test};

/// Lets a program link the extension with no PHP around it.
///
/// Unit tests need nothing: `#[php_module]` does this for them. In a crate that is also an `rlib`, write it
/// once in each file under `tests/` and in each doc test. Calling the engine then ends the program with a
/// message; test such code with [`#[php_test]`](crate::php_test).
///
/// ```
/// howdah::without_php!();
///
/// assert_eq!(howdah::Error::msg("no engine needed").to_string(), "no engine needed");
/// ```
#[macro_export]
macro_rules! without_php {
    () => {
        mod __howdah_without_php {
            $crate::__private::tooling::stand_ins!($crate::__private::tooling::engine_is_absent);
        }
    };
}

/// What `#[php_module]` and `#[php_zend_extension]` add for the tools. A crate has either or both, so each
/// gives a namespace of its own.
#[doc(hidden)]
#[macro_export]
macro_rules! __tooling {
    ($namespace:literal) => {
        #[allow(unexpected_cfgs)]
        mod __howdah_tooling {
            #[cfg(all(test, not(howdah_tests)))]
            $crate::without_php!();

            #[cfg(howdah_stubs)]
            #[$crate::php_function(namespace = $namespace)]
            fn describe() -> ::std::vec::Vec<::std::vec::Vec<::std::string::String>> {
                $crate::__private::tooling::describe()
            }

            #[cfg(howdah_tests)]
            #[$crate::php_function(namespace = $namespace)]
            fn list_tests() -> ::std::string::String {
                $crate::__private::tooling::list_tests()
            }

            #[cfg(howdah_tests)]
            #[$crate::php_function(namespace = $namespace)]
            fn run_test(php: $crate::Php<'_>, name: &str) -> $crate::Result<()> {
                $crate::__private::tooling::run_test(php, name)
            }
        }
    };
}

/// Where every engine function leads in a program that has no engine.
#[inline]
pub extern "C" fn engine_is_absent() -> ! {
    // The test harness would keep what `eprintln!` prints, and lose it.
    let _ = writeln!(
        io::stderr(),
        "\n`{}` called the PHP engine, which is not there: use `#[php_test]` and run `cargo howdah test`",
        thread::current().name().unwrap_or("a thread"),
    );
    process::exit(101)
}
