//! Why there is no program to run.

use std::io;

use super::source::Language;
use crate::text::FileError;

/// Why there is no program to run. Only [`Compile`](Self::Compile) is the program's own fault.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProcessError {
    /// A source file cannot be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// The names of the files tell no language, or languages that cannot be linked.
    #[error("cannot build {0}: give one .pas, .py or .rs file, or any number of .java files or of .c and .cpp files")]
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
    /// An environment variable that names a compiler or its flags cannot be split into words.
    #[error("cannot read the variable {0}: it must be text, with every quote closed")]
    Variable(&'static str),
    /// The compiler rejected the source with these messages.
    #[error("it does not compile:\n{0}")]
    Compile(String),
    /// The system would not start this command.
    #[error("cannot run `{0}`: {1}")]
    Start(String, io::Error),
    /// The sandbox was asked for, and the system cannot provide it, for this reason.
    #[error("there is no sandbox on this system: {0}")]
    Sandbox(String),
    /// A temporary file or folder cannot be made.
    #[error("cannot make a temporary file: {0}")]
    Temporary(io::Error),
}
