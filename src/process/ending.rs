//! The ways in which a program ends.

use std::fmt;
use std::time::Duration;

use signal_hook::low_level::signal_name;

use super::limits::{Limits, Mode};

/// What the runtimes of C++, Python and Java, Rust, Java again and Pascal print when an allocation fails.
const OUT_OF_MEMORY: [&str; 5] =
    ["std::bad_alloc", "MemoryError", "memory allocation of", "insufficient memory", "Runtime error 203"];

/// What a shell prints when its child passed the limit on files, and what Python and Java do, which get an error.
const FILE_TOO_LARGE: [&str; 2] = ["File size limit exceeded", "File too large"];

/// How a program ended. A variant for a limit holds that limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It exited with this status.
    Exited(i32),
    /// This signal killed it.
    Signalled(i32),
    /// It computed for too long.
    OutOfTime(Duration),
    /// It slept, or waited for input, for too long.
    Blocked(Duration),
    /// It left its input unread until the pipe was full, and then for too long.
    NotReading(Duration),
    /// It used too much memory, or failed for want of more.
    OutOfMemory(u64),
    /// It wrote too much.
    Flooded(u64),
    /// In a conversation, it let a file grow too large. A whole run's files count as its output.
    FileTooLarge(u64),
}

impl Ending {
    /// Whether it was stopped by one of the limits on time.
    pub(crate) fn is_timeout(self) -> bool {
        matches!(self, Self::OutOfTime(_) | Self::Blocked(_) | Self::NotReading(_))
    }
}

/// The rest of a sentence that begins "the program".
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size =
            |bytes: u64| if bytes >= 1 << 20 { format!("{} MiB", bytes >> 20) } else { format!("{bytes} bytes") };
        match *self {
            Self::Exited(status) => write!(f, "exited with status {status}"),
            Self::Signalled(signal) => write!(f, "was killed by {}", describe_signal(signal)),
            Self::OutOfTime(limit) => write!(f, "used more than {} s of processor time", limit.as_secs_f64()),
            Self::Blocked(limit) => write!(f, "was idle for {} s", limit.as_secs_f64()),
            Self::NotReading(limit) => write!(f, "did not read its input for {} s", limit.as_secs_f64()),
            Self::OutOfMemory(limit) => write!(f, "ran out of its {} of memory", size(limit)),
            Self::Flooded(limit) => write!(f, "wrote more than {} of output", size(limit)),
            Self::FileTooLarge(limit) => write!(f, "wrote more than {} to a file", size(limit)),
        }
    }
}

fn describe_signal(signal: i32) -> String {
    let name = signal_name(signal).map_or(format!("signal {signal}"), str::to_owned);
    match name.as_str() {
        "SIGSEGV" | "SIGBUS" => name + " (a bad memory access or a stack overflow)",
        "SIGFPE" => name + " (a division by zero)",
        "SIGABRT" => name + " (an abort or a failed assertion)",
        _ => name,
    }
}

/// What is known of a program once it and its descendants have ended.
pub(super) struct Remains {
    pub ending: Ending,
    pub cpu: Duration,
    /// The most bytes that one of them held, or 0 if that cannot be told from what it inherited.
    pub peak_memory: u64,
}

impl Remains {
    /// The limit that is behind the ending, if any is. `errors` is what the program wrote to stderr.
    pub fn explain(&self, limits: Limits, mode: Mode, errors: &str) -> Ending {
        let failed_with =
            |signs: &[&str]| self.ending != Ending::Exited(0) && signs.iter().any(|sign| errors.contains(sign));
        let signal = if let Ending::Signalled(signal) = self.ending { signal_name(signal) } else { None };
        // The stack's own limit is the same, and may be met a little sooner.
        let overflowed_stack = signal == Some("SIGSEGV") && self.peak_memory > limits.memory / 8 * 7;
        if signal == Some("SIGXFSZ") || failed_with(&FILE_TOO_LARGE) {
            if mode == Mode::Batch { Ending::Flooded(limits.output) } else { Ending::FileTooLarge(limits.output) }
        } else if self.peak_memory > limits.memory || overflowed_stack || failed_with(&OUT_OF_MEMORY) {
            Ending::OutOfMemory(limits.memory)
        } else if mode == Mode::Batch && self.cpu > limits.cpu {
            Ending::OutOfTime(limits.cpu)
        } else {
            self.ending
        }
    }
}
