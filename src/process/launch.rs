//! Turns a command line into a child: where it works, what it may write to, and its environment.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use super::child::{Child, Outcome};
use super::cleanup::Folder;
use super::error::ProcessError;
use super::limits::{Limits, Mode};
use super::system::Sandbox;

/// Environment variables, beside those of the host.
pub(super) type Variables = Vec<(&'static str, OsString)>;

pub(super) struct Launch<'a> {
    pub words: Vec<OsString>,
    pub variables: Variables,
    pub place: Place<'a>,
    pub limits: Limits,
}

/// Where a process works.
#[derive(Clone, Copy)]
pub(super) enum Place<'a> {
    /// The host's working folder. In the sandbox it gets a scratch folder as well.
    Current,
    /// The folder that holds the program. In the sandbox it gets a scratch folder instead.
    Shared(&'a Folder),
    /// A folder that is its own to write to.
    Own(&'a Folder),
}

impl Launch<'_> {
    /// Runs it to its end, with `input` on its stdin.
    pub fn run(self, input: &[u8]) -> Result<Outcome, ProcessError> {
        Ok(self.start(Mode::Batch)?.finish(input))
    }

    pub fn start(self, mode: Mode) -> Result<Child, ProcessError> {
        let Self { words, variables, place, limits } = self;
        let name = Path::new(words.first().map_or("".as_ref(), OsString::as_os_str));
        let failed = |error| ProcessError::Start(name.display().to_string(), error);
        // A bare name is looked up; a path must still lead to the file from another folder.
        let is_path = name.components().count() > 1;
        let mut command = Command::new(if is_path { std::path::absolute(name).map_err(failed)? } else { name.into() });
        command.args(words.iter().skip(1)).envs(variables);

        let (given, needs_scratch) = match place {
            Place::Current => (None, limits.sandbox),
            Place::Shared(folder) => (Some(folder), limits.sandbox),
            Place::Own(folder) => (Some(folder), false),
        };
        let scratch = needs_scratch.then(Folder::new).transpose()?;
        let writable = scratch.as_ref().or(given).map(Folder::path);
        if let Some(folder) = writable {
            command.env("TMPDIR", folder);
            if given.is_some() {
                command.current_dir(folder);
            }
        }
        let sandbox =
            writable.filter(|_| limits.sandbox).map(Sandbox::new).transpose().map_err(ProcessError::Sandbox)?;
        let child = Child::spawn(&mut command, limits, mode, sandbox).map_err(failed)?;
        Ok(child.hiding(given.into_iter().chain(&scratch)).keeping(scratch.map(Into::into)))
    }
}
