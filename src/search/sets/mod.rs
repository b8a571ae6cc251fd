//! The game in which any set is a question, with any number of lies. `docs/mathematics.md` explains the method.

mod bands;
mod bounds;
mod cases;
mod cells;
pub(crate) mod complete;
mod descent;
mod every_lie;
mod explain;
pub(super) mod formula;
mod heuristic;
mod layer;
mod losses;
mod perfect;
pub(super) mod solve;
pub(super) mod threshold;
