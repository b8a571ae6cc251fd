//! Compiles and runs outside programs under limits. It knows nothing of any game.
//!
//! This is no sandbox: a program runs with the user's rights. The limits are there so that a
//! program which is merely wrong cannot hang or swamp its caller.
//!
//! Each program gets a process group of its own and, if it was compiled, a temporary folder; both
//! go when the work is done. A signal runs no destructors, so a command calls
//! [`clean_up_on_signals`] once. Running anything needs a Unix system.

mod build;
mod child;
mod cleanup;
mod ending;
mod limits;
mod program;
mod source;
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod system;

use std::io;

pub use cleanup::clean_up_on_signals;
pub use limits::Limits;
pub use source::Language;

pub(crate) use internal::*;

/// Not promised, and public only through [`crate::internal`].
pub(crate) mod internal {
    pub use super::child::Child;
    pub use super::cleanup::Folder;
    pub use super::ending::Ending;
    pub use super::program::{Outcome, Program};
    pub use super::source::Source;
}

use crate::text::FileError;

/// Why there is no program to run. Only [`Compile`](Self::Compile) is the program's own fault.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProcessError {
    /// A source file cannot be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// The names of the files tell no language, or languages that cannot be linked.
    #[error("cannot build {0}: give one .pas, .py or .rs file, or any number of .c and .cpp files")]
    Language(String),
    /// The compiler is not installed.
    #[error("there is no {language} compiler `{command}`; install one, or name it in the variable {variable}")]
    MissingCompiler {
        /// What was to be compiled.
        language: Language,
        /// The command that was tried.
        command: String,
        /// The environment variable that names another.
        variable: &'static str,
    },
    /// The compiler rejected the source with these messages.
    #[error("it does not compile:\n{0}")]
    Compile(String),
    /// The system would not start this command.
    #[error("cannot run `{0}`: {1}")]
    Start(String, io::Error),
    /// A temporary file or folder cannot be made.
    #[error("cannot make a temporary file: {0}")]
    Temporary(io::Error),
}
