//! From source files to a program, with the system's compilers.

use std::ffi::{OsStr, OsString};
use std::io::ErrorKind;
use std::time::Duration;

use rayon::prelude::*;

use super::{Ending, Folder, Language, Limits, ProcessError, Program, Source};
use crate::text::printable;

/// A compiler gets limits too: `#include "/dev/zero"` and runaway templates would never end.
const COMPILER_LIMITS: Limits =
    Limits { cpu: Duration::from_secs(60), wall: Duration::from_secs(30), memory: 2 << 30, output: 256 << 20 };

/// How many lines of a compiler's messages are passed on.
const MESSAGE_LINES: usize = 20;

const EXECUTABLE: &str = "program.out";

/// A compiler and its options.
type Dialect = (Language, &'static str);

/// The dialects in which a file is tried, in order.
fn dialects(language: Language) -> &'static [Dialect] {
    use Language::*;
    const CPP: Dialect = (Cpp, "-x c++ -O2 -w -fpermissive -I. -c");
    match language {
        C => &[(C, "-x c -O2 -w -fcommon -I. -c"), (C, "-x c -std=gnu89 -O2 -w -fcommon -I. -c"), CPP],
        Cpp => &[CPP],
        Pascal => &[(Pascal, "-Mtp -O2 -l- -v0e"), (Pascal, "-Mfpc -B -O2 -l- -v0e")],
        Python => &[(Python, "-m py_compile")],
        Rust => &[(Rust, "--edition 2021 -O -A warnings --crate-name program")],
    }
}

/// The environment variable that names a language's compiler, and the words of its command.
fn compiler(language: Language) -> (&'static str, Vec<OsString>) {
    let (variable, default) = match language {
        Language::C => ("CC", "cc"),
        Language::Cpp => ("CXX", "c++"),
        Language::Pascal => ("FPC", "fpc"),
        Language::Python => ("PYTHON", "python3"),
        Language::Rust => ("RUSTC", "rustc"),
    };
    let named = std::env::var(variable).ok().and_then(|line| shlex::split(&line)).filter(|words| !words.is_empty());
    (variable, named.unwrap_or(vec![default.into()]).into_iter().map(Into::into).collect())
}

impl Program {
    /// Builds a program in a temporary folder, which lasts as long as the program does.
    ///
    /// The first source sets the language. C and C++ files are all compiled and linked; in the other
    /// languages the first file is the program, and the rest are there for it to import. `CC`, `CXX`,
    /// `FPC`, `PYTHON` and `RUSTC` name other compilers than `cc`, `c++`, `fpc`, `python3` and `rustc`.
    pub fn build(sources: &[Source]) -> Result<Self, ProcessError> {
        let family = |language| if language == Language::Cpp { Language::C } else { language };
        let mut families = sources.iter().filter_map(Source::language).map(family);
        let first = sources.first().and_then(Source::language).map(family);
        let Some(language) = first.filter(|&first| families.all(|other| other == first)) else {
            let names: Vec<&str> = sources.iter().map(|source| source.name.as_str()).collect();
            return Err(ProcessError::Language(names.join(" with ")));
        };
        let folder = Folder::new()?;
        sources.iter().try_for_each(|source| folder.write(&source.name, &source.text))?;
        let main = &sources[0];
        let mut words = vec![folder.path().join(EXECUTABLE).into()];
        match language {
            Language::C | Language::Cpp => compile_and_link(&folder, sources)?,
            Language::Pascal | Language::Rust => _ = compile(&folder, main, &[format!("-o{EXECUTABLE}").as_ref()])?,
            Language::Python => {
                compile(&folder, main, &[])?;
                words = [compiler(language).1, vec![folder.path().join(&main.name).into()]].concat();
            }
        }
        Ok(Self { words, folder: Some(folder) })
    }
}

fn compile_and_link(folder: &Folder, sources: &[Source]) -> Result<(), ProcessError> {
    let homes = sources.iter().filter_map(|source| source.home.as_deref());
    let headers: Vec<&OsStr> = homes.flat_map(|home| ["-iquote".as_ref(), home.as_os_str()]).collect();
    let compile_one = |source: &Source| {
        let object = format!("{}.o", source.name);
        let language = compile(folder, source, &[&headers[..], &["-o".as_ref(), object.as_ref()]].concat())?;
        Ok((object, language))
    };
    let compiled: Vec<Result<_, ProcessError>> =
        sources.par_iter().filter(|source| source.language().is_some()).map(compile_one).collect();
    let (objects, languages): (Vec<String>, Vec<Language>) = compiled.into_iter().collect::<Result<_, _>>()?;
    let linker = if languages.contains(&Language::Cpp) { Language::Cpp } else { Language::C };
    invoke(folder, linker, objects.iter().map(String::as_str).chain(["-lm", "-o", EXECUTABLE]).map(OsStr::new))
}

/// Returns the language that the file turned out to be in. If no dialect takes it, the one with the
/// fewest complaints is likely the one that was meant.
fn compile(folder: &Folder, source: &Source, arguments: &[&OsStr]) -> Result<Language, ProcessError> {
    let mut complaints = Vec::new();
    for &(language, options) in source.language().map_or(&[][..], dialects) {
        let words = options.split(' ').map(OsStr::new).chain(arguments.iter().copied()).chain([source.name.as_ref()]);
        match invoke(folder, language, words) {
            Ok(()) => return Ok(language),
            Err(ProcessError::Compile(messages)) if messages.starts_with(GAVE_UP) => {
                return Err(ProcessError::Compile(messages));
            }
            Err(ProcessError::Compile(messages)) => complaints.push(messages),
            Err(ProcessError::MissingCompiler { .. }) if !complaints.is_empty() => {}
            Err(error) => return Err(error),
        }
    }
    let fewest = complaints.into_iter().min_by_key(|messages| messages.matches("rror").count());
    Err(ProcessError::Compile(fewest.unwrap_or_default()))
}

/// How the message begins when a compiler was stopped, which another dialect would not help.
const GAVE_UP: &str = "the compiler ";

fn invoke<'a>(folder: &Folder, language: Language, words: impl Iterator<Item = &'a OsStr>) -> Result<(), ProcessError> {
    let (variable, command) = compiler(language);
    let program = Program::command(command.into_iter().chain(words.map(Into::into)));
    let outcome = program.run_in(folder, b"", COMPILER_LIMITS).map_err(|error| match error {
        ProcessError::Start(command, error) if error.kind() == ErrorKind::NotFound => {
            ProcessError::MissingCompiler { language, command, variable }
        }
        error => error,
    })?;
    let messages = String::from_utf8_lossy(&outcome.output) + outcome.errors.as_str();
    let lines: Vec<String> = messages.trim().lines().take(MESSAGE_LINES).map(printable).collect();
    match outcome.ending {
        Ending::Exited(0) => Ok(()),
        Ending::Exited(_) if !lines.is_empty() => Err(ProcessError::Compile(lines.join("\n"))),
        ending => Err(ProcessError::Compile(format!("{GAVE_UP}{ending}"))),
    }
}
