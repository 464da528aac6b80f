//! The expression of a `default` option.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, ExprLit, Lit, LitInt};

use super::options::ungrouped;
use super::types::without_self;

/// A Rust expression that converts both to a constant and to a value.
pub struct DefaultValue {
    /// The expression.
    pub expr: TokenStream,
    /// Where the author wrote it.
    pub span: Span,
}

impl DefaultValue {
    /// Gives a type to the literals that have none of their own.
    pub fn new(expr: Expr, self_type: Option<&TokenStream>) -> Self {
        Self { span: expr.span(), expr: without_self(typed(expr), self_type) }
    }

    /// A `ConstantFn`.
    pub fn constant(&self) -> TokenStream {
        constant_fn(&self.expr, self.span)
    }

    /// A constant expression for the default's PHP type.
    pub fn php_type(&self) -> TokenStream {
        let expr = &self.expr;
        quote_spanned!(self.span=> ::howdah::__private::result_type(&|| #expr))
    }
}

/// A `ConstantFn` that evaluates `expr`.
pub fn constant_fn(expr: &TokenStream, span: Span) -> TokenStream {
    quote_spanned!(span=> || ::howdah::__private::IntoConstant::into_constant(#expr))
}

fn typed(expr: Expr) -> TokenStream {
    match ungrouped(expr) {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => quote!(::howdah::__private::literal!(#text)),
        Expr::Lit(ExprLit { lit: Lit::Int(number), .. }) if number.suffix().is_empty() => {
            LitInt::new(&format!("{number}i64"), number.span()).into_token_stream()
        }
        Expr::Unary(mut unary) if matches!(*unary.expr, Expr::Lit(_)) => {
            *unary.expr = Expr::Verbatim(typed((*unary.expr).clone()));
            unary.into_token_stream()
        }
        Expr::Path(path) if path.path.is_ident("None") => quote!(::core::option::Option::<()>::None),
        Expr::Array(array) if array.elems.is_empty() => quote!([0i64; 0]),
        other => other.into_token_stream(),
    }
}
