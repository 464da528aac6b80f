//! What `setlocale(LC_CTYPE, …)` decides.

use std::ffi::c_int;

use super::Php;

macro_rules! classes {
    ($($(#[$doc:meta])* $variant:ident $function:ident,)*) => {
        /// A class of C's `<ctype.h>`. Which bytes belong to it depends on the script's locale.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum ByteClass {
            $($(#[$doc])* $variant,)*
        }

        impl ByteClass {
            /// Whether `byte` is in this class, in the locale that the script has set.
            #[inline]
            pub fn contains(self, _: Php<'_>, byte: u8) -> bool {
                unsafe extern "C" {
                    $(fn $function(byte: c_int) -> c_int;)*
                }
                // SAFETY: these are defined for every `unsigned char`.
                unsafe { (match self { $(Self::$variant => $function(byte.into()),)* }) != 0 }
            }
        }
    };
}

classes! {
    /// Letters and digits.
    Alnum isalnum,
    /// Letters.
    Alpha isalpha,
    /// Control characters.
    Cntrl iscntrl,
    /// Decimal digits.
    Digit isdigit,
    /// What leaves ink.
    Graph isgraph,
    /// Lower-case letters.
    Lower islower,
    /// What leaves ink, and the space.
    Print isprint,
    /// What leaves ink and is no letter or digit.
    Punct ispunct,
    /// White space.
    Space isspace,
    /// Upper-case letters.
    Upper isupper,
    /// Hexadecimal digits.
    Xdigit isxdigit,
}
