//! Minimax values, and the strategies that reach them.

mod one_lie;

pub use one_lie::{OneLieValues, TooManyForTable};
