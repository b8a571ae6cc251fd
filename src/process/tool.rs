//! A compiler or an interpreter, as the user's environment names it.

use std::env::{self, VarError};
use std::ffi::{OsStr, OsString};
use std::io::ErrorKind;
use std::time::Duration;

use super::cleanup::Folder;
use super::ending::Ending;
use super::error::ProcessError;
use super::launch::{Launch, Place};
use super::limits::Limits;
use super::source::Language;
use crate::text::printable;

/// A compiler gets limits too: `#include "/dev/zero"` and runaway templates would never end.
const COMPILER_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(60),
    wall: Duration::from_secs(30),
    memory: 2 << 30,
    output: 256 << 20,
    sandbox: false,
};

/// How many lines of a compiler's messages are passed on.
const MESSAGE_LINES: usize = 20;

/// A default flag is left out if the user has one for the same setting; each is known by how it begins.
/// Order alone would not do: the flags in `$CC` come first, and some tools refuse a repeated setting.
const OVERRIDES: [(&str, &[&str]); 15] = [
    ("-O", &["-O", "-Copt-level", "opt-level"]),
    ("-std=", &["-std=", "--std", "-ansi"]),
    ("-w", &["-Werror", "-pedantic-errors"]),
    ("-Wno-", &["-Werror", "-pedantic-errors"]),
    ("-fpermissive", &["-Werror", "-pedantic-errors", "-fno-permissive"]),
    ("-fcommon", &["-fno-common"]),
    ("-fgnu89-inline", &["-fno-gnu89-inline"]),
    ("-DONLINE_JUDGE", &["-DONLINE_JUDGE", "-UONLINE_JUDGE"]),
    ("-dONLINE_JUDGE", &["-uONLINE_JUDGE"]),
    ("-M", &["-M", "-S2", "-Sd", "-So"]),
    ("-Cs", &["-Cs"]),
    ("--edition", &["--edition"]),
    ("-Xmx", &["-Xmx"]),
    ("-Xss", &["-Xss"]),
    ("-XX:+UseSerialGC", &["-XX:+UseG1GC", "-XX:+UseParallelGC", "-XX:+UseShenandoahGC", "-XX:+UseZGC"]),
];

#[derive(Debug)]
pub(super) struct Tool {
    language: Language,
    variable: &'static str,
    command: Vec<String>,
    flags: Vec<String>,
}

/// The messages with which a compiler refused a source. Another dialect may yet take it.
pub(super) struct Rejection(pub String);

impl Tool {
    pub fn compiler(language: Language) -> Result<Self, ProcessError> {
        match language {
            Language::C => Self::new(language, "CC", "cc", &["CPPFLAGS", "CFLAGS"]),
            Language::Cpp => Self::new(language, "CXX", "c++", &["CPPFLAGS", "CXXFLAGS"]),
            Language::Java => Self::new(language, "JAVAC", "javac", &["JAVACFLAGS"]),
            Language::Pascal => Self::new(language, "FPC", "fpc", &["FPCFLAGS"]),
            Language::Python => Self::new(language, "PYTHON", "python3", &["PYTHONFLAGS"]),
            Language::Rust => Self::new(language, "RUSTC", "rustc", &["RUSTFLAGS"]),
        }
    }

    pub fn java_runtime() -> Result<Self, ProcessError> {
        Self::new(Language::Java, "JAVA", "java", &["JAVAFLAGS"])
    }

    fn new(
        language: Language,
        variable: &'static str,
        usual: &str,
        flags: &[&'static str],
    ) -> Result<Self, ProcessError> {
        let command = Some(words_of(&[variable])?).filter(|words| !words.is_empty()).unwrap_or(vec![usual.into()]);
        Ok(Self { language, variable, command, flags: words_of(flags)? })
    }

    /// The same command without the flags from `CFLAGS` and its kin.
    pub fn bare(self) -> Self {
        Self { flags: Vec::new(), ..self }
    }

    /// The user's flags, without the words of a wrapper such as `ccache gcc`.
    pub fn user_flags(&self) -> Vec<String> {
        let name = self.command.iter().rposition(|word| !word.starts_with('-')).unwrap_or(0);
        [&self.command[name + 1..], &self.flags].concat()
    }

    pub fn overrides(&self, default: &str) -> bool {
        let mut rivals = OVERRIDES.iter().filter(|(ours, _)| default.starts_with(ours)).flat_map(|&(_, theirs)| theirs);
        rivals.any(|rival| self.command.iter().chain(&self.flags).any(|flag| flag.starts_with(rival)))
    }

    /// The command, those of the `defaults` that the user leaves standing, the user's flags, and the `arguments`.
    pub fn line(&self, defaults: &str, arguments: &[impl AsRef<OsStr>]) -> Vec<OsString> {
        let defaults = defaults.split_whitespace().filter(|default| !self.overrides(default));
        let options =
            self.command.iter().map(String::as_str).chain(defaults).chain(self.flags.iter().map(String::as_str));
        options.map(OsString::from).chain(arguments.iter().map(OsString::from)).collect()
    }

    /// Runs a [`line`](Self::line) in a folder. An error is one that no other dialect would mend.
    pub fn run(&self, words: Vec<OsString>, folder: &Folder, sandbox: bool) -> Result<Option<Rejection>, ProcessError> {
        let limits = COMPILER_LIMITS.with_sandbox(sandbox);
        let launch = Launch { words, variables: Vec::new(), place: Place::Own(folder), limits };
        let outcome = launch.run(b"").map_err(|error| match error {
            ProcessError::Start(command, error) if error.kind() == ErrorKind::NotFound => {
                ProcessError::MissingCompiler { language: self.language, command, variable: self.variable }
            }
            error => error,
        })?;
        let messages = String::from_utf8_lossy(&outcome.output) + outcome.errors.as_str();
        let lines: Vec<String> = messages.trim().lines().take(MESSAGE_LINES).map(printable).collect();
        match outcome.ending {
            Ending::Exited(0) => Ok(None),
            Ending::Exited(_) if !lines.is_empty() => Ok(Some(Rejection(lines.join("\n")))),
            ending => Err(ProcessError::Compile(format!("the compiler {ending}"))),
        }
    }
}

/// The words in some environment variables, split as a shell would.
pub(super) fn words_of(variables: &[&'static str]) -> Result<Vec<String>, ProcessError> {
    let words = |&variable: &&'static str| match env::var(variable) {
        Err(VarError::NotPresent) => Ok(Vec::new()),
        line => line.ok().and_then(|line| shlex::split(&line)).ok_or(ProcessError::Variable(variable)),
    };
    Ok(variables.iter().map(words).collect::<Result<Vec<_>, _>>()?.concat())
}
