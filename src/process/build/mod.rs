//! From source files to a program, with the system's compilers. `docs/running.md` says which
//! judge each flag comes from.

mod c;
mod java;
mod job;
mod pascal;

use std::ffi::OsString;

use job::{EXECUTABLE, Job};

use super::cleanup::Folder;
use super::clock::Shifter;
use super::error::ProcessError;
use super::limits::Limits;
use super::source::{Language, Source};
use super::tool::Tool;

/// How a program is started.
#[derive(Debug)]
pub(super) enum Start {
    Words(Vec<OsString>),
    Java(java::Machine),
}

impl Start {
    pub fn words(&self, limits: Limits) -> Vec<OsString> {
        match self {
            Self::Words(words) => words.clone(),
            Self::Java(machine) => machine.words(limits),
        }
    }
}

/// Returns the folder that holds the program, how it is started, and what shifts its clock.
pub(super) fn build(sources: &[Source], sandbox: bool) -> Result<(Folder, Start, Shifter), ProcessError> {
    let language = common_language(sources)?;
    let job = Job::new(sources, sandbox)?;
    let main = sources[0].name.as_str();
    let executable = job.folder.path().join(EXECUTABLE);
    let native = || Start::Words(vec![executable.clone().into()]);
    let (start, shifter) = match language {
        Language::C | Language::Cpp => {
            c::build(&job)?;
            (native(), Shifter::for_executable(&executable))
        }
        Language::Java => {
            let machine = java::build(&job)?;
            let shifter = Shifter::for_runtime(&machine.words(Limits::default()));
            (Start::Java(machine), shifter)
        }
        Language::Pascal => (native(), Shifter::built_in(pascal::build(&job)?)),
        Language::Python => {
            let python = Tool::compiler(language)?;
            job.compile(&python, &[""], &["-m", "py_compile", main])?;
            let start = Start::Words(python.line("", &[job.folder.path().join(main)]));
            (start, Shifter::for_interpreter(python.line("", &["-c", "import time; print(int(time.time()))"])))
        }
        Language::Rust => {
            let editions = [2021, 2024, 2018].map(|year| format!("--edition={year} -O -Awarnings --cfg=ONLINE_JUDGE"));
            job.compile(&Tool::compiler(language)?, &editions, &["--crate-name=program", "-o", EXECUTABLE, main])?;
            (native(), Shifter::for_executable(&executable))
        }
    };
    Ok((job.folder, start, shifter))
}

/// The language of the first source, if the others can be built with it. C stands for C++ too.
fn common_language(sources: &[Source]) -> Result<Language, ProcessError> {
    let family = |language| if language == Language::Cpp { Language::C } else { language };
    let mut families = sources.iter().filter_map(Source::language).map(family);
    let first = sources.first().and_then(Source::language).map(family);
    first.filter(|&first| families.all(|other| other == first)).ok_or_else(|| {
        let names: Vec<&str> = sources.iter().map(|source| source.name.as_str()).collect();
        ProcessError::Language(names.join(" with "))
    })
}
