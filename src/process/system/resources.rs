//! The limits that the system itself enforces. Memory is not among them: it can only limit what is
//! reserved, and Java or a sanitizer reserves far more than it uses.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::process::limits::{Limits, Mode};

pub fn rlimits(limits: Limits, mode: Mode) -> Vec<(Resource, Rlimit)> {
    let allowed = |resource, value: u64| Some(value.min(getrlimit(resource).maximum.unwrap_or(i64::MAX as u64)));
    let fixed =
        |resource, value| (resource, Rlimit { current: allowed(resource, value), maximum: allowed(resource, value) });
    // Some solutions raise this limit themselves, and must not be refused.
    let stack = Rlimit { current: allowed(Resource::Stack, stack_size(limits)), ..getrlimit(Resource::Stack) };
    let mut rlimits = vec![(Resource::Stack, stack), fixed(Resource::Core, 0), fixed(Resource::Fsize, limits.output)];
    if mode == Mode::Batch {
        rlimits.push(fixed(Resource::Cpu, limits.cpu.as_secs().saturating_add(2).min(1 << 30)));
    }
    rlimits
}

/// The memory limit, as far as the system grants it: each new thread reserves as much for its own stack.
pub fn stack_size(limits: Limits) -> u64 {
    // SAFETY: it takes no pointer.
    let pages = u64::try_from(unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) }).unwrap_or(u64::MAX);
    let physical = pages.saturating_mul(rustix::param::page_size() as u64);
    let address_space = getrlimit(Resource::As).current.unwrap_or(u64::MAX);
    limits.memory.min(physical / 2).min(address_space / 64).max(8 << 20)
}

/// Limits the calling process. It does not allocate.
pub fn restrict(rlimits: &[(Resource, Rlimit)]) {
    for &(resource, limit) in rlimits {
        let _ = setrlimit(resource, limit);
    }
    // Should the machine run out of memory between two looks, this is the process to kill.
    #[cfg(target_os = "linux")]
    let _ = rustix::fs::open(c"/proc/self/oom_score_adj", rustix::fs::OFlags::WRONLY, rustix::fs::Mode::empty())
        .and_then(|file| rustix::io::write(file, b"1000"));
}
