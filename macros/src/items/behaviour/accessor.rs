//! Virtual properties: `#[php_prop(virtual)]` on a field, and `#[php_method(getter)]` or `setter` on a method.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Attribute, Field, Ident, ImplItemFn, Meta};

use crate::syntax::diagnostics::Errors;
use crate::syntax::options::Options;
use crate::syntax::signature::{Receiver, Signature};
use crate::syntax::types::without_self;
use crate::syntax::{names, output};

/// One half of a virtual property.
pub struct Accessor {
    name: String,
    /// The field or the method.
    ident: Ident,
    attributes: Vec<Attribute>,
    flags: TokenStream,
    ty: TokenStream,
    is_setter: bool,
    /// An expression over `__howdah_this` and `__howdah_php`, or for a setter `__howdah_value` and `__howdah_scope`.
    body: TokenStream,
}

impl Accessor {
    /// The getter and the setter of a field whose options had `virtual`.
    pub fn of_field(
        mut options: Options,
        field: &Field,
        class: &TokenStream,
        in_readonly_class: bool,
        errors: &mut Errors,
    ) -> Vec<Self> {
        let Some(ident) = field.ident.clone() else {
            errors.at(&field.ty, "a property needs a name: give the struct named fields");
            return Vec::new();
        };
        let name = names::member(&mut options, names::camel_case(&names::verbatim(&ident)), errors);
        let (flags, _) = options.visibility(errors);
        let is_readonly = options.flag("readonly", errors).is_some() || in_readonly_class;
        for (key, advice) in
            [("default", "the constructor gives the field its value"), ("static", "use a `Prop`")]
        {
            if let Some(option) = options.mentions(key) {
                errors.at(option, format!("a virtual property cannot have `{key}`: {advice}"));
            }
        }
        options.finish(errors);

        let ty = without_self(field.ty.to_token_stream(), Some(class));
        let glue = quote_spanned!(ty.span()=> ::howdah::__private::PlainField::<#ty>);
        let half = |is_setter, ty, body| {
            let (name, ident, attributes, flags) =
                (name.clone(), ident.clone(), field.attrs.clone(), flags.clone());
            Self { name, ident, attributes, flags, ty, is_setter, body }
        };
        let php_type = quote_spanned!(ty.span()=> <#ty as ::howdah::__private::IntoPhp>::TYPE);
        let (get, set) = (quote_spanned!(ty.span()=> #glue::get), quote_spanned!(ty.span()=> #glue::set));
        let getter = half(false, php_type.clone(), quote!(#get(&__howdah_this.#ident, __howdah_php)));
        let setter = half(
            true,
            php_type,
            quote!(unsafe { #set(__howdah_this, __howdah_value, |__howdah_state| &mut __howdah_state.#ident) }),
        );
        [getter].into_iter().chain((!is_readonly).then_some(setter)).collect()
    }

    /// Whether a method has `getter` or `setter` among its options.
    pub fn is_marked(method: &ImplItemFn) -> bool {
        method.attrs.iter().any(|attribute| {
            let Meta::List(list) = &attribute.meta else { return false };
            let is_mark =
                |tree| matches!(tree, TokenTree::Ident(option) if option == "getter" || option == "setter");
            list.path.segments.last().is_some_and(|last| last.ident == "php_method")
                && list.tokens.clone().into_iter().any(is_mark)
        })
    }

    /// Parses such a method of `class`, which is reached through `path`.
    pub fn of_method(
        method: &mut ImplItemFn,
        class: &TokenStream,
        path: &TokenStream,
        errors: &mut Errors,
    ) -> Option<Self> {
        let ident = method.sig.ident.clone();
        let mut options = Options::take_or_none("php_method", &mut method.attrs, errors);
        let (getter, setter) = (options.flag("getter", errors), options.flag("setter", errors));
        let usual = names::verbatim(&ident);
        let usual = usual.strip_prefix(if setter.is_some() { "set_" } else { "get_" }).unwrap_or(&usual);
        let name = names::member(&mut options, names::camel_case(usual), errors);
        let (flags, _) = options.visibility(errors);
        options.finish(errors);
        let signature = Signature::parse(&mut method.sig, Some(class), errors)?;
        if let (Some(_), Some(setter)) = (&getter, &setter) {
            errors.at(setter, "a method is a getter or a setter: write one of each");
            return None;
        }

        let (function, span) = (quote!(#path::#ident), signature.output_span);
        let settled = |call: TokenStream| {
            let call = if signature.output.is_some() {
                call
            } else {
                quote_spanned!(span=> ::howdah::__private::Opaque::<_, ::howdah::__private::Shared>::reveal(#call))
            };
            quote_spanned!(span=> ::howdah::__private::Returned(#call).settle())
        };
        let token = |param: &crate::syntax::signature::Param| Ident::new("__howdah_php", param.ty.span());
        let (ty, body) = match (setter.is_some(), signature.receiver, &signature.params[..]) {
            (false, Some(Receiver::Shared), params @ ([] | [_])) => {
                let (tokens, blanks) =
                    (params.iter().map(token), params.iter().map(|_| quote!(::howdah::__private::never())));
                let typed = settled(quote!(#function(::howdah::__private::never(), #(#blanks)*)));
                let result = settled(quote!(#function(__howdah_this, #(#tokens)*)));
                let convert = quote_spanned!(span=> ::howdah::__private::IntoPhp::into_php);
                (
                    quote_spanned!(span=> ::howdah::__private::result_type(&|| #typed)),
                    quote!(#convert(#result, __howdah_php)),
                )
            }
            (true, Some(receiver @ (Receiver::Shared | Receiver::Exclusive)), [params @ .., value])
                if params.len() <= 1 =>
            {
                let (ty, tokens) = (&value.ty, params.iter().map(token));
                let convert = quote_spanned!(ty.span()=> <#ty as ::howdah::__private::FromPhp>);
                let state = match receiver {
                    Receiver::Shared => quote!(&*__howdah_this.borrow()?),
                    _ => quote!(&mut *__howdah_this.borrow_mut()?),
                };
                let result = settled(quote!(#function(#state, #(#tokens,)* __howdah_value)));
                let finish = quote_spanned!(span=> ::howdah::__private::SetterResult::into_result);
                let body = quote! {{
                    let __howdah_php = __howdah_scope.php();
                    let __howdah_value = #convert::from_php(__howdah_value, __howdah_scope)?;
                    let __howdah_result = #finish(#result);
                    __howdah_result
                }};
                (quote!(#convert::TYPE), body)
            }
            (false, ..) => {
                errors.at(&method.sig, "a getter takes `&self`, and a `Php` if it needs one");
                return None;
            }
            (true, ..) => {
                errors.at(
                    &method.sig,
                    "a setter takes `&mut self` or `&self`, a `Php` if it needs one, and the value",
                );
                return None;
            }
        };
        Some(Self {
            name,
            ident,
            attributes: method.attrs.clone(),
            flags,
            ty,
            is_setter: setter.is_some(),
            body,
        })
    }

    /// Registers the accessors of `class`, and reports those that clash.
    pub fn register(accessors: &[Self], class: &TokenStream, errors: &mut Errors) -> Option<TokenStream> {
        for is_setter in [false, true] {
            let halves = accessors
                .iter()
                .filter(|half| half.is_setter == is_setter && output::cfgs(&half.attributes).is_empty());
            names::ensure_distinct(
                halves.map(|half| (half.name.as_str(), &half.ident)),
                str::to_owned,
                errors,
            );
        }
        let defs = accessors.iter().map(|accessor| accessor.expand(class));
        let def = quote! {
            ::howdah::__private::AccessorsDef::new(<#class as ::howdah::__private::Named>::CLASS, const { &[#(#defs),*] })
        };
        (!accessors.is_empty()).then(|| output::register("Accessors", def))
    }

    /// The author's expressions stay outside the `unsafe` blocks.
    fn expand(&self, class: &TokenStream) -> TokenStream {
        let Self { name, flags, ty, body, .. } = self;
        let (cfgs, doc, private) =
            (output::cfgs(&self.attributes), output::doc(&self.attributes), quote!(::howdah::__private));
        let (signature, run, access) = if self.is_setter {
            let signature = quote! {
                <'a, 'r>(__howdah_this: &'a #private::Instance<'r, #class>, __howdah_value: &'a #private::Value<'r>, __howdah_scope: &'a #private::Scope<'r>)
                    -> #private::Result<()>
            };
            (
                signature,
                quote!(run_setter::<#class>((__howdah_object, __howdah_slot), &__HOWDAH_TYPE, #name, __howdah_body)),
                quote!(Set),
            )
        } else {
            let signature = quote!(<'r>(__howdah_this: &#class, __howdah_php: #private::Php<'r>) -> #private::Result<#private::Value<'r>>);
            (
                signature,
                quote!(run_getter::<#class>((__howdah_object, __howdah_slot), &__HOWDAH_TYPE, #name, __howdah_body)),
                quote!(Get),
            )
        };
        quote! {
            #cfgs {
                #[allow(unused_imports)]
                use #private::{ClonedField as _, Settled as _};
                const __HOWDAH_TYPE: #private::Type = #ty;

                #[inline(always)]
                #[allow(deprecated, clippy::let_and_return)]
                fn __howdah_body #signature {
                    #body
                }

                unsafe extern "C" fn __howdah_access(__howdah_object: *mut #private::zend_object, __howdah_slot: *mut #private::zval) -> *mut #private::zval {
                    unsafe { #private::#run }
                }

                let (__howdah_name, __howdah_doc) = (#private::literal!(#name), #doc);
                unsafe { #private::AccessorDef::new::<#class>(__howdah_name, __howdah_doc, #flags, __HOWDAH_TYPE, #private::Access::#access(__howdah_access)) }
            }
        }
    }
}
