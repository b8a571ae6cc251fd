//! Compiles and runs outside programs under limits. It knows nothing of any game.
//!
//! A program runs with the user's rights, unless [`Limits::with_sandbox`] takes some of them away.
//! The other limits are there so that a program which is merely wrong cannot hang or swamp its caller.
//!
//! A program's descendants and temporary folders go when the work is done. A signal runs no
//! destructors, so a command calls [`clean_up_on_signals`] once. Running anything needs a Unix system.

mod build;
mod child;
mod cleanup;
mod clock;
mod ending;
mod error;
mod launch;
mod limits;
mod meter;
mod program;
mod source;
#[cfg_attr(not(unix), path = "system/unsupported.rs")]
mod system;
mod tokens;
mod tool;

pub use cleanup::clean_up_on_signals;
pub use error::ProcessError;
pub use limits::Limits;
pub use source::Language;

pub(crate) use internal::*;
pub(crate) use source::Origin;

/// Not promised, and public only through [`crate::internal`].
pub(crate) mod internal {
    pub use crate::process::child::{Child, Outcome};
    pub use crate::process::cleanup::Folder;
    pub use crate::process::clock::Clock;
    pub use crate::process::ending::Ending;
    pub use crate::process::program::Program;
    pub use crate::process::source::Source;
    pub use crate::process::system::before_fatal_signal;
}
