//! Exports the core features, so that PHP scripts can check them.
