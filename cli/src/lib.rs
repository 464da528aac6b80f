//! What `cargo howdah` shares with Howdah's own developer tasks: finding PHP, building extensions and running
//! their `.phpt` files. It is not a stable API.

pub mod cargo;
pub mod cc;
pub mod files;
pub mod load;
pub mod php;
pub mod phpt;
pub mod process;
pub mod system;
pub mod workspace;
