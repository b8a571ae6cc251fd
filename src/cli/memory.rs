//! Running out of memory ends the program with a reason and a status, where Rust would abort.
//! A cap makes the system refuse memory sooner.

use std::io::{self, Write};
use std::sync::OnceLock;

use anyhow::Context;
use ulam_game::internal::stop_when_memory_is_refused;

/// Undecided within the limits. To the hosts of `judge` it means that the judge failed, which is true too.
const STATUS: i32 = 3;

/// Worded while there is still memory to word it.
static LAST_WORDS: OnceLock<String> = OnceLock::new();

/// For a run whose results must not depend on the memory that it gets: it has all that it asks for,
/// or it ends and says `advice`. A cap is in MiB, for the whole process.
pub fn all_or_nothing(cap: Option<u64>, advice: &str) -> anyhow::Result<()> {
    let limit = cap.map_or("the system allows".into(), |cap| format!("the {cap} MiB of --max-memory"));
    LAST_WORDS.get_or_init(|| format!("error: out of memory: this run needs more than {limit}. {advice}\n"));
    stop_when_memory_is_refused(exhausted);
    cap.map_or(Ok(()), |cap| limit_data(cap << 20).context("--max-memory"))
}

/// Linux counts every private page that may be written: the heap, and the stacks of threads.
#[cfg(target_os = "linux")]
fn limit_data(bytes: u64) -> io::Result<()> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    // A thread that is refused memory as it starts would panic, so they all start first.
    rayon::broadcast(|_| ());
    let old = getrlimit(Resource::Data);
    Ok(setrlimit(Resource::Data, Rlimit { current: Some(bytes.min(old.current.unwrap_or(bytes))), ..old })?)
}

#[cfg(not(target_os = "linux"))]
fn limit_data(_: u64) -> io::Result<()> {
    Err(io::Error::other("only Linux enforces a cap on memory"))
}

/// Unlike `process::exit`, nothing here allocates.
#[allow(unsafe_code)]
fn exhausted() -> ! {
    const PLAIN: &str = "error: out of memory: this input needs more than the system allows\n";
    // The lock is never given back, so of several threads that are refused only one says so.
    let mut stderr = io::stderr().lock();
    let _ = stderr.write_all(LAST_WORDS.get().map_or(PLAIN, String::as_str).as_bytes());
    // SAFETY: it only ends the process.
    unsafe { libc::_exit(STATUS) }
}

#[cfg(unix)]
#[allow(unsafe_code)]
mod allocator {
    use std::alloc::{GlobalAlloc, Layout, System};

    struct Explaining;

    #[global_allocator]
    static ALLOCATOR: Explaining = Explaining;

    fn or_exit(memory: *mut u8) -> *mut u8 {
        if memory.is_null() { super::exhausted() } else { memory }
    }

    // SAFETY: each call goes to the system's allocator as it came, and nothing unwinds.
    unsafe impl GlobalAlloc for Explaining {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            or_exit(unsafe { System.alloc(layout) })
        }

        unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
            or_exit(unsafe { System.alloc_zeroed(layout) })
        }

        unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
            or_exit(unsafe { System.realloc(memory, layout, size) })
        }

        unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
            unsafe { System.dealloc(memory, layout) }
        }
    }
}
