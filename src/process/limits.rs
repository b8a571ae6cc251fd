//! What a program may use.

use std::time::Duration;

/// What a program may use. Time and output are counted for each turn: one move of a solver,
/// or the whole run of a program that reads its input and ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Processor time, of the program and all its descendants.
    pub cpu: Duration,
    /// Time on the clock in which it neither computes nor waits for a core, so that a busy machine
    /// fails nobody. Outside Linux, where a running program is not measured, all time counts.
    pub wall: Duration,
    /// Bytes of resident memory, stacks included, of the program and all its descendants.
    pub memory: u64,
    /// Bytes on stdout and stderr together. Also the size of each file that it writes.
    pub output: u64,
    /// Whether it can write only in a scratch folder of its own, and use no network.
    pub sandbox: bool,
}

/// Two seconds, 1 GiB of memory, 64 MiB of output, and no sandbox.
impl Default for Limits {
    fn default() -> Self {
        Self { cpu: Duration::ZERO, wall: Duration::ZERO, memory: 1 << 30, output: 64 << 20, sandbox: false }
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

    /// The same limits with or without the sandbox. It needs Linux 6.2 or later with Landlock; on any
    /// other system a program is refused with [`ProcessError::Sandbox`](super::ProcessError::Sandbox).
    pub fn with_sandbox(self, sandbox: bool) -> Self {
        Self { sandbox, ..self }
    }
}

/// What a turn is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// The whole run.
    Batch,
    /// One exchange of messages.
    Conversation,
    /// The same on descriptors 4 (in) and 3 (out), with an empty stdin and with stdout joined to stderr.
    PrivateConversation,
}

/// What a running program and its descendants have used so far.
#[derive(Default)]
pub(super) struct Usage {
    pub cpu: Duration,
    /// Their resident bytes, or the peak of any one of them if that is more.
    pub memory: u64,
    /// Whether any thread is running or waiting for a core.
    pub is_runnable: bool,
}
