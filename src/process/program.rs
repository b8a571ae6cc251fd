//! Something that can be run, any number of times and from any thread.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use super::{Child, Ending, Folder, Limits, ProcessError};

/// A command, or what [`build`](Self::build) made of source files.
///
/// ```
/// # #[cfg(unix)] {
/// use ulam_game::internal::{Ending, Program, Source};
/// use ulam_game::process::Limits;
///
/// let source = Source::new("seven.c", "#include <stdio.h>\nint main(void) { puts(\"7\"); return 0; }");
/// let outcome = Program::build(&[source])?.run(b"", Limits::default())?;
/// assert_eq!((outcome.ending, &outcome.output[..]), (Ending::Exited(0), &b"7\n"[..]));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Program {
    pub(super) words: Vec<OsString>,
    /// Holds what was built. A built program also runs there, so that its litter goes with it.
    pub(super) folder: Option<Folder>,
}

/// What a batch run left behind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// How it ended. Only `Exited(0)` is success.
    pub ending: Ending,
    /// What it wrote to stdout.
    pub output: Vec<u8>,
    /// The start and the end of what it wrote to stderr.
    pub errors: String,
}

impl Program {
    /// A program and its arguments, which no shell reads. It runs in the current folder.
    pub fn command(words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { words: words.into_iter().map(Into::into).collect(), folder: None }
    }

    /// The same program, talking on descriptors 4 (in) and 3 (out). Its stdin is empty and its
    /// stdout joins stderr, so code that is linked into it cannot disturb the conversation.
    pub(crate) fn on_private_pipes(self) -> Self {
        let shell = ["/bin/sh", "-c", r#"exec "$@" 4<&0 3>&1 </dev/null >&2"#, "sh"].map(OsString::from);
        Self { words: shell.into_iter().chain(self.words).collect(), ..self }
    }

    /// Starts it for a conversation.
    pub fn start(&self, limits: Limits) -> Result<Child, ProcessError> {
        self.spawn(self.folder.as_ref(), limits, false)
    }

    /// Runs it to its end, with `input` on its stdin.
    pub fn run(&self, input: &[u8], limits: Limits) -> Result<Outcome, ProcessError> {
        Ok(finish(self.spawn(self.folder.as_ref(), limits, true)?, input))
    }

    /// The same with `folder` as its working folder, for a program that reads and writes files.
    /// Relative paths among a command's arguments then start from there.
    pub fn run_in(&self, folder: &Folder, input: &[u8], limits: Limits) -> Result<Outcome, ProcessError> {
        Ok(finish(self.spawn(Some(folder), limits, true)?, input))
    }

    fn spawn(&self, folder: Option<&Folder>, limits: Limits, batch: bool) -> Result<Child, ProcessError> {
        let name = Path::new(self.words.first().map_or("".as_ref(), OsString::as_os_str));
        let failed = |error| ProcessError::Start(name.display().to_string(), error);
        // A bare name is looked up; a path must still lead to the file from another folder.
        let is_path = name.components().count() > 1;
        let mut command = Command::new(if is_path { std::path::absolute(name).map_err(failed)? } else { name.into() });
        command.args(self.words.iter().skip(1));
        if let Some(folder) = folder {
            command.current_dir(folder.path()).env("TMPDIR", folder.path());
        }
        Child::spawn(&mut command, limits, batch).map_err(failed)
    }
}

fn finish(mut child: Child, input: &[u8]) -> Outcome {
    // If this fails, `receive` tells how.
    let _ = child.send(input);
    child.close_input();
    let mut output = Vec::new();
    loop {
        if let Err(ending) = child.receive(&mut output) {
            return Outcome { ending, output, errors: child.errors() };
        }
    }
}
