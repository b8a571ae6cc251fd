//! The signals that end the host.

use std::io;
use std::mem::zeroed;

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::low_level::emulate_default_handler;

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
