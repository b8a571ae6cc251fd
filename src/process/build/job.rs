//! The sources of one program in their folder, and the search for a dialect that takes them.

use std::ffi::OsString;

use crate::process::cleanup::Folder;
use crate::process::error::ProcessError;
use crate::process::source::Source;
use crate::process::tool::{Rejection, Tool};

pub(super) const EXECUTABLE: &str = "program.out";

pub(super) struct Job<'a> {
    pub sources: &'a [Source],
    pub folder: Folder,
    sandbox: bool,
}

/// A compiler and its whole command line.
pub(super) type Attempt<'a> = (&'a Tool, Vec<OsString>);

impl<'a> Job<'a> {
    pub fn new(sources: &'a [Source], sandbox: bool) -> Result<Self, ProcessError> {
        let folder = Folder::new()?;
        sources.iter().try_for_each(|source| folder.write(&source.name, &source.text))?;
        Ok(Self { sources, folder, sandbox })
    }

    pub fn run(&self, (tool, line): &Attempt<'_>) -> Result<Option<Rejection>, ProcessError> {
        tool.run(line.clone(), &self.folder, self.sandbox)
    }

    /// Tries one compiler with the default flags of each dialect in turn.
    pub fn compile(&self, tool: &Tool, dialects: &[impl AsRef<str>], arguments: &[&str]) -> Result<(), ProcessError> {
        let attempts: Vec<_> = dialects.iter().map(|flags| (tool, tool.line(flags.as_ref(), arguments))).collect();
        self.first_accepted(&attempts, &self.sources[0]).map(drop)
    }

    /// The index of the first attempt that succeeds. If none does, the one with the fewest complaints
    /// about `source` is likely the dialect that was meant.
    pub fn first_accepted(&self, attempts: &[Attempt<'_>], source: &Source) -> Result<usize, ProcessError> {
        let mut complaints = Vec::new();
        for (index, attempt) in attempts.iter().enumerate() {
            // The user's flags can make two dialects one.
            if attempts[..index].iter().any(|(_, line)| *line == attempt.1) {
                continue;
            }
            match self.run(attempt) {
                Ok(None) => return Ok(index),
                Ok(Some(Rejection(messages))) => complaints.push(messages),
                Err(ProcessError::MissingCompiler { .. }) if !complaints.is_empty() => {}
                Err(error) => return Err(error),
            }
        }
        // A compiler that does not know a dialect complains little, but not about the source.
        let rank = |messages: &String| (!messages.contains(&source.name), messages.matches("rror").count());
        Err(ProcessError::Compile(complaints.into_iter().min_by_key(rank).unwrap_or_default()))
    }
}
