//! Minimax values, the strategies that reach them, and the refutations of anything better.
//!
//! [`OneLieValues`] searches the one-lie game exhaustively. [`Search`] takes any number of lies;
//! `docs/mathematics.md` explains how. Both take any set as a question: for comparisons, see
//! [`comparison`](crate::comparison).

pub(crate) mod comparison;
mod effort;
mod estimate;
mod one_lie;
mod sets;
mod wide;

pub use estimate::Estimate;
pub use one_lie::{OneLieValues, TooManyForTable};
pub use sets::bands::Band;
pub(crate) use sets::bands::in_order;
pub use sets::cells::Cell;
pub use sets::solve::{Search, Solution};
