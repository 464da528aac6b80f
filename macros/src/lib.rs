//! The attribute macros of Howdah. Use them through the `howdah` crate.
//!
//! Each kind of item has a file in `items`. It parses the item into a plain description, collecting every
//! error, and then expands that description, which cannot fail. The expansion is constants and thin shims.

mod items;
mod syntax;

use proc_macro::TokenStream;

use syntax::diagnostics::{misplaced, run};

/// Makes the crate a PHP extension. Put it on one unit struct, anywhere in the crate.
///
/// Options: `name = "…"` and `version = "…"`, which default to the crate's. `requires`, `optional` and
/// `conflicts` name other modules, as in `requires = "json"` or `optional = ["session", "pdo"]`.
#[proc_macro_attribute]
pub fn php_module(options: TokenStream, item: TokenStream) -> TokenStream {
    run(
        "php_module",
        "a unit struct: write `struct Module;`, with no list of items",
        options,
        item,
        items::module::transform,
    )
}

/// Installs the functions in an `impl` of `Lifecycle`, `Observer` or `CompileHook`.
#[proc_macro_attribute]
pub fn php_hooks(options: TokenStream, item: TokenStream) -> TokenStream {
    run("php_hooks", "an `impl` of a trait of hooks", options, item, items::hooks::transform)
}

/// Makes the crate a Zend extension, with the functions in an `impl` of `ZendExtension`.
///
/// Options: `name`, `version`, `author`, `url` and `copyright`. They default to the crate's name, version,
/// authors, homepage and licence.
#[proc_macro_attribute]
pub fn php_zend_extension(options: TokenStream, item: TokenStream) -> TokenStream {
    run("php_zend_extension", "an `impl` of `ZendExtension`", options, item, items::hooks::zend_extension)
}

/// Makes each field of a struct an INI setting, and adds `get(php)`, which gives the values in force.
///
/// Option: `prefix = "…"`, which defaults to the crate's name. A field takes `#[php(…)]` with `name = "…"`,
/// `default = …`, `system` or `perdir`, `range = …`, and `validate = function`.
#[proc_macro_attribute]
pub fn php_ini(options: TokenStream, item: TokenStream) -> TokenStream {
    run("php_ini", "a struct", options, item, items::ini::transform)
}

/// Lets an enum without data be an INI setting. A variant is spelled in snake case, or as `#[php(name = "…")]` says.
#[proc_macro_derive(IniValue, attributes(php))]
pub fn derive_ini_value(item: TokenStream) -> TokenStream {
    syntax::diagnostics::run_derive(item, items::ini::derive_value)
}

/// Exports a function. Its Rust signature is its PHP signature.
///
/// Options: `name = "…"`, `namespace = "…"`, and `untyped`, which declares no return type. Rust's
/// `#[deprecated]` deprecates it in PHP too. A parameter takes `#[php(…)]` with `name = "…"`, `default = …`,
/// `required`, `untyped` or `sensitive`.
///
/// `pure` says that the result depends on the arguments alone, so opcache may compute it once, at compile time.
#[proc_macro_attribute]
pub fn php_function(options: TokenStream, item: TokenStream) -> TokenStream {
    run("php_function", "a free function", options, item, items::function::transform)
}

/// Exports a constant.
///
/// Options: `name = "…"` and `namespace = "…"`. On a class constant, which is exported anyway:
/// `name = "…"`, `public`, `protected`, `private`, `final`, `typed` and `attributes = […]`.
#[proc_macro_attribute]
pub fn php_const(options: TokenStream, item: TokenStream) -> TokenStream {
    run("php_const", "a `const`", options, item, items::constant::transform)
}

