//! Expands a function or method into its description and its `zif_` or `zim_` handler.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::Ident;
use syn::spanned::Spanned;

use super::output::{blame, c_string, option};
use super::signature::{Param, Receiver, Signature};
use super::types::without_self;

/// Everything that goes into a `FunctionDef`.
pub struct Function {
    /// The name that PHP sees.
    pub name: String,
    /// The doc comment.
    pub doc: TokenStream,
    /// `ZEND_ACC_` flags, apart from `static`.
    pub flags: TokenStream,
    /// The signature.
    pub signature: Signature,
    /// What it is.
    pub role: Role,
    /// The Rust function, unless this is an abstract method.
    pub target: Option<Target>,
}

/// What a function is to PHP.
pub enum Role {
    /// A function.
    Function,
    /// A method of this class.
    Method(TokenStream),
    /// The constructor of this class.
    Constructor(TokenStream),
}

/// The Rust function that a handler calls.
pub struct Target {
    /// Its path.
    pub path: TokenStream,
    /// The handler's symbol.
    pub symbol: String,
}

impl Function {
    /// A constant expression for the `FunctionDef`.
    pub fn expand(&self) -> TokenStream {
        let Self { doc, flags, signature, .. } = self;
        let name = c_string(&self.name);
        let params = signature.params.iter().map(param_def);
        let checks = signature.params.iter().enumerate().filter_map(|(index, param)| {
            let default = param.default.as_ref()?;
            let (ty, number) = (default.php_type(), option(default.number.map(|number| quote!(#number))));
            Some(quote_spanned!(default.span=> const _: () = ::howdah::__private::check_default(__HOWDAH_PARAMS, #index, #ty, #number);))
        });
        let order = signature.params.split_last().and_then(|(last, others)| {
            others.first().map(|_| quote_spanned!(last.ty.span()=> const _: ::howdah::__private::Arity = ::howdah::__private::Arity::of(__HOWDAH_PARAMS);))
        });
        let static_flag = match (&self.role, signature.receiver) {
            (Role::Function, _) => quote!(::howdah::__private::forbid_this(__HOWDAH_PARAMS)),
            (Role::Method(_), None) => quote!(::howdah::__private::static_unless_this(__HOWDAH_PARAMS)),
            _ => quote!(0),
        };
        let returns = option(self.declares_result().then(|| self.result_type()));
        let is_tentative = signature.declaration.tentative.is_some();
        let attributes = &signature.declaration.php_attributes;
        let deprecation = option(signature.declaration.deprecation.clone());
        let symbol = self.target.as_ref().map(|target| symbol_ident(&target.symbol));
        let handler =
            self.target.as_ref().zip(symbol.as_ref()).map(|(target, symbol)| self.handler(target, symbol));
        let count = signature.params.len();
        let frameless = match self.role {
            Role::Function => quote!(
                ::howdah::__private::frameless!(#name, #count, __HOWDAH_PARAMS, #symbol, __howdah_body)
            ),
            _ => option(None),
        };
        let pure = signature.declaration.is_pure.then(|| quote!(| ::howdah::__private::flags::PURE));
        let symbol = option(symbol.map(|symbol| quote!(#symbol)));
        quote! {{
            #[allow(unused_imports)]
            use ::howdah::__private::{Settled as _, Unbounded as _};
            const __HOWDAH_PARAMS: &[::howdah::__private::ParamDef] = &[#(#params),*];
            #order
            #(#checks)*
            #handler
            ::howdah::__private::FunctionDef {
                name: #name,
                doc: #doc,
                flags: #flags | #static_flag #pure,
                params: __HOWDAH_PARAMS,
                returns: #returns,
                is_tentative: #is_tentative,
                deprecation: #deprecation,
                attributes: &[#attributes],
                handler: #symbol,
                frameless: #frameless,
            }
        }}
    }

    fn declares_result(&self) -> bool {
        match self.role {
            _ if self.signature.declaration.untyped.is_some() => false,
            Role::Function => true,
            Role::Method(_) => !self.name.eq_ignore_ascii_case("__destruct"),
            Role::Constructor(_) => false,
        }
    }

    fn result_type(&self) -> TokenStream {
        let span = self.signature.output_span;
        match (&self.signature.output, &self.target) {
            (Some(ty), _) if may_be_result(ty) => {
                let result = settled(quote!(::howdah::__private::never::<#ty>()), span);
                quote_spanned!(span=> ::howdah::__private::result_type(&|| #result))
            }
            (Some(ty), _) => quote_spanned!(span=> <#ty as ::howdah::__private::IntoPhp>::TYPE),
            // The type cannot be named, but it can be inferred from a call.
            (None, target) => {
                let count = self.signature.params.len() + usize::from(self.signature.receiver.is_some());
                let arguments = (0..count).map(|_| quote!(::howdah::__private::never()));
                let call = target.as_ref().map(|target| self.call(target, arguments, None));
                quote_spanned!(span=> ::howdah::__private::result_type(&|| #call))
            }
        }
    }

    /// `context` is the handler's `Call`. Without one, the call is only type-checked.
    fn call(
        &self,
        target: &Target,
        arguments: impl Iterator<Item = TokenStream>,
        context: Option<&Ident>,
    ) -> TokenStream {
        let (path, span) = (&target.path, self.signature.output_span);
        let mut call = quote_spanned!(span=> #path(#(#arguments),*));
        if self.signature.is_async {
            call = match context {
                Some(context) => quote!(::howdah::__private::block_on(#context.php(), #call)?),
                None => quote!(::howdah::__private::output_of(#call)),
            };
        }
        if self.signature.diverges {
            call = quote!(::core::convert::identity::<::core::convert::Infallible>(#call));
        }
        match &self.signature.output {
            Some(ty) if may_be_result(ty) => settled(call, span),
            Some(_) => call,
            None => {
                let mode = if self.signature.returns_fn_mut { quote!(Exclusive) } else { quote!(Shared) };
                settled(
                    quote_spanned!(span=> ::howdah::__private::Opaque::<_, ::howdah::__private::#mode>::reveal(#call)),
                    span,
                )
            }
        }
    }

    /// The author's expressions stay outside the `unsafe` blocks.
    fn handler(&self, target: &Target, symbol: &Ident) -> TokenStream {
        let Signature { params, receiver, output_span, .. } = &self.signature;
        let local = |name: &str| Ident::new(&format!("__howdah_{name}"), Span::mixed_site());
        let (call, this, result) = (local("call"), local("this"), local("result"));
        let arguments: Vec<Ident> = (0..params.len()).map(|index| local(&index.to_string())).collect();
        let fetches = params.iter().map(|Param { ty, default, .. }| match default {
            Some(default) => {
                let default = &default.expr;
                quote_spanned!(blame(ty)=> #call.param_or::<#ty, _>(|| #default))
            }
            None => quote_spanned!(blame(ty)=> #call.param::<#ty>()),
        });

        // The struct is borrowed after the arguments are converted, since that can run PHP code.
        let (borrow, receiver) = match (&self.role, receiver) {
            (Role::Method(class), Some(Receiver::Shared)) => {
                (quote!(let #this = unsafe { #call.receiver::<#class>() }.borrow()?;), Some(quote!(&*#this)))
            }
            (Role::Method(class), Some(Receiver::Exclusive)) => (
                quote!(let mut #this = unsafe { #call.receiver::<#class>() }.borrow_mut()?;),
                Some(quote!(&mut *#this)),
            ),
            (Role::Method(class), Some(Receiver::Owned(span))) => {
                let class = without_self(quote_spanned!(*span=> Self), Some(class));
                (quote!(let #this = unsafe { #call.own_case::<#class>() }?;), Some(quote!(#this)))
            }
            _ => (quote!(), None),
        };
        let value = self.call(
            target,
            receiver.into_iter().chain(arguments.iter().map(|argument| quote!(#argument))),
            Some(&call),
        );
        let blamed = Ident::new(&result.to_string(), Span::mixed_site().located_at(*output_span));
        let finish = match &self.role {
            Role::Constructor(class) => quote!(unsafe { #call.construct::<#class>(#blamed) }),
            _ => quote!(#call.finish(#blamed)),
        };
        let mut body = quote! {
            #(let #arguments = #fetches?;)*
            #borrow
            let #result = #value;
            #finish
        };
        if self.signature.declaration.is_pure {
            body = quote!(::howdah::__private::run_pure(#call, #[inline(always)] |mut #call| { #body }));
        }
        let (count, text) = (params.len(), symbol.to_string());
        quote! {
            #[inline(always)]
            #[allow(deprecated, unreachable_code, clippy::diverging_sub_expression, unused_mut, clippy::let_unit_value)]
            fn __howdah_body<'a, 'r>(
                mut #call: ::howdah::__private::Call<'a, 'r>,
            ) -> ::howdah::__private::Result<::howdah::__private::Value<'r>> {
                #body
            }

            #[allow(non_snake_case, clippy::redundant_closure)]
            unsafe extern "C" fn #symbol(
                #call: *mut ::howdah::__private::zend_execute_data,
                #result: *mut ::howdah::__private::zval,
            ) {
                unsafe {
                    ::howdah::__private::name_symbol!(#text, #symbol);
                    let #this = &const { ::howdah::__private::Shape::of(__HOWDAH_PARAMS) };
                    ::howdah::__private::invoke::<#count>(#call, #result, #this, #[inline(always)] |#call| __howdah_body(#call))
                }
            }
        }
    }
}

/// Any path can be an alias of `Result`.
fn may_be_result(ty: &TokenStream) -> bool {
    matches!(syn::parse2(ty.clone()), Ok(syn::Type::Path(_) | syn::Type::Group(_) | syn::Type::Paren(_)))
}

/// `result`, with an error such as a `String` converted.
fn settled(result: TokenStream, span: Span) -> TokenStream {
    quote_spanned!(span=> ::howdah::__private::Returned(#result).settle())
}

fn param_def(param: &Param) -> TokenStream {
    let (ty, name) = (&param.ty, c_string(&param.name));
    let default = param.default.iter().map(|default| {
        let (constant, path) = (default.constant(), &default.path);
        quote!(#constant, &[#(#path),*], ::howdah::__private::Bounds::<#ty>::INTS)
    });
    let required = param.is_required.then(|| quote!(.required()));
    let untyped = param.is_untyped.then(|| quote!(.untyped()));
    let attributes = &param.php_attributes;
    let attributes = (!attributes.is_empty()).then(|| quote!(.attributed(&[#attributes])));
    let sensitive = param.is_sensitive.then(|| quote!(.sensitive()));
    quote_spanned! {ty.span()=>
        ::howdah::__private::ParamDef::of::<#ty>(#name) #(.with_default(#default))* #required #untyped #sensitive #attributes
    }
}

fn symbol_ident(symbol: &str) -> Ident {
    format_ident!("{}", symbol.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_"))
}
