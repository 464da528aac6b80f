//! Macros for the parts that many conversions share.

/// Types whose conversion cannot fail.
macro_rules! into_php {
    ($($ty:ty: $declared:ident = |$php:ident, $value:pat_param| $convert:expr;)*) => {$(
        impl<'r> IntoPhp<'r> for $ty {
            const TYPE: Type = Type::$declared;

            #[inline(always)]
            fn into_php(self, $php: Php<'r>) -> Result<Value<'r>> {
                let $value = self;
                Ok($convert)
            }
        }
    )*};
}

/// Types whose bytes are copied into a string.
macro_rules! copied_into_php {
    (|$this:ident| $bytes:expr; $($ty:ty),*) => {$(
        impl<'r> IntoPhp<'r> for $ty {
            const TYPE: Type = Type::STRING;

            #[inline]
            fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
                Self::clone_into_php(&self, php, $crate::convert::Depth::TOP)
            }

            #[inline]
            fn clone_into_php(&self, php: Php<'r>, _: $crate::convert::Depth) -> Result<Value<'r>> {
                let $this = self;
                Ok(Str::new(php, $bytes).into())
            }
        }
    )*};
    ($($ty:ty),*) => { copied_into_php!(|this| this; $($ty),*); };
}

/// The methods of a type that holds other values, and passes the depth on to them.
macro_rules! nested {
    (|$this:ident, $php:ident, $depth:ident| $convert:expr) => {
        #[inline(always)]
        fn into_php(self, php: Php<'r>) -> Result<Value<'r>> {
            self.into_php_at(php, Depth::TOP)
        }

        #[inline]
        fn into_php_at(self, $php: Php<'r>, $depth: Depth) -> Result<Value<'r>> {
            let $this = self;
            $convert
        }
    };
}

/// For a [`FromPhp`](super::FromPhp) type that borrows nothing. A scope that no element needs costs nothing.
macro_rules! borrows_nothing {
    () => {
        #[inline(always)]
        fn from_slot(slot: $crate::value::array::Slot<'a, 'r>, _: &'a Scope<'r>) -> Result<Self> {
            $crate::convert::element::read_unusual(slot)
        }
    };
}
