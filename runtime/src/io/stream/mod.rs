//! PHP's streams as Rust's readers and writers, and the other way round. Needs the `streams` feature.
//!
//! | To | Use |
//! | --- | --- |
//! | Take a stream from PHP, or open a URL | [`Stream`] |
//! | Return a reader or a writer as a stream | [`NativeStream`] |
//! | Serve `scheme://` URLs | [`Wrapper`] |
//! | Offer a filter to `stream_filter_append` | [`Filter`] |

mod attached;
mod chain;
mod device;
mod directory;
mod failure;
mod file_like;
pub(crate) mod filter;
mod handle;
mod location;
mod native;
mod open;
mod pin;
mod transfer;
mod turn;
pub(crate) mod wrapper;

pub use filter::Filter;
pub use handle::Stream;
pub use location::{Location, Metadata};
pub use native::{NativeStream, StreamBuilder};
pub use wrapper::Wrapper;

/// Calls a stream function, adding the call depth and the source locations that debug builds take.
macro_rules! traced {
    ($function:ident($($argument:expr),*)) => {{
        #[cfg(php_debug)]
        let result = sys::$function($($argument,)* 0, c"howdah".as_ptr(), 0, std::ptr::null(), 0);
        #[cfg(not(php_debug))]
        let result = sys::$function($($argument),*);
        result
    }};
}
pub(super) use traced;
