//! The PHP methods that a trait brings. They are written as an author would write them, for `#[php_impl]`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Ident;

use super::entry::Entry;

/// The interface and the methods that come with a trait.
pub fn brought_by(Entry { name, parameter, .. }: &Entry) -> (Option<&'static str>, Option<TokenStream>) {
    let (span, private) = (name.span(), quote!(::howdah::__private));
    let (php, receiver) = (quote!(php), quote!(self));
    let (this, value) = (quote!(this: ::howdah::__private::This<'_, Self>), quote!(#private::Value));
    let (interface, methods) = match name.to_string().as_str() {
        "Display" => {
            let call = quote_spanned!(span=> ::howdah::__private::display(#php, #receiver));
            (
                None,
                quote! {
                    #[php_method(name = "__toString")]
                    fn __howdah_to_string<'r>(&self, php: #private::Php<'r>) -> ::howdah::__private::Str<'r> {
                        #call
                    }
                },
            )
        }
        "Countable" => {
            let call = quote_spanned!(span=> ::howdah::__private::Countable::count(#receiver));
            (
                Some("Countable"),
                quote! {
                    #[php_method(name = "count", tentative)]
                    fn __howdah_count(&self) -> ::core::primitive::usize {
                        #call
                    }
                },
            )
        }
        "ArrayAccess" => {
            let offset = parameter.as_ref().map_or_else(|| quote!(offset), |name| quote!(#name));
            let [exists, get, set, unset] = ["offset_exists", "offset_get", "offset_set", "offset_unset"]
                .map(|function| {
                    let function = Ident::new(function, span);
                    quote_spanned!(span=> ::howdah::__private::#function::<Self>)
                });
            (
                Some("ArrayAccess"),
                quote! {
                    #[php_method(name = "offsetExists", tentative)]
                    fn __howdah_offset_exists(#this, #offset: &#value<'_>) -> #private::Result<::core::primitive::bool> {
                        #exists(&this, #offset)
                    }

                    #[php_method(name = "offsetGet", tentative)]
                    fn __howdah_offset_get<'r>(#this, #offset: &#value<'r>) -> #private::Result<#value<'r>> {
                        #get(&this, #offset)
                    }

                    #[php_method(name = "offsetSet", tentative)]
                    fn __howdah_offset_set(#this, #offset: &#value<'_>, value: #value<'_>) -> #private::Result<()> {
                        #set(&this, ::core::option::Option::Some(#offset), value)
                    }

                    #[php_method(name = "offsetUnset", tentative)]
                    fn __howdah_offset_unset(#this, #offset: &#value<'_>) -> #private::Result<()> {
                        #unset(&this, #offset)
                    }
                },
            )
        }
        "IteratorAggregate" | "IntoIterator" => (
            Some("IteratorAggregate"),
            quote! {
                #[php_method(name = "getIterator")]
                fn __howdah_get_iterator<'a>(this: ::howdah::__private::This<'a, Self>) -> #private::NativeIterator<'a, Self> {
                    #private::NativeIterator(this)
                }
            },
        ),
        "JsonSerializable" => {
            let call = quote_spanned!(span=> ::howdah::__private::json_serialize(#php, #receiver));
            (
                Some("JsonSerializable"),
                quote! {
                    #[php_method(name = "jsonSerialize", tentative)]
                    fn __howdah_json_serialize<'r>(&self, php: #private::Php<'r>) -> #private::Result<#value<'r>> {
                        #call
                    }
                },
            )
        }
        "Serialize" => (
            None,
            quote! {
                #[php_method(name = "__serialize")]
                fn __howdah_serialize<'a>(this: ::howdah::__private::This<'a, Self>) -> #private::Result<::howdah::__private::Array<'a>> {
                    #private::serialize(&this)
                }

                #[php_method(name = "__unserialize")]
                fn __howdah_unserialize<'a>(this: ::howdah::__private::This<'a, Self>, data: &::howdah::__private::Array<'a>) -> #private::Result<()> {
                    #private::unserialize(&this, data)
                }
            },
        ),
        _ => return (None, None),
    };
    (interface, Some(methods))
}
