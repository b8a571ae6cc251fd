//! What stands in for this folder outside Unix. No child is ever started, so none is looked after.

mod no_sandbox;
mod no_usage;

use std::io;
use std::process::{Child, Command};
use std::time::Duration;

pub use no_sandbox::Sandbox;
pub use no_usage::Probe;

use super::ending::Remains;
use super::limits::{Limits, Mode};

pub enum Report {}

impl Report {
    pub fn read(&mut self) -> Remains {
        match *self {}
    }
}

pub fn spawn(_: &mut Command, _: Limits, _: Mode, _: Option<Sandbox>) -> io::Result<(Child, Report)> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "outside programs need a Unix system; on Windows, use WSL"))
}

pub fn wait(_: &Child, report: &Report, _: bool, _: Duration) -> [bool; 3] {
    match *report {}
}

pub fn stop(_: u32) {}

pub fn stack_size(limits: Limits) -> u64 {
    limits.memory
}

/// Signals are left as they are.
pub fn before_fatal_signal(_: fn()) -> io::Result<()> {
    Ok(())
}
