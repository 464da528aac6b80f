//! `#[php_task]`. It expands to ordinary classes, so that Reflection and stubs need know nothing of tasks.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Fields, Ident, ItemStruct, parse_quote};

use crate::syntax::diagnostics::Errors;
use crate::syntax::options::Options;
use crate::syntax::{features, names};

pub fn transform(mut options: Options, item: &mut ItemStruct, errors: &mut Errors) -> TokenStream {
    let name = names::class(&mut options, &item.ident, errors);
    options.finish(errors);
    if !features::TOKIO.require(&item.ident, "`#[php_task]`", errors) {
        return TokenStream::new();
    }
    if !matches!(item.fields, Fields::Unit) || !item.generics.params.is_empty() {
        errors.at(&item.ident, format!("a task's state is its future: write `struct {};`", item.ident));
        return TokenStream::new();
    }
    item.fields = Fields::Unnamed(parse_quote!((::howdah::__private::Task)));
    item.attrs.insert(0, parse_quote!(#[::howdah::__private::php_class(name = #name, final)]));
    let (spawn, methods, exceptions) = (spawn(item), methods(&item.ident), exceptions(&item.ident, &name));
    quote!(#spawn #methods #exceptions)
}

fn spawn(ItemStruct { ident, vis, .. }: &ItemStruct) -> TokenStream {
    quote! {
        impl #ident {
            /// Starts `future` on the worker threads. It runs until it ends, is cancelled or the request ends.
            #[allow(dead_code)]
            #vis fn spawn<__HowdahOutput>(
                php: ::howdah::__private::Php<'_>,
                future: impl ::core::future::Future<Output = ::howdah::__private::Result<__HowdahOutput>>
                    + ::core::marker::Send
                    + 'static,
            ) -> ::howdah::__private::Result<Self>
            where
                __HowdahOutput: for<'r> ::howdah::__private::IntoPhp<'r> + ::core::marker::Send + 'static,
            {
                ::howdah::__private::Task::spawn(php, future).map(Self)
            }
        }
    }
}

fn methods(ident: &Ident) -> TokenStream {
    let private = quote!(::howdah::__private);
    let seconds = quote!(::core::option::Option<::core::primitive::f64>);
    quote! {
        #[#private::php_impl]
        impl #ident {
            /// Tasks come from the functions that start them.
            #[php_method(ctor, private)]
            fn __howdah_refuse() -> #private::Result<Self> {
                ::core::result::Result::Err(#private::Error::msg("A task cannot be constructed"))
            }

            /// Waits for the task, and returns its result or throws its error.
            ///
            /// After `$timeout` seconds it throws the timeout exception, and the task goes on.
            fn r#await<'r>(&self, php: #private::Php<'r>, timeout: #seconds) -> #private::Result<#private::Value<'r>> {
                self.0.wait::<Self>(php, timeout)
            }

            /// Stops the task, and returns whether it was still running.
            fn cancel(&self) -> #private::Result<::core::primitive::bool> {
                self.0.cancel()
            }

            /// Whether `await()` would return or throw at once. It also runs the callbacks that are due.
            fn is_done(&self, php: #private::Php<'_>) -> #private::Result<::core::primitive::bool> {
                self.0.is_done(php)
            }

            /// A stream for `stream_select()`. When it is readable, ask `isDone()`.
            fn stream(&self, php: #private::Php<'_>) -> #private::Result<#private::Stream> {
                self.0.stream(php)
            }

            /// Waits until one of the tasks is done, and returns its key.
            ///
            /// After `$timeout` seconds it throws the timeout exception, and the tasks go on.
            fn any<'a, 'r>(
                php: #private::Php<'r>,
                tasks: &'a #private::Array<'r>,
                timeout: #seconds,
            ) -> #private::Result<#private::Key<'a>> {
                #private::Task::any::<Self>(php, tasks, timeout)
            }
        }
    }
}

fn exceptions(ident: &Ident, name: &str) -> TokenStream {
    let (timeout, cancelled) = (format!("{name}TimeoutException"), format!("{name}CancelledException"));
    let private = quote!(::howdah::__private);
    quote! {
        const _: () = {
            /// A wait for a task has run out of time.
            #[#private::php_class(name = #timeout, extends = #private::RuntimeException, final)]
            struct __HowdahTimeout;

            /// A task was awaited after it had been cancelled.
            #[#private::php_class(name = #cancelled, extends = #private::RuntimeException, final)]
            struct __HowdahCancelled;

            impl #private::TaskClass for #ident {
                const TIMEOUT: #private::ClassRef = <__HowdahTimeout as #private::Named>::CLASS;
                const CANCELLED: #private::ClassRef = <__HowdahCancelled as #private::Named>::CLASS;

                fn task(&self) -> &#private::Task {
                    &self.0
                }
            }
        };
    }
}
