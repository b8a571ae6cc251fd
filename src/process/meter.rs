//! Holds a running program to its limits on time and memory, by looking at it now and then.

use std::time::{Duration, Instant};

use super::ending::Ending;
use super::limits::{Limits, Usage};
use super::system::Probe;

/// The shortest and the longest time between two looks. A turn without a look costs no system call.
const MIN_INTERVAL: Duration = Duration::from_millis(1);
const MAX_INTERVAL: Duration = Duration::from_millis(25);

/// Bytes a microsecond: several times what a program can fill, since a look may come an interval late.
const FILL_RATE: u64 = 8 << 10;

pub(super) struct Meter {
    limits: Limits,
    probe: Probe,
    /// It runs on across turns, so a program is looked at however quickly it answers.
    last_look: Instant,
    interval: Duration,
    turn: Turn,
}

#[derive(Default)]
struct Turn {
    /// The program's processor time at the turn's first look.
    cpu_before: Option<Duration>,
    cpu_at_last_look: Option<Duration>,
    idle: Duration,
    /// The last look, or the first wait if there has been none in this turn.
    since: Option<Instant>,
}

impl Meter {
    pub fn new(reaper: u32, limits: Limits) -> Self {
        let turn = Turn { cpu_before: Some(Duration::ZERO), ..Turn::default() };
        Self { limits, probe: Probe::new(reaper), last_look: Instant::now(), interval: interval(limits.memory), turn }
    }

    pub fn begin_turn(&mut self) {
        self.turn = Turn::default();
    }

    /// Notes that the caller begins to wait for the program, and says how long it may before the next check.
    pub fn begin_wait(&mut self) -> Duration {
        self.turn.since.get_or_insert_with(Instant::now);
        self.interval
    }

    /// The limit that the program has passed, if a look is due and finds one.
    pub fn check(&mut self, writing: bool) -> Option<Ending> {
        if self.last_look.elapsed() < self.interval {
            return None;
        }
        let (limits, turn) = (self.limits, &mut self.turn);
        let Usage { cpu, memory, is_runnable } = self.probe.look(limits.memory);
        let now = Instant::now();
        (self.last_look, self.interval) = (now, interval(limits.memory.saturating_sub(memory)));
        let waited = turn.since.replace(now).map_or(Duration::ZERO, |since| now - since);
        let has_computed = turn.cpu_at_last_look.replace(cpu).is_some_and(|before| cpu > before);
        if !is_runnable && !has_computed {
            // After Ctrl-Z the wait may have lasted for hours.
            turn.idle += waited.min(4 * MAX_INTERVAL);
        }
        if memory > limits.memory {
            Some(Ending::OutOfMemory(limits.memory))
        } else if cpu.saturating_sub(*turn.cpu_before.get_or_insert(cpu)) > limits.cpu {
            Some(Ending::OutOfTime(limits.cpu))
        } else if turn.idle > limits.wall {
            Some(if writing { Ending::NotReading(limits.wall) } else { Ending::Blocked(limits.wall) })
        } else {
            None
        }
    }
}

/// The next look comes before the program can have filled the memory that it has left.
fn interval(memory_left: u64) -> Duration {
    Duration::from_micros(memory_left / FILL_RATE).clamp(MIN_INTERVAL, MAX_INTERVAL)
}
