//! As in `compile-fail`, which has these features off.

#[test]
fn mistakes_are_compile_errors() {
    trybuild::TestCases::new().compile_fail("tests/cases/*.rs");
}
