//! What stands in for `usage.rs` without Linux's `/proc`: a running program seems to use nothing.

use crate::process::limits::Usage;

pub struct Probe;

impl Probe {
    pub fn new(_: u32) -> Self {
        Self
    }

    pub fn look(&mut self, _: u64) -> Usage {
        Usage::default()
    }
}
