//! `#[derive(Trace)]`, and the same impl for a class.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{Data, DeriveInput, Field, Fields, Generics, Ident, Member, parse_quote};

use crate::syntax::output;

/// A struct, or one variant of an enum.
pub struct Shape<'a> {
    path: TokenStream,
    cfgs: TokenStream,
    fields: Vec<(Member, &'a Field)>,
}

impl<'a> Shape<'a> {
    /// A struct with these fields.
    pub fn of_struct(fields: &'a Fields) -> Self {
        Self { path: quote!(Self), cfgs: TokenStream::new(), fields: fields.members().zip(fields).collect() }
    }

    /// Leaves out the fields that `keep` refuses.
    pub fn only(mut self, keep: impl Fn(&Member) -> bool) -> Self {
        self.fields.retain(|(member, _)| keep(member));
        self
    }

    fn arm(&self) -> TokenStream {
        let Self { path, cfgs, fields } = self;
        let bindings: Vec<Ident> = (0..fields.len()).map(|index| format_ident!("__howdah_{index}")).collect();
        let field_cfgs: Vec<_> = fields.iter().map(|(_, field)| output::cfgs(&field.attrs)).collect();
        let (members, types) =
            (fields.iter().map(|(member, _)| member), fields.iter().map(|(_, field)| &field.ty));
        quote! {
            #cfgs
            #path { #(#field_cfgs #members: ref #bindings,)* .. } => {
                #(#field_cfgs ::howdah::__private::Probe::<#types>::trace(#bindings, __howdah_tracer);)*
            }
        }
    }
}

pub fn derive(input: &DeriveInput) -> TokenStream {
    let shapes = match &input.data {
        Data::Struct(data) => vec![Shape::of_struct(&data.fields)],
        Data::Enum(data) => {
            let variants = data.variants.iter().map(|syn::Variant { ident, attrs, fields, .. }| Shape {
                path: quote!(Self::#ident),
                cfgs: output::cfgs(attrs),
                ..Shape::of_struct(fields)
            });
            variants.collect()
        }
        Data::Union(data) => {
            return syn::Error::new_spanned(data.union_token, "a union cannot be traced: use an enum")
                .to_compile_error();
        }
    };
    expand(&input.ident, &input.generics, &shapes)
}

/// The impl. A field whose type has no `Trace` is passed over.
pub fn expand(ident: &Ident, generics: &Generics, shapes: &[Shape<'_>]) -> TokenStream {
    let mut generics = generics.clone();
    generics.type_params_mut().for_each(|param| param.bounds.push(parse_quote!(::howdah::__private::Trace)));
    let (params, arguments, bounds) = generics.split_for_impl();
    let traced = shapes.iter().flat_map(|Shape { cfgs, fields, .. }| {
        fields.iter().map(move |(_, field)| {
            let (own, ty) = (output::cfgs(&field.attrs), field.ty.to_token_stream());
            quote!(#cfgs #own ::howdah::__private::Probe::<#ty>::IS_TRACED)
        })
    });
    let arms = shapes.iter().map(Shape::arm);
    quote! {
        const _: () = {
            #[allow(unused_imports)]
            use ::howdah::__private::Lacking as _;

            unsafe impl #params ::howdah::__private::Trace for #ident #arguments #bounds {
                const MAY_HOLD_VALUES: ::core::primitive::bool = ::howdah::__private::any(&[#(#traced),*]);

                fn trace(&self, __howdah_tracer: &mut ::howdah::__private::Tracer<'_>) {
                    match *self {
                        #(#arms)*
                    }
                }
            }
        };
    }
}
