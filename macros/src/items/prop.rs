//! A field with `#[php_prop]`.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Attribute, Field, Ident, Visibility};

use crate::syntax::default::DefaultValue;
use crate::syntax::diagnostics::Errors;
use crate::syntax::options::{Options, flag_bits};
use crate::syntax::types::without_self;
use crate::syntax::{attributes, names, output};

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
    /// Whether it is `protected(set)` or `private(set)`.
    pub restricts_writes: bool,
    /// The name of the static that holds its `PropDef`.
    pub def: Ident,
    /// The `T` of its `Prop<T>`.
    value_type: TokenStream,
    flags: TokenStream,
    default: Option<DefaultValue>,
    attributes: Vec<Attribute>,
    visibility: Visibility,
    php_attributes: TokenStream,
}

impl Prop {
    /// Parses field number `index` of `class`, which has these options.
    pub fn parse(
        mut options: Options,
        field: &Field,
        index: usize,
        class: &TokenStream,
        in_readonly_class: bool,
        errors: &mut Errors,
    ) -> Option<Self> {
        let Some(ident) = field.ident.clone() else {
            errors.at(&field.ty, "a property needs a name: give the struct named fields");
            return None;
        };
        let name = names::member(&mut options, names::camel_case(&names::verbatim(&ident)), errors);
        let set = set_visibility(&mut options, errors);
        let restricts_writes = set.is_some();
        let (flags, is_static) = modifiers(&mut options, &ident, set, in_readonly_class, errors);
        let php_attributes = attributes::parse(&mut options, Some(class), errors);
        let default = options.expr("default", errors).map(|expr| DefaultValue::new(expr, Some(class)));
        options.finish(errors);

        let ty = without_self(field.ty.to_token_stream(), Some(class));
        Some(Self {
            name,
            ident,
            cfgs: output::cfgs(&field.attrs),
            is_static,
            restricts_writes,
            def: format_ident!("__HOWDAH_PROP_{index}"),
            value_type: quote_spanned!(ty.span()=> <#ty as ::howdah::__private::PropField>::Value),
            flags,
            default,
            attributes: field.attrs.clone(),
            visibility: field.vis.clone(),
            php_attributes,
        })
    }

    /// The static with the `PropDef`.
    pub fn expand(&self) -> TokenStream {
        let Self { name, cfgs, def, flags, value_type, php_attributes, .. } = self;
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
                attributes: &[#php_attributes],
                class: &__HOWDAH_CELL,
                offset: {
                    static OFFSET: ::howdah::__private::PropOffset = ::howdah::__private::PropOffset::new();
                    &OFFSET
                },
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

/// The `ZEND_ACC_` flags of the property `field`, and whether it is static.
fn modifiers(
    options: &mut Options,
    field: &Ident,
    set: Option<Ident>,
    in_readonly_class: bool,
    errors: &mut Errors,
) -> (TokenStream, bool) {
    let (visibility, get) = options.visibility(errors);
    let [is_static, readonly, is_final] =
        ["static", "readonly", "final"].map(|key| options.flag(key, errors));
    let is_readonly = readonly.is_some() || in_readonly_class;
    let is_private = get.as_ref().is_some_and(|get| get == "private");

    if is_readonly && is_static.is_some() {
        errors.at(&is_static, "a static property cannot be readonly, or in a readonly class: remove this");
    }
    if is_readonly && options.has("default") {
        errors.at(field, "a readonly property cannot have a default: set it in the constructor");
    }
    if is_private && is_final.is_some() {
        errors.at(&is_final, "a private property cannot be final: keep one of the two");
    }
    match &set {
        Some(set) if is_static.is_some() => {
            errors.at(set, "a static property has one visibility: remove this")
        }
        Some(set) if is_private && set != "private" => {
            errors.at(set, "writing cannot be more visible than reading: remove this");
        }
        _ => {}
    }

    let flags = [
        set.map(|set| format!("{set}_set")),
        is_static.as_ref().map(Ident::to_string),
        is_readonly.then(|| "readonly".into()),
        is_final.map(|_| "final_property".into()),
    ];
    let flags = flags.iter().flatten().map(|flag| flag_bits(flag));
    (quote!(#visibility #(| #flags)*), is_static.is_some())
}

/// `protected(set)` or `private(set)`.
fn set_visibility(options: &mut Options, errors: &mut Errors) -> Option<Ident> {
    let mut given = options.qualified(&["protected", "private"], "set").into_iter();
    let first = given.next();
    given.for_each(|again| errors.at(again, "the visibility for writing is given twice: remove one"));
    first
}
