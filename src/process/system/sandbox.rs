//! Landlock keeps a program's writes in one folder, and a seccomp filter denies it sockets.

use std::error::Error;
use std::io;
use std::path::Path;

use landlock::{
    ABI, AccessFs, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetStatus, Scope,
};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};

/// Rules that the host has made ready, so that entering them after a fork does not allocate.
pub struct Sandbox {
    files: Option<RulesetCreated>,
    calls: BpfProgram,
}

impl Sandbox {
    /// Fails, with the reason, unless the system can enforce all that the sandbox promises.
    pub fn new(writable: &Path) -> Result<Self, String> {
        let files = file_rules(writable)
            .map_err(|error| format!("it needs Linux 6.2 or later with Landlock enabled ({error})"))?;
        let calls = call_filter().map_err(|error| format!("it needs a seccomp filter ({error})"))?;
        Ok(Self { files: Some(files), calls })
    }

    /// Confines the calling process and all its future descendants.
    pub fn enter(&mut self) -> io::Result<()> {
        // Landlock does not look at files that are open already.
        // SAFETY: it takes no pointer, and closes nothing before the program starts.
        let is_confined = unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) } == 0
            && matches!(self.files.take().map(RulesetCreated::restrict_self),
                Some(Ok(status)) if status.ruleset != RulesetStatus::NotEnforced)
            && seccompiler::apply_filter(&self.calls).is_ok();
        if is_confined { Ok(()) } else { Err(rustix::io::Errno::NOTSUP.into()) }
    }
}

fn file_rules(writable: &Path) -> Result<RulesetCreated, Box<dyn Error>> {
    // Before its third version Landlock let any file be truncated.
    let writes = AccessFs::from_write(ABI::V3);
    let rules = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(writes)?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(AccessFs::IoctlDev)?
        .scope(Scope::Signal)?
        .create()?
        .add_rule(PathBeneath::new(PathFd::new(writable)?, writes & !(AccessFs::MakeBlock | AccessFs::MakeChar)))?
        .add_rule(PathBeneath::new(PathFd::new("/dev/null")?, AccessFs::WriteFile | AccessFs::IoctlDev))?;
    Ok(rules)
}

/// Landlock's own rules for the network leave out UDP and local servers.
fn call_filter() -> Result<BpfProgram, seccompiler::BackendError> {
    // Runtimes use connected pairs as pipes. But one of datagrams can send to any local address.
    let of_type = |kind: i32| {
        SeccompRule::new(vec![SeccompCondition::new(
            1,
            SeccompCmpArgLen::Dword,
            SeccompCmpOp::MaskedEq(0xF),
            kind as u64,
        )?])
    };
    let datagrams = vec![of_type(libc::SOCK_DGRAM)?, of_type(libc::SOCK_RAW)?];
    // A ring can make a socket without the call.
    let denied = [(libc::SYS_socket, vec![]), (libc::SYS_io_uring_setup, vec![]), (libc::SYS_socketpair, datagrams)];
    // On x86-64 each call has a second number, for programs with 32-bit pointers.
    let numbered =
        denied.into_iter().flat_map(|(call, rules)| [(call as _, rules.clone()), ((call | 1 << 30) as _, rules)]);
    let refusal = SeccompAction::Errno(libc::EACCES as u32);
    SeccompFilter::new(numbered.collect(), SeccompAction::Allow, refusal, std::env::consts::ARCH.try_into()?)?
        .try_into()
}
