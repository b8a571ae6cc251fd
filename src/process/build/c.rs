//! C and C++: each file is compiled in the first dialect that takes it, and in the next if the link fails.

use std::ffi::OsStr;

use rayon::prelude::*;

use super::job::{Attempt, EXECUTABLE, Job};
use crate::process::error::ProcessError;
use crate::process::source::{Language, Origin, Source};
use crate::process::tokens::{is_word, tokens};
use crate::process::tool::{Rejection, Tool, words_of};

/// GCC 14 and Clang 16 made errors of these warnings, and GCC 10 of a global that two files define.
const C_FLAGS: &str = "-O2 -DONLINE_JUDGE -I. -w -fcommon -Wno-implicit-function-declaration -Wno-implicit-int \
                       -Wno-int-conversion -Wno-incompatible-pointer-types -Wno-return-mismatch";
const C_DIALECTS: [&str; 4] = ["-std=gnu17", "-std=gnu17 -fgnu89-inline", "-std=gnu2x", "-std=gnu89"];

const CPP_FLAGS: &str = "-O2 -DONLINE_JUDGE -I. -w -fpermissive";
const CPP_DIALECTS: [&str; 4] = ["-std=gnu++17", "-std=gnu++2b", "-std=gnu++11", "-std=gnu++98"];

const BORLAND_H: (&str, &str) = ("ulam-borland.h", include_str!("borland.h"));

struct Compilers {
    c: Tool,
    cpp: Tool,
}

/// A file, and the ways to compile it that are left. After [`Unit::compile`] the first is the one in use.
struct Unit<'a> {
    source: &'a Source,
    attempts: Vec<Attempt<'a>>,
}

pub(super) fn build(job: &Job<'_>) -> Result<(), ProcessError> {
    let compilers = Compilers { c: Tool::compiler(Language::C)?, cpp: Tool::compiler(Language::Cpp)? };
    job.folder.write(BORLAND_H.0, BORLAND_H.1.as_bytes())?;
    let sources = job.sources.iter().filter(|source| source.language().is_some());
    let mut units: Vec<_> = sources.map(|source| Unit { source, attempts: compilers.attempts(job, source) }).collect();
    // Collected in order, so that the same file's error is shown on any number of threads.
    let compiled: Vec<_> = units.par_iter_mut().map(|unit| unit.compile(job)).collect();
    compiled.into_iter().collect::<Result<(), _>>()?;

    let Some(Rejection(first_complaint)) = job.run(&compilers.link(&units)?)? else { return Ok(()) };
    while units.par_iter_mut().map(|unit| unit.recompile(job)).collect::<Result<Vec<_>, _>>()?.contains(&true) {
        if job.run(&compilers.link(&units)?)?.is_none() {
            return Ok(());
        }
    }
    Err(ProcessError::Compile(first_complaint))
}

impl Unit<'_> {
    fn compile(&mut self, job: &Job<'_>) -> Result<(), ProcessError> {
        self.attempts.drain(..job.first_accepted(&self.attempts, self.source)?);
        Ok(())
    }

    /// Moves on to a later dialect that takes the file, and says whether there was one.
    fn recompile(&mut self, job: &Job<'_>) -> Result<bool, ProcessError> {
        if self.attempts.len() == 1 {
            return Ok(false);
        }
        let current = self.attempts.remove(0);
        if self.compile(job).is_ok() {
            return Ok(true);
        }
        // A compiler that fails may remove the object file.
        self.attempts = vec![current];
        self.compile(job).map(|()| false)
    }
}

impl Compilers {
    fn attempts(&self, job: &Job<'_>, source: &Source) -> Vec<Attempt<'_>> {
        let (object, is_c) = (object(source), source.language() == Some(Language::C));
        let homes = job.sources.iter().filter_map(|source| source.home.as_deref());
        let headers: Vec<&OsStr> = homes.flat_map(|home| ["-iquote".as_ref(), home.as_os_str()]).collect();
        let attempt = |language, dialect: &str, last: &[String]| {
            let (tool, flags, name) = match language {
                Language::C => (&self.c, C_FLAGS, "c"),
                _ => (&self.cpp, CPP_FLAGS, "c++"),
            };
            // The user's flags for C still hold for a `.c` file that turns out to be C++.
            let carried = if is_c && language == Language::Cpp { self.c.user_flags() } else { Vec::new() };
            let files = ["-x", name, "-c", &source.name, "-o", &object];
            let arguments =
                carried.iter().chain(last).map(OsStr::new).chain(headers.iter().copied()).chain(files.map(OsStr::new));
            (tool, tool.line(&format!("{dialect} {flags}"), &arguments.collect::<Vec<_>>()))
        };
        if source.origin == Origin::Supplied {
            return vec![attempt(Language::C, "", &["-std=gnu11".into(), "-w".into()])];
        }
        // A user who names a standard for C, or wants its errors, does not mean C++.
        let may_be_cpp = !is_c || !self.c.overrides("-std=") && !self.c.overrides("-w");
        let as_c = C_DIALECTS.iter().filter(|_| is_c).map(|dialect| (Language::C, dialect));
        let dialects = as_c.chain(CPP_DIALECTS.iter().filter(|_| may_be_cpp).map(|dialect| (Language::Cpp, dialect)));
        let libraries = borland_flags(source).into_iter().chain([Vec::new()]);
        let in_each_dialect = |library: Vec<String>| {
            dialects.clone().map(move |(language, dialect)| attempt(language, dialect, &library))
        };
        libraries.flat_map(in_each_dialect).collect()
    }

    fn link(&self, units: &[Unit<'_>]) -> Result<Attempt<'_>, ProcessError> {
        let uses = |tool| units.iter().any(|unit| std::ptr::eq(unit.attempts[0].0, tool));
        let linker = if uses(&self.cpp) { &self.cpp } else { &self.c };
        let mut arguments: Vec<String> = units.iter().map(|unit| object(unit.source)).collect();
        if uses(&self.cpp) && uses(&self.c) {
            // C that was built with a sanitizer, say, needs its library whoever links.
            arguments
                .extend(self.c.user_flags().into_iter().filter(|flag| flag.starts_with("-f") || flag == "--coverage"));
        }
        arguments.extend(words_of(&["LDFLAGS", "LDLIBS"])?);
        arguments.extend(["-lm", "-pthread", "-o", EXECUTABLE].map(String::from));
        Ok((linker, linker.line("", &arguments)))
    }
}

fn object(source: &Source) -> String {
    format!("{}.o", source.name)
}

/// The flags that supply Borland's functions, if the source calls any. They must be tried first: without a
/// header, `random(6)` links to the C library's `random`, which ignores the 6.
fn borland_flags(source: &Source) -> Option<Vec<String>> {
    let tokens = tokens(&source.text, Language::C);
    let is_only_called = |name: &&str| {
        let uses = tokens.windows(3).filter(|near| near[1] == name.as_bytes() && (near[0], near[2]) != (b"<", b">"));
        let is_call =
            |near: &[&[u8]]| near[2] == b"(" && (!is_word(near[0]) || matches!(near[0], b"return" | b"else" | b"do"));
        uses.clone().next().is_some() && uses.clone().all(is_call)
    };
    let wanted = ["random", "randomize"].into_iter().filter(is_only_called);
    let defines: Vec<String> = wanted.map(|name| format!("-DULAM_BORLAND_{name}")).collect();
    (!defines.is_empty()).then(|| [defines, vec!["-include".into(), BORLAND_H.0.into()]].concat())
}
