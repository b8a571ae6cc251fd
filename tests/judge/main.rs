//! The adversary, and its two commands: `ulam judge` and `ulam play`.

mod adversary;
#[path = "../common/mod.rs"]
mod common;
mod hosts;
mod play;
