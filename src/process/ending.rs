//! The ways in which a program ends.

use std::fmt;
use std::time::Duration;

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
    /// It failed with its memory used up.
    OutOfMemory(u64),
    /// It wrote too much.
    Flooded(u64),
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
        }
    }
}

fn describe_signal(signal: i32) -> String {
    let name = signal_hook::low_level::signal_name(signal).map_or(format!("signal {signal}"), str::to_owned);
    match name.as_str() {
        "SIGSEGV" | "SIGBUS" => name + " (a bad memory access or a stack overflow)",
        "SIGFPE" => name + " (a division by zero)",
        "SIGABRT" => name + " (an abort or a failed assertion)",
        _ => name,
    }
}

/// What is known of a process once it has ended.
pub(super) struct Remains {
    pub ending: Ending,
    pub cpu: Duration,
    /// The most bytes that it held, or 0 if that cannot be told from what it inherited.
    pub peak_memory: u64,
}
