//! A running program. Every read and write has a deadline, and waits in `poll`.

use std::fmt;
use std::io::{self, ErrorKind, Read, Write};
use std::marker::PhantomData;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::cleanup::{GROUPS, edit, undisturbed};
use super::ending::Remains;
use super::system::{self, ExitWatch};
use super::{Ending, Limits};

/// How often a program that keeps its caller waiting has its time read. Output wakes us at once.
const TICK: Duration = Duration::from_millis(25);

/// How much is kept of the start of stderr, and at least how much of its end.
const KEPT_ERRORS: usize = 8 << 10;

/// What the runtimes of C++, Python, Rust, Java and Pascal print when an allocation fails.
const OUT_OF_MEMORY: [&str; 5] =
    ["std::bad_alloc", "MemoryError", "memory allocation of", "insufficient memory", "Runtime error 203"];

/// A running program. Dropping it kills the program and its process group.
///
/// An [`Ending`] from any method means that the program is gone, and every later call repeats it.
pub struct Child {
    process: std::process::Child,
    watch: ExitWatch,
    limits: Limits,
    turn: Turn,
    ending: Option<Ending>,
    chunk: Box<[u8]>,
    /// What has come from stdout and has not been handed on.
    output: Vec<u8>,
    errors: Vec<u8>,
    /// The name of its temporary folder, which differs from run to run and is left out of `errors`.
    own_folder: Option<String>,
    /// Linux kills the program when the thread that started it ends, so it stays on that thread.
    thread_bound: PhantomData<*const ()>,
}

/// What has been used of the limits. A turn that is over within a tick costs no system call.
#[derive(Default)]
struct Turn {
    is_first: bool,
    output: u64,
    cpu: Duration,
    idle: Duration,
    last_tick: Option<Instant>,
    cpu_at_last_tick: Option<Duration>,
}

