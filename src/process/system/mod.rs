//! The calls to a Unix system, and with them all of this module's unsafe code.
#![allow(unsafe_code)]

mod reaper;
mod resources;
#[cfg_attr(not(all(target_os = "linux", target_endian = "little")), path = "no_sandbox.rs")]
mod sandbox;
mod signals;
#[cfg_attr(not(target_os = "linux"), path = "no_usage.rs")]
mod usage;

use std::io::{self, PipeReader, Read};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::OFlags;
use rustix::process::{self, Pid, Signal, WaitOptions};
use smallvec::SmallVec;

pub use resources::stack_size;
pub use sandbox::Sandbox;
pub use signals::before_fatal_signal;
pub use usage::Probe;

use super::ending::Remains;
use super::limits::{Limits, Mode};

/// The pipe on which a reaper says how its program ended, once every descendant is gone.
pub struct Report(PipeReader);

/// Starts `command` under a reaper. The child that is returned is the reaper, with the program's pipes.
pub fn spawn(
    command: &mut Command,
    limits: Limits,
    mode: Mode,
    mut sandbox: Option<Sandbox>,
) -> io::Result<(Child, Report)> {
    let (reader, writer) = io::pipe()?;
    let (report, host, rlimits) = (writer.as_raw_fd(), process::getpid(), resources::rlimits(limits, mode));
    let prepare = move || {
        // SAFETY: this is the child of a fork, and `writer` stays open until `spawn` has returned.
        unsafe { reaper::fork(host, report) }?;
        resources::restrict(&rlimits);
        sandbox.as_mut().map_or(Ok(()), Sandbox::enter)?;
        // SAFETY: `exec` comes next.
        if mode == Mode::PrivateConversation { unsafe { make_pipes_private() } } else { Ok(()) }
    };
    // SAFETY: `prepare` does not allocate, and takes no lock that another thread can have held.
    let child = unsafe { command.process_group(0).pre_exec(prepare) }.spawn()?;
    for pipe in pipes(&child).into_iter().flatten() {
        let _ = rustix::io::ioctl_fionbio(pipe, true);
    }
    Ok((child, Report(reader)))
}

/// # Safety
///
/// Nothing in this process may use the descriptors 3 and 4 afterwards.
unsafe fn make_pipes_private() -> io::Result<()> {
    // SAFETY: it takes no pointer.
    let copy = |from, to| if unsafe { libc::dup2(from, to) } < 0 { Err(io::Error::last_os_error()) } else { Ok(()) };
    copy(0, 4).and(copy(1, 3)).and(copy(2, 1))?;
    let empty = rustix::fs::open(c"/dev/null", OFlags::RDONLY | OFlags::CLOEXEC, rustix::fs::Mode::empty())?;
    copy(empty.as_raw_fd(), 0)
}

fn pipes(Child { stdin, stdout, stderr, .. }: &Child) -> [Option<BorrowedFd<'_>>; 3] {
    [stdin.as_ref().map(AsFd::as_fd), stdout.as_ref().map(AsFd::as_fd), stderr.as_ref().map(AsFd::as_fd)]
}

/// Waits until stdin has room (if `writing`), something can be read, or `patience` is over. Says
/// whether stdout, stderr and the report can be read.
pub fn wait(child: &Child, report: &Report, writing: bool, patience: Duration) -> [bool; 3] {
    let [stdin, stdout, stderr] = pipes(child);
    let readable = [stdout, stderr, Some(report.0.as_fd())];
    let reads = readable.into_iter().flatten().map(|pipe| PollFd::from_borrowed_fd(pipe, PollFlags::IN));
    let write = stdin.filter(|_| writing).map(|pipe| PollFd::from_borrowed_fd(pipe, PollFlags::OUT));
    let mut open: SmallVec<[_; 4]> = reads.chain(write).collect();
    let _ = poll(&mut open, patience.try_into().ok().as_ref());
    let mut ready = open.iter().map(|pipe| !pipe.revents().is_empty());
    readable.map(|pipe| pipe.is_some() && ready.next() == Some(true))
}

/// Has a reaper kill all that is left of its program, and waits until it has.
pub fn stop(reaper: u32) {
    let Some(reaper) = Pid::from_raw(reaper as i32) else { return };
    // The second signal is for a reaper that has been suspended.
    for signal in [reaper::STOP, Signal::CONT] {
        let _ = process::kill_process(reaper, signal);
    }
    let _ = rustix::io::retry_on_intr(|| process::waitpid(Some(reaper), WaitOptions::empty()));
}

impl Report {
    /// Call it after [`stop`]. A reaper that was killed has said nothing, and took its program with it.
    pub fn read(&mut self) -> Remains {
        let mut words = [[0; 8]; 3];
        let is_whole = self.0.read_exact(words.as_flattened_mut()).is_ok();
        reaper::decode(if is_whole { words.map(u64::from_ne_bytes) } else { reaper::KILLED })
    }
}
