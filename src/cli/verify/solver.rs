//! How `verify` and `replay` name a solver and its limits, and how that is written back as a command.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use ulam_game::game::Ask;
use ulam_game::process::ProcessError;
use ulam_game::verify::{OutsideSolver, Protocol};

use crate::cli::args::{AskArg, LimitArgs, NumberingArg, parse_budget};

#[derive(clap::Args)]
pub struct SolverArgs {
    #[command(flatten)]
    ask: AskArg,

    /// The most questions allowed [default: the optimum]
    #[arg(long, value_name = "Q", value_parser = parse_budget)]
    pub questions: Option<u32>,

    /// Build the source file together with this adapter to the line protocol; may be repeated
    #[arg(long, value_name = "ADAPTER", conflicts_with = "command", help_heading = OUTSIDE)]
    with: Vec<PathBuf>,

    #[command(flatten, next_help_heading = OUTSIDE)]
    numbering: NumberingArg,

    #[command(flatten)]
    limits: LimitArgs,

    /// A program on the line protocol, and its arguments
    #[arg(last = true, help_heading = None)]
    command: Vec<OsString>,
}

pub const OUTSIDE: &str = "Source files and programs (they run with your rights, unless --sandbox)";

impl SolverArgs {
    pub fn has_command(&self) -> bool {
        !self.command.is_empty()
    }

    pub fn ask(&self) -> Ask {
        self.ask.ask
    }

    pub fn protocol(&self) -> Protocol {
        self.numbering.protocol()
    }

    /// Whether the solver is a process of its own, and not a strategy that this program plays.
    pub fn is_outside(&self, file: Option<&Path>) -> bool {
        file.map_or(self.has_command(), |file| !self.with.is_empty() || OutsideSolver::can_open(file))
    }

    /// Fails unless these options go with these solver files.
    pub fn check(&self, files: &[PathBuf]) -> anyhow::Result<()> {
        anyhow::ensure!(
            files.is_empty() || !self.has_command(),
            "name either a file or a command after `--`, not both"
        );
        anyhow::ensure!(self.with.is_empty() || !files.is_empty(), "--with needs a source file to go with");
        Ok(())
    }

    pub fn open_outside(&self, file: Option<&Path>) -> Result<OutsideSolver, ProcessError> {
        let solver = match file {
            Some(file) => OutsideSolver::open_under(file, &self.with, self.limits.limits())?,
            None => OutsideSolver::command(&self.command),
        };
        Ok(solver.with_protocol(self.protocol()).with_limits(self.limits.limits()))
    }

    /// The solver as a person would name it.
    pub fn name(&self, file: Option<&Path>) -> String {
        match file {
            Some(file) => file.display().to_string(),
            None if self.has_command() => self.command.iter().map(quoted).collect::<Vec<_>>().join(" "),
            None => "built-in".into(),
        }
    }

    /// The end of a command line that names the same solver under the same limits.
    pub fn words(&self, file: Option<&Path>, protocol: Protocol) -> String {
        let mut words: Vec<String> = file.iter().map(|file| quoted_path(file)).collect();
        words.extend(self.with.iter().map(|adapter| format!("--with {}", quoted_path(adapter))));
        words.extend((self.ask() != Ask::Any).then(|| format!("--ask {}", self.ask())));
        words.extend(self.questions.map(|questions| format!("--questions {questions}")));
        words.extend((protocol == Protocol::OneBased).then(|| "--one-based".into()));
        words.extend(self.limits.timeout.map(|time| format!("--timeout {}", time.as_secs_f64())));
        words.extend(self.limits.memory.map(|mebibytes| format!("--memory {mebibytes}")));
        words.extend(self.limits.sandbox.then(|| "--sandbox".into()));
        words.extend(self.has_command().then(|| format!("-- {}", self.name(None))));
        words.iter().map(|word| format!(" {word}")).collect()
    }
}

/// A path as one word of a POSIX shell, which cannot be taken for an option.
pub fn quoted_path(path: &Path) -> String {
    if path.as_os_str().as_encoded_bytes().starts_with(b"-") { quoted(Path::new(".").join(path)) } else { quoted(path) }
}

fn quoted(word: impl AsRef<OsStr>) -> String {
    let bytes = word.as_ref().as_encoded_bytes();
    if !bytes.is_empty() && bytes.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_-+./:,@".contains(byte)) {
        return String::from_utf8_lossy(bytes).into();
    }
    // Bytes that are not text, as in a name from DOS, are spelled out.
    let chunk = |chunk: std::str::Utf8Chunk<'_>| {
        let spelled = chunk.invalid().iter().map(|byte| format!(r#"'"$(printf '\{byte:o}')"'"#));
        chunk.valid().replace('\'', r"'\''") + &spelled.collect::<String>()
    };
    format!("'{}'", bytes.utf8_chunks().map(chunk).collect::<String>())
}
