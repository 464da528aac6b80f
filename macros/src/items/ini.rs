//! `#[php_ini]` and `#[derive(IniValue)]`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::{Data, DeriveInput, Expr, ExprLit, Field, Fields, Ident, ItemStruct, Lit, LitStr};

use crate::syntax::diagnostics::Errors;
use crate::syntax::options::{Options, ungrouped};
use crate::syntax::{names, output};

/// One field.
struct Setting {
    ident: Ident,
    cfgs: TokenStream,
    default: TokenStream,
    def: TokenStream,
}

pub fn transform(mut options: Options, item: &mut ItemStruct, errors: &mut Errors) -> TokenStream {
    let prefix = match options.string("prefix", errors) {
        Some(prefix) => checked(&prefix, errors),
        None => quote!(::core::env!("CARGO_CRATE_NAME")),
    };
    options.finish(errors);
    if !matches!(item.fields, Fields::Named(_)) || !item.generics.params.is_empty() {
        errors.at(&item.ident, "settings are the named fields of a struct without generic parameters");
        return TokenStream::new();
    }
    let settings: Vec<_> = item.fields.iter_mut().filter_map(|field| parse(field, &prefix, errors)).collect();

    let (name, visibility) = (&item.ident, &item.vis);
    let idents: Vec<_> = settings.iter().map(|setting| &setting.ident).collect();
    let cfgs: Vec<_> = settings.iter().map(|setting| &setting.cfgs).collect();
    let defaults = settings.iter().map(|setting| &setting.default);
    let defs = settings.iter().map(|setting| &setting.def);
    let hooks = output::register("Hooks", quote!(::howdah::__private::ini::hooks::<#name>()));
    quote! {
        impl #name {
            /// The settings in force. A later `ini_set` does not change the result.
            #[inline(always)]
            #visibility fn get(access: impl ::howdah::__private::ini::IniAccess) -> ::std::rc::Rc<Self> {
                ::howdah::__private::ini::read(access)
            }
        }

        impl ::howdah::__private::ini::Settings for #name {
            const FIELDS: &[::howdah::__private::ini::SettingDef<Self>] = &[#(#cfgs #defs),*];

            fn defaults() -> Self {
                Self { #(#cfgs #idents: #defaults),* }
            }

            fn duplicate(&self) -> Self {
                Self { #(#cfgs #idents: ::core::clone::Clone::clone(&self.#idents)),* }
            }

            #[inline(always)]
            fn current() -> &'static ::howdah::__private::Local<::howdah::__private::ini::Current<Self>> {
                ::howdah::__private::ini::php_local!(
                    static __HOWDAH_CURRENT: ::howdah::__private::ini::Current<#name> =
                        ::howdah::__private::ini::Current::new()
                );
                &__HOWDAH_CURRENT
            }
        }

        #hooks
    }
}

fn parse(field: &mut Field, prefix: &TokenStream, errors: &mut Errors) -> Option<Setting> {
    let mut options = Options::take_or_none("php", &mut field.attrs, errors);
    let (ident, ty) = (field.ident.clone()?, &field.ty);
    let name =
        options.string("name", errors).unwrap_or_else(|| LitStr::new(&names::verbatim(&ident), ident.span()));
    let name = checked(&name, errors);
    let span = output::blame(ty);
    let default = match options.expr("default", errors).map(ungrouped) {
        Some(Expr::Lit(ExprLit { lit: Lit::Str(text), .. })) => {
            quote_spanned!(output::blame(&text)=> ::core::convert::From::from(#text))
        }
        Some(default) => quote!(#default),
        None => quote_spanned!(span=> ::core::default::Default::default()),
    };
    let access = match ["system", "perdir"].map(|key| options.flag(key, errors)) {
        [Some(_), Some(second)] => {
            errors.at(second, "`perdir` contradicts `system`: keep one of them");
            "ALL"
        }
        [Some(_), None] => "SYSTEM",
        [None, Some(_)] => "PERDIR",
        [None, None] => "ALL",
    };
    let access = format_ident!("{access}");
    let range = options.expr("range", errors).map(|range| {
        quote_spanned!(output::blame(&range)=> |value| ::howdah::__private::ini::in_range(value, #range))
    });
    let validate = options.expr("validate", errors).map(|check| {
        quote_spanned!(output::blame(&check)=> |value| ::howdah::__private::ini::validated(#check(value)))
    });
    options.finish(errors);
    let def = quote_spanned! {span=>
        ::howdah::__private::ini::SettingDef {
            name: ::core::concat!(#prefix, ".", #name),
            access: ::howdah::__private::ini::#access,
            is_switch: <#ty as ::howdah::__private::ini::IniValue>::IS_SWITCH,
            spell: |settings| <#ty as ::howdah::__private::ini::IniValue>::to_ini(&settings.#ident),
            assign: |settings, text, validates| {
                ::howdah::__private::ini::assign::<#ty>(&mut settings.#ident, text, validates, &[#range], &[#validate])
            },
        }
    };
    Some(Setting { ident, cfgs: output::cfgs(&field.attrs), default, def })
}

/// A part of a name that `php.ini` and `-d` can spell.
fn checked(name: &LitStr, errors: &mut Errors) -> TokenStream {
    let text = name.value();
    if !(1..=200).contains(&text.len())
        || !text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte))
    {
        errors.at(name, "the name of a setting has only ASCII letters, digits, `_`, `.` and `-`");
    }
    quote!(#name)
}

pub fn derive_value(mut item: DeriveInput, errors: &mut Errors) -> TokenStream {
    let Data::Enum(data) = &mut item.data else {
        errors.at(&item.ident, "only an enum can derive `IniValue`: implement the trait by hand");
        return TokenStream::new();
    };
    let mut variants = Vec::new();
    for variant in &mut data.variants {
        let mut options = Options::take_or_none("php", &mut variant.attrs, errors);
        let name =
            options.string("name", errors).map_or_else(|| snake_case(&variant.ident), |name| name.value());
        options.finish(errors);
        if !matches!(variant.fields, Fields::Unit) {
            errors.at(&variant.fields, "a setting is only the name of a variant: remove the data");
        } else if variants.iter().any(|(_, earlier): &(_, String)| earlier.eq_ignore_ascii_case(&name)) {
            errors.at(&variant.ident, format!("an earlier variant is spelled `{name}` too: rename one"));
        }
        variants.push((variant.ident.clone(), name));
    }
    if errors.count() > 0 {
        return TokenStream::new();
    }
    let (name, (idents, names)): (_, (Vec<_>, Vec<_>)) = (&item.ident, variants.into_iter().unzip());
    quote! {
        impl ::howdah::__private::ini::IniValue for #name {
            fn from_ini(text: &[u8]) -> ::core::result::Result<Self, ::std::string::String> {
                ::howdah::__private::ini::choose(text, &[#((#names, Self::#idents)),*])
            }

            fn to_ini(&self) -> ::std::vec::Vec<u8> {
                ::core::convert::From::from(match *self { #(Self::#idents => #names),* })
            }
        }
    }
}

/// `ReadOnly` as `read_only`.
fn snake_case(ident: &Ident) -> String {
    let (mut name, mut follows_lower) = (String::new(), false);
    for letter in names::verbatim(ident).chars() {
        name.extend((letter.is_uppercase() && follows_lower).then_some('_'));
        name.extend(letter.to_lowercase());
        follows_lower = letter.is_lowercase() || letter.is_numeric();
    }
    name
}
