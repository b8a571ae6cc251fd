//! Lets a command say what it has reached before Ctrl-C or a batch system ends it.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use ulam_game::internal::before_fatal_signal;

use super::{Console, Status};

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// A signal waits for this lock before it ends the process.
static UNREPORTED: Mutex<()> = Mutex::new(());

/// Computes, and then reports. A signal tells `compute` to stop, and takes its effect once `report` is
/// done, so that a shell or a batch system still sees that the command was killed.
pub fn report_even_if_interrupted<T>(
    console: &Console,
    compute: impl FnOnce(&AtomicBool) -> anyhow::Result<T>,
    report: impl FnOnce(T) -> anyhow::Result<Status>,
) -> anyhow::Result<Status> {
    let unreported = UNREPORTED.lock();
    before_fatal_signal(|| {
        IS_INTERRUPTED.store(true, SeqCst);
        drop(UNREPORTED.lock());
    })?;
    let reached = compute(&IS_INTERRUPTED)?;
    if !IS_INTERRUPTED.load(SeqCst) {
        drop(unreported);
        return report(reached);
    }
    // The report may be millions of lines, so a second Ctrl-C cuts it short.
    let _ = signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, &IS_INTERRUPTED);
    if let Err(error) = report(reached) {
        console.error(format_args!("{error:#}"));
    }
    drop(unreported);
    loop {
        std::thread::park();
    }
}
