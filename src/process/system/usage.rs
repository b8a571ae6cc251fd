//! What the processes below a reaper are using, read from `/proc`.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use procfs::process::{Process, Stat};

use crate::process::limits::Usage;

pub struct Probe {
    reaper: i32,
    /// The most clock ticks that any look has counted. One can miss a process that is just being reaped.
    ticks: u64,
    /// The own ticks of each process ever seen, by id and time of birth. A parent that ignores `SIGCHLD`
    /// inherits none from its children, and then this is the only record.
    seen: HashMap<(i32, u64), u64>,
}

/// One process, with what its threads add.
struct Member {
    id: i32,
    stat: Stat,
    is_runnable: bool,
    children: Vec<u32>,
    /// Bytes in memory, now and at most.
    resident: u64,
    peak: u64,
}

impl Probe {
    pub fn new(reaper: u32) -> Self {
        Self { reaper: reaper as i32, ticks: 0, seen: HashMap::new() }
    }

    /// The memory is exact only where it is above `memory_limit`; below, shared pages may count twice.
    pub fn look(&mut self, memory_limit: u64) -> Usage {
        let family = family(self.reaper);
        let descendants = family.get(1..).unwrap_or_default();
        let own_ticks = |member: &Member| member.stat.utime + member.stat.stime;
        self.seen.extend(descendants.iter().map(|member| ((member.id, member.stat.starttime), own_ticks(member))));
        let reaped: u64 = family.iter().map(|member| (member.stat.cutime + member.stat.cstime) as u64).sum();
        let living: u64 = descendants.iter().map(own_ticks).sum();
        self.ticks = self.ticks.max(reaped + living).max(self.seen.values().sum());

        let mut memory = descendants.iter().map(|member| member.resident).sum();
        if memory > memory_limit && descendants.len() > 1 {
            memory = descendants.iter().filter_map(|member| proportional_size(member.id)).sum();
        }
        Usage {
            cpu: Duration::from_millis(self.ticks * 1000 / procfs::ticks_per_second()),
            memory: descendants.iter().map(|member| member.peak).fold(memory, u64::max),
            is_runnable: family.iter().any(|member| member.is_runnable),
        }
    }
}

/// A process and its descendants. Parents are read first, so no child counts both as living and as reaped.
fn family(root: i32) -> Vec<Member> {
    let (mut family, mut unread, mut listed) = (Vec::new(), vec![root], HashSet::new());
    while let Some(id) = unread.pop() {
        let Some(member) = Member::read(id) else { continue };
        unread.extend(member.children.iter().map(|&child| child as i32).filter(|&child| listed.insert(child)));
        family.push(member);
    }
    family
}

impl Member {
    fn read(id: i32) -> Option<Self> {
        let process = Process::new(id).ok()?;
        let stat = process.stat().ok()?;
        let (mut is_runnable, mut children, mut memory) = (false, Vec::new(), None);
        for thread in process.tasks().ok()?.flatten() {
            is_runnable = is_runnable || thread.stat().is_ok_and(|stat| stat.state == 'R');
            children.extend(thread.children().unwrap_or_default());
            // A main thread that has exited before the others shows no memory.
            memory = memory.or_else(|| thread.status().ok().and_then(|status| status.vmrss.zip(status.vmhwm)));
        }
        let (resident, peak) = memory.map_or((0, 0), |(resident, peak)| (resident << 10, peak << 10));
        Some(Self { id, stat, is_runnable, children, resident, peak })
    }
}

/// The resident bytes of a process, with each shared page divided among its users. Slow: it walks the pages.
fn proportional_size(id: i32) -> Option<u64> {
    let rollup = Process::new(id).ok()?.smaps_rollup().ok()?.memory_map_rollup;
    rollup.iter().next()?.extension.map.get("Pss").copied()
}
