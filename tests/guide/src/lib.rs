//! The pages of the guide, as doctests.

include!(concat!(env!("OUT_DIR"), "/pages.rs"));
