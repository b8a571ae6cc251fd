//! What a solver and its judge say to each other: protocols and transcripts.

mod protocol;
mod transcript;

pub use protocol::{MoveError, OwnedMove};
pub use transcript::Transcript;
