//! A process between the host and each program, so that no descendant outlives a run.
//!
//! ```text
//! host ── reaper ─┬─ program ── child
//!                 └─ orphan
//! ```
//!
//! Linux hands an orphan to the nearest ancestor that has asked for it. If the host asked, it could
//! not tell one program's orphans from another's, or from its own children. All that is below a
//! reaper belongs to one run. Outside Linux a reaper knows only the program's process group.
//!
//! A reaper is a fork of a process with threads, so nothing here may allocate, lock or panic.

use std::io;
use std::mem::zeroed;
use std::os::fd::RawFd;
use std::ptr::null_mut;
use std::time::Duration;

use rustix::fs::{Mode, OFlags};
use rustix::process::{self, Pid, Resource, Signal, WaitOptions};

use crate::process::ending::{Ending, Remains};

/// Tells a reaper to end its program. It ignores the signals that are meant for the host.
pub const STOP: Signal = Signal::USR2;

/// A wait status, microseconds of processor time, and the peak of memory in bytes.
type Words = [u64; 3];

pub const KILLED: Words = [libc::SIGKILL as u64, 0, 0];

pub fn decode([status, microseconds, peak_memory]: Words) -> Remains {
    let ending = match status as i32 {
        status if libc::WIFSIGNALED(status) => Ending::Signalled(libc::WTERMSIG(status)),
        status => Ending::Exited(libc::WEXITSTATUS(status)),
    };
    Remains { ending, cpu: Duration::from_micros(microseconds), peak_memory }
}

/// Makes this process a reaper, which writes to `report` and exits. Only its child, the program, returns.
///
/// # Safety
///
/// The caller is a child that `host` has just forked, and `report` is open.
pub unsafe fn fork(host: Pid, report: RawFd) -> io::Result<()> {
    extern "C" fn do_nothing(_: i32) {}
    let reaper = process::getpid();
    // SAFETY: all zeroes are a valid `sigset_t`, the pointers are valid, and there is no other thread.
    unsafe {
        let (mut all, mut inherited) = (zeroed(), zeroed());
        libc::sigfillset(&mut all);
        libc::sigprocmask(libc::SIG_SETMASK, &all, &mut inherited);
        // Without a handler the signal may be discarded, and the children's statuses with it.
        libc::signal(libc::SIGCHLD, do_nothing as extern "C" fn(i32) as libc::sighandler_t);
        on_death_of(host, STOP)?;
        #[cfg(target_os = "linux")]
        process::set_child_subreaper(Some(reaper))?;
        let id = libc::fork();
        if id < 0 {
            return Err(io::Error::last_os_error());
        }
        let Some(program) = Pid::from_raw(id) else {
            libc::sigprocmask(libc::SIG_SETMASK, &inherited, null_mut());
            process::setpgid(None, None)?;
            return on_death_of(reaper, Signal::KILL);
        };
        // The copies of the host's descriptors would keep the pipes of every run open.
        libc::dup2(report, 0);
        close_all_but_first();
        let words = account(supervise(program));
        libc::write(0, words.as_ptr().cast(), size_of::<Words>());
        libc::_exit(0)
    }
}

/// Asks for a signal when the parent dies, which covers a `SIGKILL`. It fails if that has happened.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
fn on_death_of(parent: Pid, signal: Signal) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    process::set_parent_process_death_signal(Some(signal))?;
    if process::getppid() == Some(parent) { Ok(()) } else { Err(rustix::io::Errno::SRCH.into()) }
}

/// # Safety
///
/// Nothing may use a descriptor above 0 afterwards.
unsafe fn close_all_but_first() {
    // SAFETY: it takes no pointer.
    #[cfg(target_os = "linux")]
    if unsafe { libc::syscall(libc::SYS_close_range, 1, u32::MAX, 0) } == 0 {
        return;
    }
    for descriptor in 1..process::getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX).min(1 << 16) {
        // SAFETY: it takes no pointer.
        unsafe { libc::close(descriptor as RawFd) };
    }
}

/// Reaps orphans until the program has ended, then kills the rest. Returns the program's wait status.
fn supervise(program: Pid) -> i32 {
    let status = loop {
        match process::wait(WaitOptions::NOHANG) {
            Ok(Some((child, status))) if child == program => break status.as_raw(),
            Ok(Some(_orphan)) => {}
            _ if next_signal() == STOP.as_raw() => _ = kill(program),
            _ => {}
        }
    };
    let _ = process::kill_process_group(program, Signal::KILL);
    // Each generation that dies leaves its children to this process.
    while process::wait(WaitOptions::NOHANG).is_ok() && kill_children() {}
    status
}

fn next_signal() -> i32 {
    // SAFETY: all zeroes are a valid `sigset_t`, and the pointers are valid.
    unsafe {
        let (mut wanted, mut signal) = (zeroed(), 0);
        libc::sigemptyset(&mut wanted);
        libc::sigaddset(&mut wanted, libc::SIGCHLD);
        libc::sigaddset(&mut wanted, STOP.as_raw());
        libc::sigwait(&wanted, &mut signal);
        signal
    }
}

/// Kills a child and the group that it leads, if any. It is not reaped yet, so the number is still its own.
fn kill(child: Pid) -> bool {
    let _ = process::kill_process_group(child, Signal::KILL);
    process::kill_process(child, Signal::KILL).is_ok()
}

/// Kills and reaps as many children as one read lists, and says whether there were any.
fn kill_children() -> bool {
    let mut list = [0; 4096];
    let file = rustix::fs::open(c"/proc/thread-self/children", OFlags::RDONLY, Mode::empty());
    let length = file.and_then(|file| rustix::io::read(file, &mut list)).unwrap_or(0);
    // A space ends each number, so one that the buffer cut short is left for the next read.
    let numbers = str::from_utf8(&list[..length]).unwrap_or("").split_inclusive(' ');
    let children = numbers.filter_map(|number| Pid::from_raw(number.strip_suffix(' ')?.parse().ok()?));
    // All are killed before any is waited for, lest the others keep the cores busy meanwhile.
    children.clone().for_each(|child| _ = kill(child));
    let killed = children.filter(|&child| kill(child));
    killed.filter(|&child| process::waitpid(Some(child), WaitOptions::empty()).is_ok()).count() > 0
}

fn account(status: i32) -> Words {
    // SAFETY: all zeroes are a valid `rusage`, and the pointer to it is valid.
    let [own, children] = [libc::RUSAGE_SELF, libc::RUSAGE_CHILDREN].map(|whose| unsafe {
        let mut usage: libc::rusage = zeroed();
        libc::getrusage(whose, &mut usage);
        usage
    });
    let microseconds = |time: libc::timeval| time.tv_sec as u64 * 1_000_000 + time.tv_usec as u64;
    let peak = |usage: libc::rusage| usage.ru_maxrss as u64 * if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    // The program began as a copy of the host, and a peak of about that size is not its own.
    let is_own = peak(children) > peak(own) + (4 << 20);
    let cpu = microseconds(children.ru_utime) + microseconds(children.ru_stime);
    [status as u64, cpu, if is_own { peak(children) } else { 0 }]
}
