//! `#[php_class]`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Fields, Ident, ItemStruct, Member};

use super::behaviour::Behaviours;
use super::behaviour::accessor::Accessor;
use super::declaration::Declaration;
use super::modifiers::Modifiers;
use super::prop::Prop;
use super::trace::{self, Shape};
use crate::syntax::diagnostics::Errors;
use crate::syntax::names;
use crate::syntax::options::Options;
use crate::syntax::output::{self, ClassName};

struct Class {
    ident: Ident,
    declaration: Declaration,
    parent: Option<ClassName>,
    modifiers: Modifiers,
    behaviours: Behaviours,
    virtuals: Option<TokenStream>,
    exception: TokenStream,
    props: Vec<Prop>,
    /// The fields that are not properties.
    state: Vec<Member>,
}

pub fn transform(options: Options, item: &mut ItemStruct, errors: &mut Errors) -> TokenStream {
    // A derive may have `#[php(…)]` options of its own.
    if !item.attrs.iter().any(|attribute| attribute.path().is_ident("derive")) {
        Options::take("", &mut item.attrs, errors);
    }
    let class = parse(options, item, errors);
    if !item.generics.params.is_empty() {
        errors.at(
            &item.generics,
            "a PHP class cannot be generic or borrow: name the types, and keep PHP values in `Held`",
        );
        return TokenStream::new();
    }
    let shape = Shape::of_struct(&item.fields).only(|member| class.state.contains(member));
    [class.expand(), trace::expand(&item.ident, &item.generics, &[shape])].into_iter().collect()
}

fn parse(mut options: Options, item: &mut ItemStruct, errors: &mut Errors) -> Class {
    let mut declaration = Declaration::parse(&mut options, &item.ident, &item.attrs, errors);
    let parent = options.expr("extends", errors).and_then(|expr| ClassName::parse(expr, errors));
    let exception = super::exception::items(&mut options, &item.ident, parent.is_some(), errors);
    let mut behaviours = Behaviours::parse(&mut options, item, errors);
    declaration.interfaces.append(&mut behaviours.interfaces);
    let modifiers = Modifiers::parse(&mut options, errors);
    options.finish(errors);

    let class = item.ident.to_token_stream();
    let (mut props, mut state, mut virtuals) = (Vec::new(), Vec::new(), Vec::new());
    for (index, field) in item.fields.iter_mut().enumerate() {
        let mut options = Options::take("php_prop", &mut field.attrs, errors);
        if let Some(options) = options.take_if(|options| options.flag("virtual", errors).is_some()) {
            virtuals.extend(Accessor::of_field(options, field, &class, modifiers.is_readonly, errors));
        }
        match options
            .and_then(|options| Prop::parse(options, field, index, &class, modifiers.is_readonly, errors))
        {
            Some(prop) => props.push(prop),
            None => state.push(field.ident.clone().map_or_else(|| index.into(), Member::Named)),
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
    let virtuals = Accessor::register(&virtuals, &class, errors);
    Class {
        virtuals,
        ident: item.ident.clone(),
        declaration,
        parent,
        modifiers,
        behaviours,
        exception,
        props,
        state,
    }
}

impl Class {
    fn expand(&self) -> TokenStream {
        let ident = &self.ident;
        let props = self.props.iter().map(Prop::expand);
        let accessors = self.props.iter().filter(|prop| prop.is_static).map(Prop::accessor);
        let (checks, php_class) = (self.checks(), self.php_class_impl());
        let (behaviours, exception, virtuals) = (self.behaviours.items(), &self.exception, &self.virtuals);
        let def = self.declaration.expand(self.def());
        quote! {
            const _: () = {
                #[allow(unused_imports)]
                use ::howdah::__private::Lacking as _;

                #(#props)*
                #checks
                #def
                #php_class
                #exception
                #behaviours
                #virtuals

                impl #ident {
                    #(#accessors)*
                }

                ::howdah::__private::convert_class!(#ident);
            };
        }
    }

    /// The fields of the `ClassDef` that only a class has.
    fn def(&self) -> TokenStream {
        let (ident, modifiers) = (&self.ident, self.modifiers.fields());
        let parent = output::option(self.parent.as_ref().map(ClassName::class));
        let props = self.props.iter().map(|Prop { cfgs, def, .. }| quote!(#cfgs &#def));
        quote! {
            #modifiers
            parent: #parent,
            props: &[#(#props),*],
            install: ::core::option::Option::Some(::howdah::__private::install::<#ident>),
        }
    }

    /// What Rust can know at compile time: that the parent is not final, and that the traits are implemented.
    fn checks(&self) -> TokenStream {
        let parent = self.rust_parent().map(|parent| {
            quote_spanned!(parent.span()=> const _: () = ::howdah::__private::check_parent::<#parent>();)
        });
        let traits = (!self.modifiers.is_abstract).then(|| self.declaration.require_traits());
        quote!(#parent #traits)
    }

    fn rust_parent(&self) -> Option<&syn::Path> {
        self.parent.as_ref().and_then(ClassName::item)
    }

    fn php_class_impl(&self) -> TokenStream {
        let Self { ident, modifiers: Modifiers { is_final, is_abstract, .. }, .. } = self;
        let (base, quoted) = match &self.parent {
            None => (quote!(()), None),
            Some(ClassName::Item(path)) => (path.to_token_stream(), None),
            Some(ClassName::Quoted(name)) => (
                quote!(__HowdahParent),
                Some(quote!(::howdah::__private::quoted_parent!(__HowdahParent, #name);)),
            ),
        };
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
        let restricts_writes = fields.iter().any(|prop| prop.restricts_writes);
        let strays = fields.iter().map(|Prop { cfgs, ident, .. }| quote!(#cfgs { !::howdah::__private::PropField::belongs_to(&self.#ident, __howdah_object) }));
        quote! {
            #quoted

            unsafe impl ::howdah::__private::PhpClass for #ident {
                type Base = #base;
                const HAS_STATE: ::core::primitive::bool = #has_fields || ::howdah::__private::Probe::<#ident>::HAS_DROP;
                const HAS_PROPS: ::core::primitive::bool = #has_props;
                const IS_FINAL: ::core::primitive::bool = #is_final;
                const IS_ABSTRACT: ::core::primitive::bool = #is_abstract;
                const RESTRICTS_WRITES: ::core::primitive::bool = #restricts_writes;

                #[inline(always)]
                fn props_belong_to(&self, __howdah_object: *mut ::howdah::__private::zend_object) -> ::core::primitive::bool {
                    !::howdah::__private::any(&[#(#strays),*])
                }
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
}
