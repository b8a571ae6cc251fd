//! What a solver and its judge say to each other: protocols and transcripts.

mod channel;
pub(crate) mod lines;
mod link;
mod transcript;

pub(crate) use channel::{Channel, Reader};
pub use link::OwnedMove;
pub(crate) use link::{LineLink, Link};
pub use transcript::Transcript;
