//! What stands in for `system.rs` outside Unix. No child is ever started, so none is looked after.

use std::convert::Infallible;
use std::io;
use std::process::{Child, Command};
use std::time::Duration;

use super::ending::Remains;
use super::{Ending, Limits};

pub struct ExitWatch(Infallible);

pub fn spawn(_: &mut Command, _: Limits, _: bool) -> io::Result<(Child, ExitWatch)> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "outside programs need a Unix system; on Windows, use WSL"))
}

pub fn wait(_: &Child, watch: &ExitWatch, _: bool, _: Duration) -> [bool; 3] {
    match watch.0 {}
}

pub fn has_exited(_: u32) -> bool {
    true
}

pub fn kill_group(_: u32) {}

pub fn reap(_: u32) -> Remains {
    unreachable!("no child was started")
}

pub fn is_file_too_large(_: Ending) -> bool {
    false
}

pub fn cpu_time(_: u32) -> Duration {
    Duration::ZERO
}

pub fn before_fatal_signal(_: fn()) -> io::Result<()> {
    Ok(())
}
