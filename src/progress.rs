//! How the library reports on long jobs: it prints nothing, and calls back instead.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

/// How far a long job has come, in units of its own choosing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The units done so far.
    pub done: u64,
    /// The units in all.
    pub total: u64,
}

/// Where progress is reported, as a field of a type that derives `Debug`.
#[derive(Clone, Copy)]
pub(crate) struct Callback<'a>(pub &'a (dyn Fn(Progress) + Sync));

impl fmt::Debug for Callback<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// Counts the parts of a job as threads finish them, and reports each.
pub(crate) struct ProgressCounter<'a> {
    done: AtomicU64,
    total: u64,
    on_progress: &'a (dyn Fn(Progress) + Sync),
}

impl<'a> ProgressCounter<'a> {
    pub fn new(total: usize, on_progress: &'a (dyn Fn(Progress) + Sync)) -> Self {
        Self { done: AtomicU64::new(0), total: total as u64, on_progress }
    }

    /// For a job that is taken up again.
    pub fn starting_at(self, done: usize) -> Self {
        Self { done: AtomicU64::new(done as u64), ..self }
    }

    /// A job may turn out to have more parts than planned; the report stays at the total then.
    pub fn add(&self, parts: usize) {
        let done = self.done.fetch_add(parts as u64, Ordering::Relaxed) + parts as u64;
        (self.on_progress)(Progress { done: done.min(self.total), total: self.total });
    }
}
