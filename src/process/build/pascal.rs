//! Pascal. Many sources compile in several modes and mean something else in each, so the order matters:
//! `integer` has 16 or 32 bits, and a function's own name is its result or a call.

use super::job::{EXECUTABLE, Job};
use crate::process::clock::{Clock, pascal as clock};
use crate::process::error::ProcessError;
use crate::process::source::{Language, Origin, Source};
use crate::process::tool::Tool;

/// `-Cs` is the stack that `{$S+}` checks against, and the largest that the compiler takes.
const FLAGS: &str = "-O2 -Sg -dONLINE_JUDGE -Cs67107839 -B -l- -v0e";

/// Returns what the program knows of the time.
pub(super) fn build(job: &Job<'_>) -> Result<Clock, ProcessError> {
    let fpc = Tool::compiler(Language::Pascal)?;
    let (output, main) = (format!("-o{EXECUTABLE}"), job.sources[0].name.as_str());
    let compile = |more: &str| {
        let dialects = modes(job.sources).map(|mode| format!("-M{mode} {FLAGS} {more}"));
        job.compile(&fpc, &dialects, &[&output, main])
    };
    let randomizes = clock::calls_randomize(job.sources);
    job.folder.write(clock::UNIT.0, clock::UNIT.1.as_bytes())?;
    // Not every linker can redirect a call.
    let is_redirected = randomizes && compile(clock::FLAGS).is_ok();
    if !is_redirected {
        compile("")?;
    }
    let sees_real_time = randomizes && !is_redirected || clock::may_read_otherwise(job.sources);
    Ok(if sees_real_time { Clock::Real } else { Clock::Shifted })
}

/// Plain `fpc` comes first, as on the judges, unless a source shows where it is from.
fn modes(sources: &[Source]) -> [&'static str; 4] {
    let mentions = |word| sources.iter().any(|source| source.mentions(word));
    if sources.iter().any(|source| source.origin == Origin::Dos || sets_dos_memory(source)) {
        ["tp", "fpc", "delphi", "objfpc"]
    } else if mentions("{$apptype") || sources[0].name.to_ascii_lowercase().ends_with(".dpr") {
        ["delphi", "objfpc", "fpc", "tp"]
    } else if ["sysutils", "classes", "int64"].into_iter().any(mentions) {
        ["fpc", "delphi", "objfpc", "tp"]
    } else {
        ["fpc", "tp", "delphi", "objfpc"]
    }
}

/// Whether it has a directive like `{$M 16384,0,655360}`. Only Turbo Pascal has three sizes there.
fn sets_dos_memory(source: &Source) -> bool {
    let text = String::from_utf8_lossy(&source.text).to_ascii_lowercase();
    text.split("{$m ").skip(1).filter_map(|rest| rest.split_once('}')).any(|(sizes, _)| sizes.split(',').count() == 3)
}
