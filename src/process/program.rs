//! Something that can be run, any number of times and from any thread.

use std::ffi::OsString;
use std::sync::OnceLock;

use super::build::{self, Start};
use super::child::{Child, Outcome};
use super::cleanup::Folder;
use super::clock::{Clock, Shifter};
use super::error::ProcessError;
use super::launch::{Launch, Place};
use super::limits::{Limits, Mode};
use super::source::Source;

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
    start: Start,
    /// Holds what was built. A built program also runs there, so that its litter goes with it.
    folder: Option<Folder>,
    /// For a command, it is made on first use.
    shifter: OnceLock<Shifter>,
    has_private_pipes: bool,
}

impl Program {
    /// A program and its arguments, which no shell reads. It runs in the current folder.
    pub fn command(words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let start = Start::Words(words.into_iter().map(Into::into).collect());
        Self { start, folder: None, shifter: OnceLock::new(), has_private_pipes: false }
    }

    /// Builds a program in a temporary folder, which lasts as long as the program does.
    ///
    /// The first source sets the language. C, C++ and Java files are all compiled; in the other
    /// languages the first file is the program, and the rest are there for it to import.
    /// `docs/running.md` lists the compilers, and the variables that name others or add flags.
    pub fn build(sources: &[Source]) -> Result<Self, ProcessError> {
        Self::build_under(sources, Limits::default())
    }

    /// The same, with the compiler in the sandbox if `limits` ask for one. Its time and memory are its own.
    pub fn build_under(sources: &[Source], limits: Limits) -> Result<Self, ProcessError> {
        let (folder, start, shifter) = build::build(sources, limits.sandbox)?;
        Ok(Self { start, folder: Some(folder), shifter: shifter.into(), has_private_pipes: false })
    }

    /// The same program, talking on descriptors of its own, so that code which is linked into it cannot
    /// disturb the conversation.
    pub(crate) fn on_private_pipes(self) -> Self {
        Self { has_private_pipes: true, ..self }
    }

    /// Whether its processes see different times of day.
    pub fn clock(&self) -> Clock {
        self.shifter().clock()
    }

    /// Starts it for a conversation.
    pub fn start(&self, limits: Limits) -> Result<Child, ProcessError> {
        let mode = if self.has_private_pipes { Mode::PrivateConversation } else { Mode::Conversation };
        Ok(self.launch(limits).start(mode)?.keeping(self.shifter().folder()))
    }

    /// Runs it to its end, with `input` on its stdin.
    pub fn run(&self, input: &[u8], limits: Limits) -> Result<Outcome, ProcessError> {
        self.launch(limits).run(input)
    }

    /// The same with `folder` as its working folder, for a program that reads and writes files.
    /// Relative paths among a command's arguments then start from there.
    pub fn run_in(&self, folder: &Folder, input: &[u8], limits: Limits) -> Result<Outcome, ProcessError> {
        Launch { place: Place::Own(folder), ..self.launch(limits) }.run(input)
    }

    fn launch(&self, limits: Limits) -> Launch<'_> {
        let words = self.start.words(limits);
        let mut variables = self.shifter().variables();
        variables.extend(self.folder.is_some().then(|| ("ONLINE_JUDGE", "1".into())));
        Launch { words, variables, place: self.folder.as_ref().map_or(Place::Current, Place::Shared), limits }
    }

    fn shifter(&self) -> &Shifter {
        self.shifter.get_or_init(|| Shifter::for_command(&self.start.words(Limits::default())))
    }
}
