//! The traits that have operands: operators, comparisons, and the conversions that feed both.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Ident, Type};

use super::entry::Entry;
use crate::syntax::diagnostics::Errors;

const BINARY: [&str; 11] =
    ["Add", "Sub", "Mul", "Div", "Rem", "Pow", "Shl", "Shr", "BitAnd", "BitOr", "BitXor"];
const UNARY: [&str; 2] = ["Neg", "Not"];

/// The names of the operators' traits.
pub fn names() -> impl Iterator<Item = &'static str> {
    BINARY.into_iter().chain(UNARY)
}

/// The entries that have operands.
#[derive(Default)]
pub struct Operators<'a> {
    operators: Vec<&'a Entry>,
    comparisons: Vec<&'a Entry>,
    sources: Vec<&'a Type>,
}

/// One side, as the runtime takes it and as the trait's method is given it.
struct Side {
    is_own: bool,
    marker: TokenStream,
    ty: TokenStream,
    argument: TokenStream,
}

impl<'a> Operators<'a> {
    /// Takes `entry` if it is of this kind.
    pub fn add(&mut self, entry: &'a Entry, errors: &mut Errors) -> bool {
        let name = entry.name.to_string();
        match (name.as_str(), &entry.subject, &entry.argument) {
            ("PartialEq" | "PartialOrd" | "From" | "TryFrom", Some(subject), _) => {
                errors.at(
                    subject,
                    format!("`{name}` works on both sides already: remove this, and write `{name}<Other>`"),
                );
            }
            ("PartialEq" | "PartialOrd", ..) => self.comparisons.push(entry),
            ("From" | "TryFrom", _, Some(source)) => self.sources.push(source),
            ("From" | "TryFrom", ..) => {
                errors.at(entry, format!("name the operand that converts: write `{name}<i64>` or another"))
            }
            ("Neg" | "Not", _, Some(argument)) => {
                errors.at(argument, format!("`{name}` takes no type: write just `{name}`"))
            }
            _ if names().any(|own| own == name) => self.operators.push(entry),
            _ => return false,
        }
        true
    }