/// Exports a struct as a class. Fields with `#[php_prop]` are properties; the rest are private Rust state.
///
/// If it extends an exception and implements `std::error::Error`, `?` throws it, with the code that
/// `code = 7` or `code = self.field` gives.
///
/// Options: `name = "…"`, `namespace = "…"`, `extends = Parent`, `implements = Interface` or
/// `implements = [A, B]`, `final`, `abstract` and `readonly`. A built-in parent or interface is named in quotes.
/// `traits(Clone, PartialEq, Add, …)` makes those Rust traits the behaviour of its objects.
/// `attributes = […]` applies PHP attributes, and
/// `attribute_for(…)`, with or without `repeatable`, makes the class one.
#[proc_macro_attribute]
pub fn php_class(options: TokenStream, item: TokenStream) -> TokenStream {
    run("php_class", "a struct; an enum takes `#[php_enum]`", options, item, items::class::transform)
}

/// Exports an enum whose variants hold no data.
///
/// It is backed by `int` if a variant has a discriminant, by `string` if one has `#[php(value = "…")]`, and
/// otherwise pure. The options `int`, `string` and `pure` say so outright.
///
/// Other options: `name = "…"`, `namespace = "…"`, `implements = …` and `attributes = […]`. A variant takes
/// `#[php(…)]` with `name = "…"`, `value = "…"` and `attributes = […]`.
#[proc_macro_attribute]
pub fn php_enum(options: TokenStream, item: TokenStream) -> TokenStream {
    run("php_enum", "an enum", options, item, items::enums::transform)
}

/// Exports every method and constant of an `impl` block of a `#[php_class]` or a `#[php_enum]`.
#[proc_macro_attribute]
pub fn php_impl(options: TokenStream, item: TokenStream) -> TokenStream {
    run("php_impl", "an `impl` block", options, item, items::members::transform)
}

/// Exports a trait as an interface.
///
/// Options: `name = "…"`, `namespace = "…"`, and `extends = Interface` or `extends = [A, B]`.
///
/// A parameter of type `&dyn Trait` or `Proxy<'_, dyn Trait>` takes any object that has the interface. A trait
/// with constants cannot be `dyn`: `proxy = Name` declares a second trait, with its instance methods, that can.
#[proc_macro_attribute]
pub fn php_interface(options: TokenStream, item: TokenStream) -> TokenStream {
    run("php_interface", "a trait", options, item, items::interface::transform)
}

/// Declares a typed binding to a function, class or interface that PHP has or can autoload.
///
/// It goes on a function with no body, on a trait, on `struct Name<'r>;`, and on that struct's `impl` block, where
/// each function with no body is bound. What has no `&self` takes a `Php` parameter.
///
/// Options: `name = "…"` and `namespace = "…"`. A member takes `#[php_method]`, `#[php_prop]` or `#[php_const]`,
/// each with `name = "…"`, and the first also with `ctor`.
#[proc_macro_attribute]
pub fn php_extern(options: TokenStream, item: TokenStream) -> TokenStream {
    run("php_extern", items::binding::PLACES, options, item, items::binding::transform)
}

/// Declares a test that runs inside PHP, through `cargo howdah test`.
///
/// The function takes `php: Php<'_>` or nothing, and returns nothing or a `Result`. `#[ignore]` and
/// `#[should_panic]` work as they do with `#[test]`. It is compiled only under `cfg(test)`.
#[proc_macro_attribute]
pub fn php_test(options: TokenStream, item: TokenStream) -> TokenStream {
    run("php_test", "a free function", options, item, items::test::transform)
}

/// Gives options to a method in a `#[php_impl]` block or a `#[php_interface]`.
///
/// Options: `ctor`, `abstract`, `name = "…"`, `public`, `protected`, `private` and `final`.
/// `tentative` makes the return type tentative, and `untyped` declares none.
/// A method with no receiver is static. `getter` and `setter` make it half of a virtual property instead.
#[proc_macro_attribute]
pub fn php_method(_options: TokenStream, item: TokenStream) -> TokenStream {
    misplaced(
        "`#[php_method]` works only on a method of a block that has `#[php_impl]`: add that to the `impl`",
        item,
    )
}

