//! Shows each process of a program another time of day.
//!
//! Hundreds of processes start within one second, so a solver that seeds its random numbers with
//! the time would otherwise be tested with one seed.

mod executable;
pub(super) mod pascal;
mod shim;

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{SystemTime, UNIX_EPOCH};

use executable::Executable;
use shim::Shim;

use super::cleanup::Folder;
use super::launch::{Launch, Place, Variables};
use super::limits::Limits;

/// The clock goes back by a day, and by up to 2^24 s (194 days) more. Back, because a timed wait
/// that `shim.c` does not know then ends early, where it would otherwise hang.
const MIN_SHIFT: u32 = 24 * 60 * 60;
const SHIFTS: u32 = 1 << 24;

/// Odd, so that every shift comes once before any comes again, and near the golden section of
/// `SHIFTS`, so that they lie far apart.
const STRIDE: u32 = 10_368_889;

/// Whether the processes of a program see different times of day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// Each sees another time, or the program cannot read the time at all.
    Shifted,
    /// The library that shifts the time is preloaded, but the program may get round it.
    Likely,
    /// They may all see the real time.
    Real,
}

#[derive(Debug)]
pub(super) struct Shifter {
    clock: Clock,
    shim: Option<Shim>,
    next: AtomicU32,
}

impl Shifter {
    fn new(clock: Clock, shim: Option<Shim>) -> Self {
        // The standard library's seed is the system's, so no two runs are alike.
        let seed = RandomState::new().hash_one(());
        Self { clock, shim, next: AtomicU32::new(seed as u32) }
    }

    /// For a program that needs no library: it shifts its own clock, or nothing can.
    pub fn built_in(clock: Clock) -> Self {
        Self::new(clock, None)
    }

    /// For what was built from C, C++ or Rust. Most solvers never ask the time, and are spared the shim's build.
    pub fn for_executable(path: &Path) -> Self {
        match Executable::read(path) {
            Some(executable) if !executable.may_read_clock => Self::built_in(Clock::Shifted),
            executable => Self::preloaded(executable, Clock::Shifted),
        }
    }

    /// For a runtime that is known to ask the C library for the time.
    pub fn for_runtime(words: &[OsString]) -> Self {
        Self::preloaded(words.first().and_then(|name| Executable::find(name)), Clock::Shifted)
    }

    /// For a command, which may do anything.
    pub fn for_command(words: &[OsString]) -> Self {
        Self::preloaded(words.first().and_then(|name| Executable::find(name)), Clock::Likely)
    }

    /// For an interpreter, which is often behind a script. These words have it print the seconds since 1970.
    pub fn for_interpreter(words: Vec<OsString>) -> Self {
        let shifter = Self::for_command(&words);
        let Some(shim) = &shifter.shim else { return shifter };
        let (variables, place) = (shifter.variables(), Place::Own(&shim.folder));
        let outcome = Launch { words, variables, place, limits: Limits::default() }.run(b"");
        let seen = outcome.ok().and_then(|outcome| String::from_utf8_lossy(&outcome.output).trim().parse::<u64>().ok());
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        let is_shifted = seen.is_some_and(|seen| now.saturating_sub(seen) >= u64::from(MIN_SHIFT / 2));
        Self { clock: if is_shifted { Clock::Shifted } else { Clock::Real }, ..shifter }
    }

    /// `if_loaded` is the clock of an executable that loads the shim. Of a script nothing is certain.
    fn preloaded(executable: Option<Executable>, if_loaded: Clock) -> Self {
        let shim = executable.as_ref().is_none_or(|executable| executable.is_dynamic).then(Shim::build).flatten();
        match (shim, executable) {
            (Some(shim), None) => Self::new(Clock::Likely, Some(shim)),
            (Some(shim), Some(executable)) if shim.fits(&executable) => Self::new(if_loaded, Some(shim)),
            _ => Self::built_in(Clock::Real),
        }
    }

    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// Holds the shim, which a process loads again whenever it starts another program.
    pub fn folder(&self) -> Option<Arc<Folder>> {
        self.shim.as_ref().map(|shim| shim.folder.clone())
    }

    /// The environment of the next process.
    pub fn variables(&self) -> Variables {
        let shift = MIN_SHIFT + self.next.fetch_add(STRIDE, Ordering::Relaxed) % SHIFTS;
        let mut variables = vec![("ULAM_CLOCK_SHIFT", shift.to_string().into())];
        variables.extend(self.shim.iter().flat_map(Shim::variables));
        variables
    }
}
