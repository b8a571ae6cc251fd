//! The clock of a Pascal program, which is linked statically.

use crate::process::source::{Language, Source};
use crate::process::tokens::tokens;

/// A unit that shifts the seed of `Randomize`, and the compiler's flags that put it to use.
pub const UNIT: (&str, &str) = ("ulamclock.pas", include_str!("ulamclock.pas"));
pub const FLAGS: &str = "-Faulamclock -k--wrap=SYSTEM_$$_RANDOMIZE";

pub fn calls_randomize(sources: &[Source]) -> bool {
    words(sources).any(|word| word == "randomize")
}

/// Whether any name in the sources might be another way to the clock. A false alarm is harmless.
pub fn may_read_otherwise(sources: &[Source]) -> bool {
    words(sources).any(|word| {
        ["time", "clock", "tick", "syscall"].iter().any(|part| word.contains(part))
            || ["now", "date", "getdate", "today", "getmscount", "asm", "external"].contains(&word.as_str())
    })
}

fn words(sources: &[Source]) -> impl Iterator<Item = String> {
    let all = sources.iter().flat_map(|source| tokens(&source.text, Language::Pascal));
    all.map(|token| String::from_utf8_lossy(token).to_ascii_lowercase())
}
