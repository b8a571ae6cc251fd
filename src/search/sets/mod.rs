//! The game in which any set is a question, with any number of lies. `docs/mathematics.md` explains the method.

mod balance;
mod bands;
mod bounds;
mod cases;
mod cells;
pub(crate) mod complete;
mod descent;
mod every_lie;
mod explain;
mod export;
pub(super) mod formula;
mod greedy;
mod heuristic;
mod layer;
mod losses;
mod nearest;
mod parent;
mod perfect;
mod plan;
mod planned;
mod questioner;
mod share;
mod slacks;
pub(super) mod solve;
pub(super) mod threshold;
