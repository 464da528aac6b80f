//! `#[php_class]`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Fields, Ident, ItemStruct, Member};

use super::behaviour::Behaviours;
use super::prop::Prop;
use crate::syntax::diagnostics::Errors;
use crate::syntax::names;
use crate::syntax::options::{Options, flag_bits};
use crate::syntax::output::{self, ClassName};
use crate::syntax::types::without_self;

struct Class {
    ident: Ident,
    name: String,
    doc: TokenStream,
    parent: Option<ClassName>,
    interfaces: Vec<ClassName>,
    is_final: bool,
    behaviours: Behaviours,
    props: Vec<Prop>,
    state: Vec<StateField>,
}

/// A field that is not a property.
struct StateField {
    cfgs: TokenStream,
    member: Member,
    ty: TokenStream,
}

pub fn transform(options: Options, item: &mut ItemStruct, errors: &mut Errors) -> TokenStream {
    let class = parse(options, item, errors);
    if !item.generics.params.is_empty() {
        errors.at(
            &item.generics,
            "a PHP class cannot be generic or borrow: name the types, and keep PHP values in `Held`",
        );
        return TokenStream::new();
    }
    class.expand()
}

fn parse(mut options: Options, item: &mut ItemStruct, errors: &mut Errors) -> Class {
    let name = names::class(&mut options, &item.ident, errors);
    let parent = options.expr("extends", errors).and_then(|expr| ClassName::parse(expr, errors));
    let interfaces = options.list("implements", errors);
    let mut interfaces: Vec<_> =
        interfaces.into_iter().filter_map(|expr| ClassName::parse(expr, errors)).collect();
    let mut behaviours = Behaviours::parse(&mut options, item, errors);
    interfaces.append(&mut behaviours.interfaces);
    let is_final = options.flag("final", errors).is_some();
    options.finish(errors);

    let class = item.ident.to_token_stream();
    let (mut props, mut state) = (Vec::new(), Vec::new());
    for (index, field) in item.fields.iter_mut().enumerate() {
        let options = Options::take("php_prop", &mut field.attrs, errors);
        match options.and_then(|options| Prop::parse(options, field, index, &class, errors)) {
            Some(prop) => props.push(prop),
            None => state.push(StateField {
                cfgs: output::cfgs(&field.attrs),
                member: field.ident.clone().map_or_else(|| index.into(), Member::Named),
                ty: without_self(field.ty.to_token_stream(), Some(&class)),
            }),
        }
    }
    let unconditional = props.iter().filter(|prop| prop.cfgs.is_empty());
    names::ensure_distinct(
        unconditional.map(|prop| (prop.name.as_str(), &prop.ident)),
        str::to_owned,
        errors,
    );
    if let Fields::Named(fields) = &mut item.fields {
        let is_static = |ident: &Ident| props.iter().any(|prop| prop.is_static && prop.ident == *ident);
        let all = std::mem::take(&mut fields.named).into_iter();
        fields.named = all.filter(|field| !field.ident.as_ref().is_some_and(is_static)).collect();
    }
    Class {
        ident: item.ident.clone(),
        name,
        doc: output::doc(&item.attrs),
        parent,
        interfaces,
        is_final,
        behaviours,
        props,
        state,
    }
}

