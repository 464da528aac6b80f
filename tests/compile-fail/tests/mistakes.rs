//! Each file under `cases` must fail to compile, with the errors in the `.stderr` file beside it.
//!
//! `TRYBUILD=overwrite` rewrites those files. `-- trybuild=TEXT` runs only the cases with TEXT in their path.

#[test]
fn mistakes_are_compile_errors() {
    trybuild::TestCases::new().compile_fail("tests/cases/*/*.rs");
}
