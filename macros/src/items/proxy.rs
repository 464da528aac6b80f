//! Lets Rust call an interface's trait on any object that has the interface.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Ident, ItemTrait, Path, TraitItem, TraitItemFn, TypeParamBound, parse_quote};

use super::method::Method;
use crate::syntax::diagnostics::Errors;
use crate::syntax::options::{Options, ungrouped};
use crate::syntax::outgoing::Outgoing;
use crate::syntax::output::{self, ClassName};

/// A method of the trait that a proxy implements.
pub struct Forward {
    cfgs: TokenStream,
    call: Outgoing,
    body: TokenStream,
}

impl Forward {
    /// A method that has this body.
    pub fn new(method: &TraitItemFn, call: Outgoing, body: TokenStream) -> Self {
        Self { cfgs: output::cfgs(&method.attrs), call, body }
    }

    /// A method of an exported interface. Its types need only cross in the other direction, so what the proxy
    /// cannot do is an error only where a proxy is used.
    fn of_exported(method: &TraitItemFn, name: &str) -> Self {
        let call = Outgoing::new(&method.sig);
        let (arguments, output) = (call.arguments(), call.output());
        // The probe cannot see a borrow that is inside another type, and `!` cannot be named in it.
        let is_unfit = ["&", "Cow", "Key", "!"].iter().any(|token| contains(output.clone(), token));
        let body = match call.receiver().filter(|_| !is_unfit) {
            Some(receiver) => quote! {
                use ::howdah::__private::OneWay as _;
                ::howdah::__private::Outgoing::<__HowdahInterface, _, #output>(#receiver, #arguments, ::core::marker::PhantomData)
                    .send(::howdah::__private::selector!(#name))
            },
            None => quote!(::howdah::__private::cannot_send::<__HowdahInterface>()),
        };
        Self::new(method, call, body)
    }
}

/// The `proxy` option of `#[php_interface]`.
pub fn parse_option(options: &mut Options, errors: &mut Errors) -> Option<Ident> {
    let expr = ungrouped(options.expr("proxy", errors)?);
    let ident = syn::parse2(expr.to_token_stream()).ok();
    if ident.is_none() {
        errors.at(expr, "`proxy` takes the name of a trait to declare: write `proxy = Name`");
    }
    ident
}

/// The proxy of an exported interface. `twin` names a second trait, with only the instance methods.
pub fn for_interface(
    item: &mut ItemTrait,
    methods: &[Method],
    parents: &[ClassName],
    twin: Option<Ident>,
) -> TokenStream {
    // PHP uses the interface even if no Rust code does.
    item.attrs.push(parse_quote!(#[allow(dead_code)]));
    let (mut forwards, mut twin_methods) = (Vec::new(), Vec::new());
    let mut can_be_dyn = item.generics.params.is_empty();
    for member in &mut item.items {
        let exported = |found: &TraitItemFn| methods.iter().find(|method| method.ident == found.sig.ident);
        match member {
            TraitItem::Fn(method) if exported(method).is_some() => {
                let name = exported(method).map(|method| method.function.name.clone()).unwrap_or_default();
                if !keep_out_of_dyn(&mut method.sig) {
                    twin_methods.push((method.clone(), name.clone()));
                }
                forwards.push(Forward::of_exported(method, &name));
            }
            _ => can_be_dyn = false,
        }
    }
    let is_parent = |path: &Path| {
        let spelling = path.to_token_stream().to_string();
        parents
            .iter()
            .filter_map(ClassName::item)
            .any(|parent| parent.to_token_stream().to_string() == spelling)
    };
    let supertraits =
        supertraits(item).filter(|paths| can_be_dyn && paths.iter().all(|path| is_parent(path)));
    let own = expand(item, &forwards, supertraits.as_deref());
    let twin = twin.map(|twin| expand_twin(item, &twin, &twin_methods));
    quote!(#own #twin)
}

fn expand_twin(original: &ItemTrait, twin: &Ident, methods: &[(TraitItemFn, String)]) -> TokenStream {
    let (visibility, class) = (&original.vis, &original.ident);
    let doc = format!("The instance methods of [`{class}`], for `dyn`.");
    let declarations = methods.iter().map(|(method, _)| method);
    let item: ItemTrait = parse_quote!(#[doc = #doc] #visibility trait #twin { #(#declarations)* });
    let forwards: Vec<_> = methods.iter().map(|(method, name)| Forward::of_exported(method, name)).collect();
    let proxy = expand(&item, &forwards, Some(&[]));
    quote! {
        #item
        #[doc(hidden)]
        #[allow(non_upper_case_globals)]
        #visibility const #twin: ::howdah::__private::ClassRef = #class;
        #proxy
    }
}

/// Adds `where Self: Sized` to a method that `dyn` could not have, and says whether it did.
pub fn keep_out_of_dyn(signature: &mut syn::Signature) -> bool {
    let is_kept_out = signature.receiver().is_none() || contains(signature.to_token_stream(), "Self");
    if is_kept_out {
        signature.generics.make_where_clause().predicates.push(parse_quote!(Self: ::core::marker::Sized));
    }
    is_kept_out
}

fn contains(tokens: TokenStream, wanted: &str) -> bool {
    tokens.into_iter().any(|tree| match tree {
        TokenTree::Group(group) => contains(group.stream(), wanted),
        other => other.to_string() == wanted,
    })
}

/// The supertraits but `Debug`, which every proxy has. `None` if a bound is not a trait.
pub fn supertraits(item: &ItemTrait) -> Option<Vec<&Path>> {
    let paths = item.supertraits.iter().map(|bound| match bound {
        TypeParamBound::Trait(bound) => Some(&bound.path),
        _ => None,
    });
    let is_debug = |path: &Path| path.segments.last().is_some_and(|last| last.ident == "Debug");
    paths.filter(|path| !path.is_some_and(is_debug)).collect()
}

/// Implements the trait for proxies, if it has `supertraits` and each of those has a proxy.
///
/// A trait cannot be asked whether it can be `dyn`, so a macro with its name answers that for its children.
pub fn expand(item: &ItemTrait, forwards: &[Forward], supertraits: Option<&[&Path]>) -> TokenStream {
    let (ident, visibility) = (&item.ident, &item.vis);
    let answer = |name: TokenStream| quote!(#[doc(hidden)] #[allow(unused_imports)] #visibility use ::howdah::__private::#name as #ident;);
    let (yes, no) = (answer(quote!(with_proxy)), answer(quote!(without_proxy)));
    let Some(supertraits) = supertraits else { return no };
    let impls = impls(ident, forwards);
    supertraits.iter().fold(quote!(#yes #impls), |with, parent| quote!(#parent! { { #with } { #no } }))
}

/// The conversions are `#[inline]`, so that they and the methods are compiled only if they are used.
fn impls(ident: &Ident, forwards: &[Forward]) -> TokenStream {
    let methods = forwards.iter().map(|Forward { cfgs, call: Outgoing { signature, .. }, body }| {
        quote!(#cfgs #[inline] #signature { #body })
    });
    let private = quote!(::howdah::__private);
    quote! {
        #[allow(deprecated)]
        impl #private::Named for dyn #ident {
            const CLASS: #private::ClassRef = #ident;
        }

        #[allow(deprecated, unused_variables, unused_imports)]
        impl<__HowdahInterface: ?::core::marker::Sized + #private::Named + #ident> #ident
            for #private::Proxy<'_, __HowdahInterface>
        {
            #(#methods)*
        }

        #[allow(deprecated)]
        impl<'a, 'r> #private::FromPhp<'a, 'r> for &'a (dyn #ident + 'a) {
            const TYPE: #private::Type = #private::Type::class(&#ident);

            #[inline]
            fn from_php(value: &'a #private::Value<'r>, scope: &'a #private::Scope<'r>) -> #private::Result<Self> {
                let proxy = <&#private::Proxy<'r, dyn #ident + 'static> as #private::FromPhp>::from_php(value, scope)?;
                #private::Result::Ok(proxy)
            }
        }

        #[allow(deprecated)]
        impl<'a, 'r> #private::FromPhp<'a, 'r> for &'a mut (dyn #ident + 'a) {
            const TYPE: #private::Type = #private::Type::class(&#ident);

            #[inline]
            fn from_php(value: &'a #private::Value<'r>, scope: &'a #private::Scope<'r>) -> #private::Result<Self> {
                let proxy = #private::exclusive_proxy::<dyn #ident + 'static>(value, scope)?;
                #private::Result::Ok(proxy)
            }
        }
    }
}
