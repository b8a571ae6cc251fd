//! The one place that takes a game to its bounds, their basis and a player.

pub(crate) mod comparison;
mod either;
mod optimum;
mod own;
mod table;

pub use own::{OwnSolver, SetupError};
pub(crate) use table::verify_table;