impl Class {
    fn expand(&self) -> TokenStream {
        let Self { ident, name, .. } = self;
        let props = self.props.iter().map(Prop::expand);
        let accessors = self.props.iter().filter(|prop| prop.is_static).map(Prop::accessor);
        let (checks, php_class, trace) = (self.checks(), self.php_class_impl(), self.trace_impl());
        let behaviours = self.behaviours.items();
        let def = output::register("Class", self.def());
        quote! {
            const _: () = {
                #[allow(unused_imports)]
                use ::howdah::__private::Lacking as _;

                static __HOWDAH_CELL: ::howdah::__private::ClassCell = ::howdah::__private::ClassCell::new();
                #(#props)*
                #checks
                #def
                #php_class
                #trace
                #behaviours

                impl #ident {
                    #(#accessors)*
                }

                impl ::howdah::__private::Named for #ident {
                    const CLASS: ::howdah::__private::ClassRef =
                        unsafe { ::howdah::__private::ClassRef::internal(#name, || __HOWDAH_CELL.entry()) };
                }

                impl<'r> ::howdah::__private::IntoPhp<'r> for #ident {
                    const TYPE: ::howdah::__private::Type =
                        ::howdah::__private::Type::class(&<Self as ::howdah::__private::Named>::CLASS);

                    #[inline]
                    fn into_php(
                        self,
                        __howdah_php: ::howdah::__private::Php<'r>,
                    ) -> ::howdah::__private::Result<::howdah::__private::Value<'r>> {
                        ::howdah::__private::IntoPhp::into_php(::howdah::__private::Instance::<Self>::new(__howdah_php, self), __howdah_php)
                    }
                }
            };
        }
    }

    fn def(&self) -> TokenStream {
        let Self { ident, doc, .. } = self;
        let flags = if self.is_final { flag_bits("final") } else { quote!(0) };
        let parent = output::option(self.parent.as_ref().map(ClassName::class));
        let interfaces = self.interfaces.iter().map(ClassName::interface);
        let props = self.props.iter().map(|Prop { cfgs, def, .. }| quote!(#cfgs &#def));
        quote! {
            ::howdah::__private::ClassDef {
                class: <#ident as ::howdah::__private::Named>::CLASS,
                doc: #doc,
                flags: #flags,
                parent: #parent,
                interfaces: &[#(#interfaces),*],
                props: &[#(#props),*],
                cell: &__HOWDAH_CELL,
                install: ::core::option::Option::Some(::howdah::__private::install::<#ident>),
            }
        }
    }

    /// What Rust can know at compile time: that the parent is not final, and that the traits are implemented.
    fn checks(&self) -> TokenStream {
        let ident = &self.ident;
        let parent = self.rust_parent().map(|parent| {
            quote_spanned!(parent.span()=> const _: () = ::howdah::__private::check_parent::<#parent>();)
        });
        let traits = self.interfaces.iter().filter_map(ClassName::item).map(|path| {
            let mut class = ident.clone();
            class.set_span(ident.span().located_at(path.span()));
            quote_spanned! {path.span()=>
                const _: () = {
                    const fn implements<__HowdahClass: #path>() {}
                    implements::<#class>()
                };
            }
        });
        quote!(#parent #(#traits)*)
    }

    fn rust_parent(&self) -> Option<&syn::Path> {
        self.parent.as_ref().and_then(ClassName::item)
    }

    fn php_class_impl(&self) -> TokenStream {
        let Self { ident, is_final, .. } = self;
        let base = self.rust_parent().map_or(quote!(()), ToTokens::to_token_stream);
        let fields: Vec<&Prop> = self.props.iter().filter(|prop| !prop.is_static).collect();
        let (has_props, has_fields) = (!fields.is_empty(), !self.state.is_empty());
        let blank = output::option((!has_fields).then(|| {
            let fields = fields
                .iter()
                .map(|Prop { cfgs, ident, .. }| quote!(#cfgs #ident: ::core::default::Default::default()));
            quote!(Self { #(#fields),* })
        }));
        let visits = fields.iter().map(|Prop { cfgs, ident, def, .. }| {
            quote!(#cfgs ::howdah::__private::PropVisitor::visit(__howdah_visitor, &mut self.#ident, &#def);)
        });
        let behaviours = self.behaviours.constant();
        quote! {
            unsafe impl ::howdah::__private::PhpClass for #ident {
                type Base = #base;
                const HAS_STATE: ::core::primitive::bool = #has_fields || ::howdah::__private::Probe::<#ident>::HAS_DROP;
                const HAS_PROPS: ::core::primitive::bool = #has_props;
                const IS_FINAL: ::core::primitive::bool = #is_final;
                #behaviours

                #[inline(always)]
                fn cell() -> &'static ::howdah::__private::ClassCell {
                    &__HOWDAH_CELL
                }

                #[inline(always)]
                fn blank() -> ::core::option::Option<Self> {
                    #blank
                }

                #[inline(always)]
                fn visit_props(&mut self, __howdah_visitor: &mut impl ::howdah::__private::PropVisitor) {
                    #(#visits)*
                }
            }
        }
    }

    fn trace_impl(&self) -> TokenStream {
        let ident = &self.ident;
        let traced = self
            .state
            .iter()
            .map(|StateField { cfgs, ty, .. }| quote!(#cfgs ::howdah::__private::Probe::<#ty>::IS_TRACED));
        let traces = self.state.iter().map(|StateField { cfgs, member, ty }| {
            quote!(#cfgs ::howdah::__private::Probe::<#ty>::trace(&self.#member, __howdah_tracer);)
        });
        quote! {
            unsafe impl ::howdah::__private::Trace for #ident {
                const MAY_HOLD_VALUES: ::core::primitive::bool = ::howdah::__private::any(&[#(#traced),*]);

                fn trace(&self, __howdah_tracer: &mut ::howdah::__private::Tracer<'_>) {
                    #(#traces)*
                }
            }
        }
    }
}