/// Makes a `Prop<T>` field of a `#[php_class]` a property.
///
/// Options: `name = "…"`, `default = …`, `public`, `protected`, `private`, `protected(set)`,
/// `private(set)`, `static`, `readonly`, `final` and `attributes = […]`.
///
/// With `virtual`, the field is plain Rust state that PHP reads and writes as a property.
#[proc_macro_attribute]
pub fn php_prop(_options: TokenStream, item: TokenStream) -> TokenStream {
    misplaced("`#[php_prop]` works only on a field of a struct that has `#[php_class]`", item)
}

/// Says which exception each variant of an error enum is, for `?` and wherever it is another error's source.
///
/// The type implements `std::error::Error`, through thiserror or by hand, and its `Display` is the message.
/// `#[php(class = Class, code = 7)]` goes on the type and on variants. On a field, `#[php(prop)]` copies it to
/// the property of that name, or of `name = "…"`, and `#[php(code)]` makes it the code. A variant with
/// `#[error(transparent)]` and no options is thrown as the error inside it would be.
#[proc_macro_derive(Throws, attributes(php))]
pub fn derive_throws(item: TokenStream) -> TokenStream {
    syntax::diagnostics::run_derive(item, items::throws::derive)
}

/// Lets a struct or an enum be a parameter.
///
/// A struct is an array with a key for each field, a tuple struct is a list, and a newtype is its field.
/// An enum is the union of its variants. This also implements `Trace`.
///
/// `#[php(…)]` on the type takes `rename_all = "…"`, `deny_unknown_keys` and `no_trace`. On a field it takes
/// `name = "…"`, `default`, `default = …` and `skip`. A unit variant needs `value = …`.
#[proc_macro_derive(FromPhp, attributes(php))]
pub fn derive_from_php(item: TokenStream) -> TokenStream {
    syntax::diagnostics::run_derive(item, items::convert::from_php)
}

/// Lets a struct or an enum be a result. It has the shapes and the options of `#[derive(FromPhp)]`.
#[proc_macro_derive(IntoPhp, attributes(php))]
pub fn derive_into_php(item: TokenStream) -> TokenStream {
    syntax::diagnostics::run_derive(item, items::convert::into_php)
}

/// Shows the cycle collector the held PHP values in a struct or an enum that is part of a class's state.
///
/// Fields whose types have no `Trace` are passed over. `#[derive(FromPhp)]` includes this derive.
#[proc_macro_derive(Trace)]
pub fn derive_trace(item: TokenStream) -> TokenStream {
    items::trace::derive(&syn::parse_macro_input!(item)).into()
}

/// Registers a struct that implements `howdah::stream::Wrapper`. Needs the `streams` feature.
///
/// Option: `name = "…"`, the scheme, which is required.
#[proc_macro_attribute]
pub fn php_wrapper(options: TokenStream, item: TokenStream) -> TokenStream {
    run("php_wrapper", "a struct", options, item, items::stream::wrapper)
}

/// Registers a struct that implements `howdah::stream::Filter`. Needs the `streams` feature.
///
/// Option: `name = "…"`, which is required. One that ends in `.*` stands for every name that starts so.
#[proc_macro_attribute]
pub fn php_filter(options: TokenStream, item: TokenStream) -> TokenStream {
    run("php_filter", "a struct", options, item, items::stream::filter)
}

/// Makes a unit struct the extension's class for tasks. Needs the `tokio` feature.
///
/// Rust gets `spawn(php, future)`. PHP gets `await()`, `cancel()`, `isDone()`, `stream()` and `any()`, and two
/// exception classes: the class's name followed by `TimeoutException` and by `CancelledException`.
///
/// Options: `name = "…"` and `namespace = "…"`.
#[proc_macro_attribute]
pub fn php_task(options: TokenStream, item: TokenStream) -> TokenStream {
    run("php_task", "a unit struct", options, item, items::task::transform)
}
