//! How the library reports on long jobs: it prints nothing, and calls back instead.

/// How far a long job has come, in units of its own choosing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The units done so far.
    pub done: u64,
    /// The units in all.
    pub total: u64,
}
