//! Splits source into tokens with the engine's lexer.

use std::{mem, slice};

use super::frame::NoFibers;
use super::token_ids::{
    self, T_COMMENT, T_DOC_COMMENT, T_HALT_COMPILER, T_INLINE_HTML, T_OPEN_TAG, T_WHITESPACE,
};
use crate::engine::globals::{cg, scng};
use crate::engine::{Php, bailout};
use crate::error::{Error, Result};
use crate::sys;
use crate::value::{Str, Value};

/// The tokens of some source, with a copy of their text.
#[derive(Clone, Debug, Default)]
pub struct Tokens {
    text: Vec<u8>,
    spans: Vec<Span>,
}

#[derive(Clone, Debug)]
struct Span {
    id: u32,
    line: u32,
    end: usize,
}

/// One token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    /// One of [`token_ids`], or the code of a single character.
    pub id: u32,
    /// The source text.
    pub text: &'a [u8],
    /// The line that it starts on.
    pub line: u32,
}

impl Token<'_> {
    /// A name such as `T_VARIABLE`, or `None` for a single character.
    #[inline]
    pub fn name(&self) -> Option<&'static str> {
        token_ids::name(self.id)
    }
}

impl Tokens {
    /// The tokens, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Token<'_>> + DoubleEndedIterator {
        self.spans.iter().enumerate().map(|(index, span)| {
            let start = index.checked_sub(1).map_or(0, |before| self.spans[before].end);
            Token { id: span.id, text: &self.text[start..span.end], line: span.line }
        })
    }

    /// # Safety
    /// The bytes from `start` to `end` are in the scanner's buffer.
    #[inline]
    unsafe fn push(&mut self, id: u32, line: u32, start: *const u8, end: *const u8) {
        // SAFETY: the caller's contract.
        self.text.extend_from_slice(unsafe { slice::from_raw_parts(start, end.offset_from_unsigned(start)) });
        self.spans.push(Span { id, line, end: self.text.len() });
    }
}

/// Splits the contents of a file into the tokens that `token_get_all` gives. It needs no ext/tokenizer.
///
/// Source with syntax errors has tokens too, so this fails only when the script is ending.
///
/// ```no_run
/// use howdah::compiler::{token_ids, tokenize};
/// use howdah::prelude::*;
///
/// #[php_function]
/// fn count_comments(php: Php<'_>, source: &[u8]) -> Result<usize> {
///     Ok(tokenize(php, source)?.iter().filter(|token| token.id == token_ids::T_COMMENT).count())
/// }
/// ```
pub fn tokenize(php: Php<'_>, source: impl AsRef<[u8]>) -> Result<Tokens> {
    let mut source = Value::from(Str::new(php, source));
    // A warning of the lexer's can reach an output handler.
    let _no_fibers = NoFibers::new(php);
    // SAFETY: the scanner's state is put back, unless a bailout has ended its use. It pads the string in place.
    unsafe {
        let mut saved: sys::zend_lex_state = mem::zeroed();
        let (saved, buffer) = (&raw mut saved, (&raw mut source).cast());
        php.attempt(move || {
            sys::zend_save_lexical_state(saved);
            sys::zend_prepare_string_for_scanning(buffer, sys::zend_empty_string);
            (*scng()).yy_state = sys::yycINITIAL as _;
        })?;
        let tokens = scan(php);
        bailout::guard(move || sys::zend_restore_lexical_state(saved)).map_err(|_| Error::halt())?;
        tokens
    }
}

/// # Safety
/// The scanner has been given its source.
#[inline]
unsafe fn scan(php: Php<'_>) -> Result<Tokens> {
    let (mut tokens, mut line) = (Tokens::default(), 1);
    // How many more tokens make up `__halt_compiler();`, after which the rest is data.
    let mut before_data = None;
    // SAFETY: the caller's contract.
    unsafe {
        loop {
            let mut value = mem::zeroed();
            let id = php.guarded(|| sys::lex_scan(&mut value, std::ptr::null_mut()))? as u32;
            drop(Value::take(&value));
            // Outside the parser, the lexer throws and carries on.
            if let Err(error) = php.check()
                && error.is_halt()
            {
                return Err(error);
            }
            if id == 0 {
                return Ok(tokens);
            }
            let text = (*scng()).yy_text;
            tokens.push(id, line, text, text.add((*scng()).yy_leng as usize));
            before_data = match (before_data, id) {
                (None, T_HALT_COMPILER) => Some(3),
                (None, _) | (_, T_WHITESPACE | T_OPEN_TAG | T_COMMENT | T_DOC_COMMENT) => before_data,
                (Some(1), _) => break,
                (Some(count), _) => Some(count - 1),
            };
            if mem::take(&mut (*cg()).increment_lineno) {
                (*cg()).zend_lineno += 1;
            }
            line = (*cg()).zend_lineno as u32;
        }
        if (*scng()).yy_cursor < (*scng()).yy_limit {
            tokens.push(T_INLINE_HTML, line, (*scng()).yy_cursor, (*scng()).yy_limit);
        }
    }
    Ok(tokens)
}