    /// The calls that build the runtime's description.
    pub fn calls(&self, class: &Ident, errors: &mut Errors) -> Vec<TokenStream> {
        if let (Some(source), [], []) = (self.sources.first(), &self.operators[..], &self.comparisons[..]) {
            errors.at(source, "nothing takes this as an operand: list an operator or `PartialEq` too");
        }
        // What names its operand comes before what converts it, and `-$x` before `$x * -1`.
        let mut ranks = [const { Vec::new() }; 3];
        for (rank, operator) in self.operators.iter().filter_map(|entry| self.operator(entry, class, errors))
        {
            ranks[rank].push(operator);
        }
        let operators = ranks.concat();

        // `PartialOrd` answers for `==` too.
        let (mut entries, others): (Vec<&Entry>, _) =
            self.comparisons.iter().partition(|entry| entry.name == "PartialOrd");
        entries.extend(others);
        let (own, mixed): (Vec<&Entry>, Vec<_>) =
            entries.iter().partition(|entry| self.side(entry.argument.as_ref(), class, &entry.name).is_own);
        let converted = own.first().filter(|_| !self.sources.is_empty());
        let comparisons: Vec<_> =
            mixed.iter().chain(converted).map(|entry| self.comparison(entry, class)).collect();
        let state = own.first().map(|Entry { name, .. }| {
            let method = Ident::new(if name == "PartialOrd" { "ordered" } else { "equated" }, name.span());
            quote_spanned!(name.span()=> .#method::<Self>())
        });
        let operators = (!operators.is_empty()).then(|| quote!(.operators(&[#(#operators),*])));
        let comparisons = (!comparisons.is_empty()).then(|| quote!(.comparisons(&[#(#comparisons),*])));
        [state, operators, comparisons].into_iter().flatten().collect()
    }

    /// A side of type `ty`, which is the class if it is left out. `name` names the closure's parameter.
    fn side(&self, ty: Option<&Type>, class: &Ident, name: &Ident) -> Side {
        let mut blamed = class.clone();
        blamed.set_span(class.span().located_at(name.span()));
        let ty = ty.map_or(blamed.to_token_stream(), ToTokens::to_token_stream);
        let sources = self.sources.iter().rev().fold(quote!(()), |rest, source| quote!((#source, #rest)));
        let own = quote_spanned!(name.span()=> ::howdah::__private::Own<#class, #sources>);
        let (is_own, marker, argument) = match ty.to_string() {
            text if *class == text => {
                (true, own, quote_spanned!(name.span()=> <#ty as ::core::clone::Clone>::clone(&*#name)))
            }
            text if text == quote!(&#class).to_string() || text == format!("&{class}") => {
                (true, own, quote!(&*#name))
            }
            _ => (false, quote_spanned!(name.span()=> ::howdah::__private::Other<#ty>), quote!(#name)),
        };
        Side { is_own, marker, ty, argument }
    }

    fn operator(&self, entry: &Entry, class: &Ident, errors: &mut Errors) -> Option<(usize, TokenStream)> {
        let (name, span) = (&entry.name, entry.name.span());
        let [first, second] = operand_names(span);
        let left = self.side(entry.subject.as_ref(), class, &first);
        let right = self.side(entry.argument.as_ref().or(entry.subject.as_ref()), class, &second);
        if !left.is_own && !right.is_own {
            errors.at(entry, format!("one side must be the class: write `Other: {name}<Self>`"));
            return None;
        }
        let method = Ident::new(&name.to_string().to_lowercase(), span);
        let path = if name == "Pow" {
            quote_spanned!(span=> ::howdah::__private::Pow)
        } else {
            quote_spanned!(span=> ::core::ops::#name)
        };
        let opcode = if name == "Neg" { format_ident!("Mul") } else { name.clone() };
        let opcode = quote!(::howdah::__private::Opcode::#opcode);
        let (
            Side { marker: l, ty: l_ty, argument: l_argument, .. },
            Side { marker: r, ty: r_ty, argument: r_argument, .. },
        ) = (&left, &right);
        let (rank, body) = if UNARY.iter().any(|unary| name == unary) {
            let call = quote_spanned!(span=> <#l_ty as #path>::#method(#l_argument));
            (
                0,
                quote_spanned!(span=> ::howdah::__private::unary::<#l, _>(__howdah_operands, #opcode, |#first| #call)),
            )
        } else {
            let call = quote_spanned!(span=> <#l_ty as #path<#r_ty>>::#method(#l_argument, #r_argument));
            let rank = 1 + usize::from(left.is_own && right.is_own);
            (
                rank,
                quote_spanned!(span=> ::howdah::__private::binary::<#l, #r, _>(__howdah_operands, |#first, #second| #call)),
            )
        };
        let run = on_operands(span, quote!(::howdah::__private::Value<'r>), body);
        Some((rank, quote_spanned!(span=> ::howdah::__private::Operator(#opcode, #run))))
    }

    fn comparison(&self, entry: &Entry, class: &Ident) -> TokenStream {
        let span = entry.name.span();
        let [first, second] = operand_names(span);
        let (l, right) =
            (self.side(None, class, &first).marker, self.side(entry.argument.as_ref(), class, &second));
        let (r, other) = (right.marker, if right.is_own { quote!(&*#second) } else { quote!(&#second) });
        let compare = if entry.name == "PartialOrd" {
            quote_spanned!(span=> ::core::cmp::PartialOrd::partial_cmp)
        } else {
            quote_spanned!(span=> ::howdah::__private::equality)
        };
        let body = quote_spanned! {span=>
            ::howdah::__private::comparison::<#l, #r>(__howdah_operands, |#first, #second| #compare(&*#first, #other))
        };
        on_operands(span, quote!(::core::option::Option<::core::cmp::Ordering>), body)
    }
}

/// A function of `__howdah_operands`. A closure would be called through a shim that is not inlined.
fn on_operands(span: Span, result: TokenStream, body: TokenStream) -> TokenStream {
    quote_spanned! {span=> {
        #[inline(always)]
        fn __howdah_run<'r>(
            __howdah_operands: ::howdah::__private::Operands<'_, 'r>,
        ) -> ::howdah::__private::Result<::core::option::Option<#result>> {
            #body
        }
        __howdah_run
    }}
}

fn operand_names(span: Span) -> [Ident; 2] {
    ["__howdah_left", "__howdah_right"].map(|name| Ident::new(name, span))
}
