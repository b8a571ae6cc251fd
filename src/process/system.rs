//! The calls to a Unix system, and with them all of this module's unsafe code.
#![allow(unsafe_code)]

use std::io;
use std::mem::zeroed;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::low_level::emulate_default_handler;

use super::ending::Remains;
use super::{Ending, Limits};

/// A descriptor that becomes readable when a process exits, where the system has them.
pub struct ExitWatch(Option<OwnedFd>);

/// Starts `command` as the leader of a new process group. A `batch` run is one turn, so the system
/// can enforce its time and the size of its files as well.
pub fn spawn(command: &mut Command, limits: Limits, batch: bool) -> io::Result<(Child, ExitWatch)> {
    let restrict = move || {
        let limit = |resource, value: u64| {
            let value = Some(value.min(process::getrlimit(resource).maximum.unwrap_or(u64::MAX)));
            let _ = process::setrlimit(resource, Rlimit { current: value, maximum: value });
        };
        limit(Resource::Core, 0);
        // Not the address space: runtimes such as Java's reserve far more of it than they use.
        limit(Resource::Data, limits.memory);
        if batch {
            limit(Resource::Cpu, limits.cpu.as_secs().saturating_add(2).min(1 << 30));
            limit(Resource::Fsize, limits.output);
        }
        // This covers the one signal that cannot be caught.
        #[cfg(target_os = "linux")]
        let _ = process::set_parent_process_death_signal(Some(Signal::KILL));
        Ok(())
    };
    // SAFETY: `restrict` neither allocates nor locks.
    let child = unsafe { command.process_group(0).pre_exec(restrict) }.spawn()?;
    for pipe in pipes(&child).into_iter().flatten() {
        let _ = rustix::io::ioctl_fionbio(pipe, true);
    }
    #[cfg(target_os = "linux")]
    let watch = process::pidfd_open(Pid::from_child(&child), process::PidfdFlags::empty()).ok();
    #[cfg(not(target_os = "linux"))]
    let watch = None;
    Ok((child, ExitWatch(watch)))
}

fn pipes(Child { stdin, stdout, stderr, .. }: &Child) -> [Option<BorrowedFd<'_>>; 3] {
    [stdin.as_ref().map(AsFd::as_fd), stdout.as_ref().map(AsFd::as_fd), stderr.as_ref().map(AsFd::as_fd)]
}

fn pid(id: u32) -> Pid {
    Pid::from_raw(id as i32).expect("a child's id is positive")
}

/// Waits until something happens, or `patience` is over. Says whether stdin has room (if `writing`),
/// and whether stdout and stderr can be read.
pub fn wait(child: &Child, watch: &ExitWatch, writing: bool, patience: Duration) -> [bool; 3] {
    let [stdin, stdout, stderr] = pipes(child);
    let wanted = [stdin.filter(|_| writing), stdout, stderr, watch.0.as_ref().map(AsFd::as_fd)];
    let events = wanted.into_iter().zip([PollFlags::OUT, PollFlags::IN, PollFlags::IN, PollFlags::IN]);
    let mut open: Vec<_> = events.filter_map(|(end, event)| Some(PollFd::from_borrowed_fd(end?, event))).collect();
    // Closed pipes mean that the exit is near, and without a watch nothing will announce it.
    let patience = if open.is_empty() { Duration::from_millis(1) } else { patience };
    let _ = poll(&mut open, patience.try_into().ok().as_ref());
    let mut ready = open.iter().map(|end| !end.revents().is_empty());
    [0, 1, 2].map(|index| wanted[index].is_some() && ready.next() == Some(true))
}

/// Whether the process has exited. It is not reaped, so its group's number cannot be reused yet.
pub fn has_exited(id: u32) -> bool {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    !matches!(process::waitid(WaitId::Pid(pid(id)), options), Ok(None))
}

/// Kills a child that has not been reaped, and its group.
pub fn kill_group(id: u32) {
    let _ = process::kill_process_group(pid(id), Signal::KILL);
    let _ = process::kill_process(pid(id), Signal::KILL);
}

/// Waits for a child that has exited or been killed.
pub fn reap(id: u32) -> Remains {
    let mut status = 0;
    // SAFETY: all zeroes are a valid `rusage`, and the pointers are valid.
    let (usage, own) = unsafe {
        let (mut usage, mut own): (libc::rusage, libc::rusage) = (zeroed(), zeroed());
        while libc::wait4(id as i32, &mut status, 0, &mut usage) < 0
            && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
        {}
        libc::getrusage(libc::RUSAGE_SELF, &mut own);
        (usage, own)
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    Remains {
        ending: match libc::WIFSIGNALED(status) {
            true => Ending::Signalled(libc::WTERMSIG(status)),
            false => Ending::Exited(libc::WEXITSTATUS(status)),
        },
        cpu: time(usage.ru_utime) + time(usage.ru_stime),
        peak_memory: if usage.ru_maxrss > own.ru_maxrss { usage.ru_maxrss as u64 * unit } else { 0 },
    }
}

/// Whether this is how the system ends a program whose file has grown past the limit.
pub fn is_file_too_large(ending: Ending) -> bool {
    ending == Ending::Signalled(libc::SIGXFSZ)
}

/// The processor time so far of a process and its descendants; zero where there is no `/proc`.
pub fn cpu_time(id: u32) -> Duration {
    let read = |file: &str| std::fs::read_to_string(format!("/proc/{id}/{file}")).unwrap_or_default();
    // After the name in brackets, fields 12 to 15 are its own times and those of reaped children.
    let stat = read("stat");
    let times = stat.rsplit(')').next().unwrap_or("").split_whitespace().skip(11).take(4);
    let ticks: u64 = times.filter_map(|field| field.parse::<u64>().ok()).sum();
    let children = read(&format!("task/{id}/children"));
    let descendants: Duration = children.split_whitespace().filter_map(|child| child.parse().ok()).map(cpu_time).sum();
    Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()) + descendants
}

/// Has a thread call `clean_up` when a signal asks this process to end, and then end it.
pub fn before_fatal_signal(clean_up: fn()) -> io::Result<()> {
    // SAFETY: all zeroes are a valid `sigaction`, and with no new action the call only reads.
    let is_ignored = |signal| unsafe {
        let mut action: libc::sigaction = zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    };
    let fatal = [SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(fatal)?;
    let watch = move || {
        if let Some(signal) = signals.forever().next() {
            clean_up();
            let _ = emulate_default_handler(signal);
            std::process::exit(128 + signal);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}
