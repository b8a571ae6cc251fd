//! What a program may use.

use std::time::Duration;

/// What a program may use. Time and output are counted for each turn: one move of a solver,
/// or the whole run of a program that reads its input and ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Processor time, of the whole process group.
    pub cpu: Duration,
    /// Time on the clock in which it does not compute, so that a busy machine fails nobody. Outside
    /// Linux, where a running program's processor time is not measured, all time counts.
    pub wall: Duration,
    /// Bytes of writable memory, for each process.
    pub memory: u64,
    /// Bytes on stdout and stderr together. For a whole run, also the size of each file written.
    pub output: u64,
}

/// Two seconds, 1 GiB of memory and 64 MiB of output.
impl Default for Limits {
    fn default() -> Self {
        Self { cpu: Duration::ZERO, wall: Duration::ZERO, memory: 1 << 30, output: 64 << 20 }
            .with_time(Duration::from_secs(2))
    }
}

impl Limits {
    /// The same limits with this much processor time, and a looser limit on the clock.
    pub fn with_time(self, cpu: Duration) -> Self {
        Self { cpu, wall: cpu.saturating_mul(2).saturating_add(Duration::from_secs(1)), ..self }
    }

    /// The same limits with this many bytes of memory.
    pub fn with_memory(self, memory: u64) -> Self {
        Self { memory, ..self }
    }

    /// The same limits with this many bytes of output.
    pub fn with_output(self, output: u64) -> Self {
        Self { output, ..self }
    }
}
