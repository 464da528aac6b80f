//! A field with `#[php_prop]`.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Attribute, Field, Ident, Visibility};

use crate::syntax::default::DefaultValue;
use crate::syntax::diagnostics::Errors;
use crate::syntax::options::{Options, flag_bits};
use crate::syntax::types::without_self;
use crate::syntax::{names, output};

/// A property that the engine stores.
pub struct Prop {
    /// The name that PHP sees.
    pub name: String,
    /// The field's name.
    pub ident: Ident,
    /// Its `#[cfg]` attributes.
    pub cfgs: TokenStream,
    /// Whether it is static, and so leaves the struct.
    pub is_static: bool,
    /// The name of the static that holds its `PropDef`.
    pub def: Ident,
    /// The `T` of its `Prop<T>`.
    value_type: TokenStream,
    flags: TokenStream,
    default: Option<DefaultValue>,
    attributes: Vec<Attribute>,
    visibility: Visibility,
}

impl Prop {
    /// Parses field number `index` of `class`, which has these options.
    pub fn parse(
        mut options: Options,
        field: &Field,
        index: usize,
        class: &TokenStream,
        errors: &mut Errors,
    ) -> Option<Self> {
        let Some(ident) = field.ident.clone() else {
            errors.at(&field.ty, "a property needs a name: give the struct named fields");
            return None;
        };
        let name = names::member(&mut options, names::camel_case(&names::verbatim(&ident)), errors);
        let (mut flags, _) = options.visibility(errors);
        let is_static = options.flag("static", errors).is_some();
        let default = options.expr("default", errors).map(|expr| DefaultValue::new(expr, Some(class)));
        options.finish(errors);
        flags.extend(is_static.then(|| [quote!(|), flag_bits("static")]).into_iter().flatten());

        let ty = without_self(field.ty.to_token_stream(), Some(class));
        Some(Self {
            name,
            ident,
            cfgs: output::cfgs(&field.attrs),
            is_static,
            def: format_ident!("__HOWDAH_PROP_{index}"),
            value_type: quote_spanned!(ty.span()=> <#ty as ::howdah::__private::PropField>::Value),
            flags,
            default,
            attributes: field.attrs.clone(),
            visibility: field.vis.clone(),
        })
    }

    /// The static with the `PropDef`.
    pub fn expand(&self) -> TokenStream {
        let Self { name, cfgs, def, flags, value_type, .. } = self;
        let doc = output::doc(&self.attributes);
        let ty = quote_spanned!(value_type.span()=> <#value_type as ::howdah::__private::FromPhp>::TYPE);
        let default = output::option(self.default.as_ref().map(DefaultValue::constant));
        let check = self.default.as_ref().map(|default| {
            let default_type = default.php_type();
            quote_spanned!(default.span=> #cfgs const _: () = ::howdah::__private::check_prop_default(#ty, #default_type);)
        });
        quote! {
            #check
            #cfgs
            static #def: ::howdah::__private::PropDef = ::howdah::__private::PropDef {
                name: ::howdah::__private::literal!(#name),
                doc: #doc,
                flags: #flags,
                ty: #ty,
                default: #default,
                class: &__HOWDAH_CELL,
                offset: ::core::sync::atomic::AtomicU32::new(0),
            };
        }
    }

    /// The function that takes the place of a static field.
    pub fn accessor(&self) -> TokenStream {
        let Self { attributes, visibility, ident, value_type, def, .. } = self;
        quote! {
            #(#attributes)*
            #[inline(always)]
            #[allow(dead_code)]
            #visibility fn #ident(__howdah_php: ::howdah::__private::Php<'_>) -> ::howdah::__private::StaticProp<'_, #value_type> {
                unsafe { ::howdah::__private::StaticProp::new(__howdah_php, &#def) }
            }
        }
    }
}
