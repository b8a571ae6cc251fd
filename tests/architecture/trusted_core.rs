//! The trusted core as a crate of its own, which `cargo test` builds. It stops compiling if the
//! checker or the walk comes to need anything else, even a method that another module adds to one of their types.
#![allow(dead_code, missing_docs, unused_imports)]

#[path = "../../src/certificate/mod.rs"]
mod certificate;
#[path = "../../src/game/mod.rs"]
mod game;
#[path = "../../src/progress.rs"]
mod progress;
#[path = "../../src/text/mod.rs"]
mod text;
#[path = "../../src/walk/mod.rs"]
mod walk;
