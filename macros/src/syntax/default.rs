//! The expression of a `default` option.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, ExprLit, Lit, LitInt, UnOp};

use super::names::verbatim;
use super::options::ungrouped;
use super::types::without_self;

/// A Rust expression that converts both to a constant and to a value.
pub struct DefaultValue {
    /// The expression.
    pub expr: TokenStream,
    /// Where the author wrote it.
    pub span: Span,
    /// The segments of the path, if it names a constant.
    pub path: Vec<String>,
    /// Its value, if it is written as an integer.
    pub number: Option<i128>,
}

impl DefaultValue {
    /// Gives a type to the literals that have none of their own.
    pub fn new(expr: Expr, self_type: Option<&TokenStream>) -> Self {
        let path = match ungrouped(expr.clone()) {
            Expr::Path(path) => path.path.segments.iter().map(|segment| verbatim(&segment.ident)).collect(),
            _ => Vec::new(),
        };
        Self {
            span: expr.span(),
            path,
            number: number(expr.clone()),
            expr: without_self(typed(expr), self_type),
        }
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

fn number(expr: Expr) -> Option<i128> {
    match ungrouped(expr) {
        Expr::Lit(ExprLit { lit: Lit::Int(number), .. }) => number.base10_parse().ok(),
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => number(*unary.expr)?.checked_neg(),
        Expr::Call(mut call) if is_some(&call) => number(call.args.pop()?),
        _ => None,
    }
}

fn is_some(call: &syn::ExprCall) -> bool {
    matches!(&*call.func, Expr::Path(path) if path.path.is_ident("Some")) && call.args.len() == 1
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
        Expr::Lit(ExprLit { lit: Lit::ByteStr(bytes), .. }) => quote!(#bytes.as_slice()),
        Expr::Reference(reference) if matches!(*reference.expr, Expr::Array(_)) => typed(*reference.expr),
        Expr::Macro(call) if call.mac.path.is_ident("vec") => {
            let items = &call.mac.tokens;
            syn::parse2(quote!([#items])).map_or_else(|_| call.to_token_stream(), typed)
        }
        // Beside a constant, a literal takes that constant's type.
        Expr::Array(array) if array.elems.iter().all(|item| number(item.clone()).is_some()) => {
            let items = array.elems.into_iter().map(typed);
            quote!([#(#items),*])
        }
        Expr::Call(call) if is_some(&call) => {
            let inner = call.args.into_iter().map(typed);
            quote!(::core::option::Option::Some(#(#inner)*))
        }
        other => other.into_token_stream(),
    }
}