impl Child {
    pub(super) fn spawn(command: &mut Command, limits: Limits, batch: bool) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (process, watch) = undisturbed(|| {
            system::spawn(command, limits, batch).inspect(|(child, _)| edit(&GROUPS, |groups| groups.push(child.id())))
        })?;
        Ok(Self {
            process,
            watch,
            limits,
            turn: Turn { is_first: true, ..Turn::default() },
            ending: None,
            chunk: vec![0; 64 << 10].into(),
            output: Vec::new(),
            errors: Vec::new(),
            own_folder: command.get_current_dir().map(|folder| format!("{}/", folder.display())),
            thread_bound: PhantomData,
        })
    }

    /// Gives the program its limits on time and output anew.
    pub fn begin_turn(&mut self) {
        self.turn = Turn::default();
    }

    /// Writes to its stdin. If it has closed that, the bytes are dropped: what it wrote before, and
    /// how it ends, tell more than a broken pipe does.
    pub fn send(&mut self, mut bytes: &[u8]) -> Result<(), Ending> {
        while let Some(stdin) = self.process.stdin.as_mut().filter(|_| !bytes.is_empty()) {
            match stdin.write(bytes) {
                Ok(written) => bytes = &bytes[written..],
                Err(error) if is_transient(&error) => self.wait(true),
                Err(_) => self.close_input(),
            }
        }
        self.ending.filter(|ending| !matches!(ending, Ending::Exited(_) | Ending::Signalled(_))).map_or(Ok(()), Err)
    }

    /// Lets the program see the end of its input.
    pub fn close_input(&mut self) {
        self.process.stdin = None;
    }

    /// Waits for bytes from its stdout and appends them. All that it wrote comes before its ending.
    pub fn receive(&mut self, bytes: &mut Vec<u8>) -> Result<(), Ending> {
        while self.output.is_empty() {
            self.ending.map_or(Ok(()), Err)?;
            self.wait(false);
        }
        bytes.append(&mut self.output);
        Ok(())
    }

    /// Closes its input, and gives it a moment to exit in its own way before it is killed.
    pub(crate) fn dismiss(mut self) {
        self.close_input();
        let start = Instant::now();
        while self.ending.is_none() && start.elapsed() < 4 * TICK {
            self.wait(false);
        }
    }

    /// The start and the end of what it has written to stderr.
    pub(crate) fn errors(&self) -> String {
        let errors = String::from_utf8_lossy(&self.errors);
        self.own_folder.as_ref().map_or(errors.to_string(), |folder| errors.replace(folder, ""))
    }

    /// Waits for at most a tick, takes in what the program wrote, and ends it if it is past a limit.
    fn wait(&mut self, writing: bool) {
        let last_tick = *self.turn.last_tick.get_or_insert_with(Instant::now);
        let ready = system::wait(&self.process, &self.watch, writing, TICK);
        let came = self.read_pipes(ready);
        if self.turn.output > self.limits.output {
            self.end(Some(Ending::Flooded(self.limits.output)));
        } else if !came && system::has_exited(self.process.id()) {
            // The pipes may never close, if a process that it started holds them.
            self.end(None);
        } else if last_tick.elapsed() >= TICK {
            self.charge_time(last_tick.elapsed(), writing);
        }
    }

    /// Says whether any bytes came.
    fn read_pipes(&mut self, [_, stdout, stderr]: [bool; 3]) -> bool {
        let before = self.turn.output;
        if stdout {
            self.turn.output += read(&mut self.process.stdout, &mut self.chunk, &mut self.output);
        }
        if stderr {
            self.turn.output += read(&mut self.process.stderr, &mut self.chunk, &mut self.errors);
            if self.errors.len() > 3 * KEPT_ERRORS {
                self.errors.splice(KEPT_ERRORS..self.errors.len() - KEPT_ERRORS, *b"\n...\n");
            }
        }
        self.turn.output > before
    }

    fn charge_time(&mut self, elapsed: Duration, writing: bool) {
        let cpu = system::cpu_time(self.process.id());
        self.turn.last_tick = Some(Instant::now());
        match cpu.saturating_sub(self.turn.cpu_at_last_tick.replace(cpu).unwrap_or(cpu)) {
            // After Ctrl-Z a tick may have lasted for hours.
            Duration::ZERO => self.turn.idle += elapsed.min(4 * TICK),
            used => self.turn.cpu += used,
        }
        if self.turn.cpu > self.limits.cpu {
            self.end(Some(Ending::OutOfTime(self.limits.cpu)));
        } else if self.turn.idle > self.limits.wall {
            self.end(Some(if writing { Ending::NotReading } else { Ending::Blocked }(self.limits.wall)));
        }
    }

    /// Kills the group, and settles how the program ended unless `cause` says so.
    fn end(&mut self, cause: Option<Ending>) {
        let id = self.process.id();
        let remains = undisturbed(|| {
            system::kill_group(id);
            edit(&GROUPS, |groups| groups.retain(|&group| group != id));
            system::reap(id)
        });
        self.close_input();
        while cause.is_none() && self.turn.output <= self.limits.output && self.read_pipes([true; 3]) {}
        self.ending = Some(cause.unwrap_or_else(|| self.explain(&remains)));
    }

    fn explain(&self, remains: &Remains) -> Ending {
        let Limits { cpu, memory, output, .. } = self.limits;
        let lacked_memory =
            || remains.peak_memory > memory / 8 * 7 || OUT_OF_MEMORY.iter().any(|sign| self.errors().contains(sign));
        match remains.ending {
            ending if self.turn.output > output || system::is_file_too_large(ending) => Ending::Flooded(output),
            _ if self.turn.is_first && remains.cpu > cpu => Ending::OutOfTime(cpu),
            ending if ending != Ending::Exited(0) && lacked_memory() => Ending::OutOfMemory(memory),
            ending => ending,
        }
    }
}

impl fmt::Debug for Child {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Child").field("id", &self.process.id()).field("ending", &self.ending).finish_non_exhaustive()
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if self.ending.is_none() {
            self.end(Some(Ending::Exited(0)));
        }
    }
}

/// Appends what a pipe holds, closes it at its end, and returns the number of bytes.
fn read(pipe: &mut Option<impl Read>, chunk: &mut [u8], bytes: &mut Vec<u8>) -> u64 {
    match pipe.as_mut().map(|pipe| pipe.read(chunk)) {
        Some(Ok(length @ 1..)) => {
            bytes.extend_from_slice(&chunk[..length]);
            return length as u64;
        }
        Some(Err(error)) if is_transient(&error) => {}
        _ => *pipe = None,
    }
    0
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
