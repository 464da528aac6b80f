//! A method of a `#[php_impl]` block or of an interface.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{Attribute, Ident};

use crate::syntax::declaration::Declaration;
use crate::syntax::diagnostics::Errors;
use crate::syntax::handler::{Function, Role, Target};
use crate::syntax::options::{Options, flag_bits};
use crate::syntax::signature::Signature;
use crate::syntax::{names, output};

/// What a method belongs to.
pub struct Owner {
    /// What `Self` stands for.
    pub ty: TokenStream,
    /// For a class: the path to its methods and the type's name, for symbols. An interface has none.
    pub implementation: Option<(TokenStream, String)>,
}

/// A method.
pub struct Method {
    /// The Rust name.
    pub ident: Ident,
    /// Its `#[cfg]` attributes.
    pub cfgs: TokenStream,
    /// What is exported.
    pub function: Function,
    /// The option `abstract`, which a method of a class has if it has no body.
    pub is_abstract: Option<Ident>,
}

impl Method {
    /// Parses a method and strips Howdah's attributes from it.
    pub fn parse(
        owner: &Owner,
        attributes: &mut Vec<Attribute>,
        signature: &mut syn::Signature,
        errors: &mut Errors,
    ) -> Option<Self> {
        let ident = signature.ident.clone();
        let options = Options::take("php_method", attributes, errors);
        if options.is_none()
            && ident == "new"
            && signature.receiver().is_none()
            && owner.implementation.is_some()
        {
            errors.at(
                &ident,
                "add `#[php_method(ctor)]` to make this the constructor, or `#[php_method]` for a static `new()`",
            );
        }
        let mut options = options.unwrap_or_else(|| Options::none("php_method"));
        let ctor = options.flag("ctor", errors);
        let usual = if ctor.is_some() {
            "__construct".to_owned()
        } else {
            names::camel_case(&names::verbatim(&ident))
        };
        let name = names::member(&mut options, usual, errors);
        let (mut flags, visibility) = options.visibility(errors);
        let is_final = options.flag("final", errors);
        let is_abstract = options.flag("abstract", errors);
        let declaration = Declaration::parse(&mut options, attributes, Some(&owner.ty), errors);
        options.finish(errors);

        if let (Some(_), Some(option)) =
            (&ctor, declaration.tentative.as_ref().or(declaration.untyped.as_ref()))
        {
            errors.at(option, "a constructor has no return type in PHP: remove this");
        }
        match (&ctor, name.eq_ignore_ascii_case("__construct")) {
            (Some(ctor), false) if name != "__unserialize" => {
                errors.at(ctor, "a constructor is `__construct` or `__unserialize`: remove `name`")
            }
            (None, true) => {
                errors.at(&ident, "mark the constructor with `#[php_method(ctor)]`, and return `Self`")
            }
            _ => {}
        }
        if let (Some(_), Some(receiver)) = (&ctor, signature.receiver()) {
            errors.at(receiver, "a constructor makes the struct: remove this and return `Self`");
        }
        if owner.implementation.is_none() {
            let restricted = visibility.clone().filter(|visibility| visibility != "public");
            for option in [&ctor, &restricted, &is_final].into_iter().flatten() {
                errors.at(option, format!("a method of an interface cannot be `{option}`: remove this"));
            }
            flags.extend([quote!(|), flag_bits("abstract")]);
        }
        if let Some(token) = &is_abstract {
            let private = visibility.as_ref().filter(|visibility| *visibility == "private");
            for option in [ctor.as_ref(), is_final.as_ref(), private].into_iter().flatten() {
                errors.at(option, format!("an abstract method cannot be `{option}`: remove this"));
            }
            let class = &owner.ty;
            match owner.implementation {
                Some(_) => flags
                    .extend(quote_spanned!(token.span()=> | ::howdah::__private::abstract_in::<#class>())),
                None => errors.at(token, "every method of an interface is abstract: remove this"),
            }
        }
        let implementation = owner.implementation.as_ref().filter(|_| is_abstract.is_none());
        flags.extend(is_final.map(|_| [quote!(|), flag_bits("final")]).into_iter().flatten());

        let parsed = Signature::parse(signature, Some(&owner.ty), errors)?.declared(declaration);
        if implementation.is_none() && parsed.output.is_none() {
            errors.at(
                &signature.output,
                "a method with no body must name the type of its result: write `Array<'_>` or another",
            );
            return None;
        }
        if ctor.is_some() && parsed.receiver.is_some() {
            return None;
        }
        let target = implementation.map(|(path, type_name)| Target {
            path: quote!(#path::#ident),
            symbol: format!("zim_{type_name}_{name}"),
        });
        let role =
            if ctor.is_some() { Role::Constructor(owner.ty.clone()) } else { Role::Method(owner.ty.clone()) };
        let function =
            Function { name, doc: output::doc(attributes), flags, signature: parsed, role, target };
        Some(Self { ident, cfgs: output::cfgs(attributes), function, is_abstract })
    }
}
