//! A running program. Every read and write has a deadline, and waits in `poll`.

use std::fmt;
use std::io::{self, ErrorKind, Read, Write};
use std::marker::PhantomData;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::cleanup::{Folder, REAPERS, edit, undisturbed};
use super::ending::Ending;
use super::limits::{Limits, Mode};
use super::meter::Meter;
use super::system::{self, Report, Sandbox};

/// How long a program that is dismissed has to exit by itself.
const GRACE: Duration = Duration::from_millis(100);

/// How much is kept of the start of stderr, and at least how much of its end.
const KEPT_ERRORS: usize = 8 << 10;

/// A running program. Dropping it kills the program and all its descendants.
///
/// An [`Ending`] from any method means that the program is gone, and every later call repeats it.
pub struct Child {
    /// The program's reaper, which stands for it.
    process: std::process::Child,
    report: Report,
    limits: Limits,
    mode: Mode,
    meter: Meter,
    /// Bytes on stdout and stderr in this turn.
    written: u64,
    ending: Option<Ending>,
    chunk: Box<[u8]>,
    /// What has come from stdout and has not been handed on.
    output: Vec<u8>,
    errors: Vec<u8>,
    /// The names of its temporary folders, which differ from run to run and are left out of `errors`.
    folder_names: Vec<String>,
    /// The folders that must last as long as it does.
    kept: Vec<Arc<Folder>>,
    /// Linux ends the program with the thread that started it, so it stays on that thread.
    thread_bound: PhantomData<*const ()>,
}

/// What a batch run left behind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// How it ended. Only `Exited(0)` is success.
    pub ending: Ending,
    /// What it wrote to stdout.
    pub output: Vec<u8>,
    /// The start and the end of what it wrote to stderr.
    pub errors: String,
}

impl Child {
    pub(super) fn spawn(
        command: &mut Command,
        limits: Limits,
        mode: Mode,
        sandbox: Option<Sandbox>,
    ) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (process, report) = undisturbed(|| {
            let spawned = system::spawn(command, limits, mode, sandbox);
            spawned.inspect(|(reaper, _)| edit(&REAPERS, |reapers| reapers.push(reaper.id())))
        })?;
        Ok(Self {
            meter: Meter::new(process.id(), limits),
            process,
            report,
            limits,
            mode,
            written: 0,
            ending: None,
            chunk: vec![0; 64 << 10].into(),
            output: Vec::new(),
            errors: Vec::new(),
            folder_names: Vec::new(),
            kept: Vec::new(),
            thread_bound: PhantomData,
        })
    }

    /// Leaves the names of these folders out of [`errors`](Self::errors).
    pub(super) fn hiding<'a>(mut self, folders: impl IntoIterator<Item = &'a Folder>) -> Self {
        self.folder_names.extend(folders.into_iter().map(|folder| format!("{}/", folder.path().display())));
        self
    }

    /// Has a folder last as long as the program does.
    pub(super) fn keeping(mut self, folder: Option<Arc<Folder>>) -> Self {
        self.kept.extend(folder);
        self
    }

    /// Gives the program its limits on time and output anew.
    pub fn begin_turn(&mut self) {
        self.meter.begin_turn();
        self.written = 0;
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

    /// Waits for bytes from its stdout and appends them. All that it wrote comes before its ending,
    /// except what came when it was found to be out of memory.
    pub fn receive(&mut self, bytes: &mut Vec<u8>) -> Result<(), Ending> {
        while self.output.is_empty() {
            self.ending.map_or(Ok(()), Err)?;
            self.wait(false);
        }
        bytes.append(&mut self.output);
        Ok(())
    }

    /// Gives it all its input, and waits for its end.
    pub(super) fn finish(mut self, input: &[u8]) -> Outcome {
        // If this fails, `receive` tells how.
        let _ = self.send(input);
        self.close_input();
        let mut output = Vec::new();
        loop {
            if let Err(ending) = self.receive(&mut output) {
                return Outcome { ending, output, errors: self.errors() };
            }
        }
    }

    /// Closes its input, and gives it a moment to exit in its own way before it is killed.
    pub(crate) fn dismiss(mut self) {
        self.close_input();
        let start = Instant::now();
        while self.ending.is_none() && start.elapsed() < GRACE {
            self.wait(false);
        }
    }

    /// The start and the end of what it has written to stderr.
    pub(crate) fn errors(&self) -> String {
        let errors = String::from_utf8_lossy(&self.errors).into_owned();
        self.folder_names.iter().fold(errors, |errors, name| errors.replace(name, ""))
    }

    /// Waits for a moment at most, takes in what the program wrote, and ends it if it is past a limit.
    fn wait(&mut self, writing: bool) {
        let [stdout, stderr, has_ended] = system::wait(&self.process, &self.report, writing, self.meter.begin_wait());
        self.read_pipes(stdout, stderr);
        if has_ended {
            self.end(None);
        } else if let Some(cause) = self.flood().or_else(|| self.meter.check(writing)) {
            self.end(Some(cause));
        }
    }

    /// Says whether any bytes came.
    fn read_pipes(&mut self, stdout: bool, stderr: bool) -> bool {
        let before = self.written;
        if stdout {
            self.written += read(&mut self.process.stdout, &mut self.chunk, &mut self.output);
        }
        if stderr {
            self.written += read(&mut self.process.stderr, &mut self.chunk, &mut self.errors);
            if self.errors.len() > 3 * KEPT_ERRORS {
                self.errors.splice(KEPT_ERRORS..self.errors.len() - KEPT_ERRORS, *b"\n...\n");
            }
        }
        self.written > before
    }

    fn flood(&self) -> Option<Ending> {
        (self.written > self.limits.output).then_some(Ending::Flooded(self.limits.output))
    }

    /// Kills all that is left of the program, and settles how it ended unless `cause` says so.
    fn end(&mut self, cause: Option<Ending>) {
        let id = self.process.id();
        undisturbed(|| {
            system::stop(id);
            edit(&REAPERS, |reapers| reapers.retain(|&reaper| reaper != id));
        });
        self.close_input();
        while cause.is_none() && self.flood().is_none() && self.read_pipes(true, true) {}
        let ending = cause.or(self.flood());
        let ending = ending.unwrap_or_else(|| self.report.read().explain(self.limits, self.mode, &self.errors()));
        if matches!(ending, Ending::OutOfMemory(_)) {
            // It may be the last move that is asked for, and then nobody would hear of the ending.
            self.output.clear();
        }
        self.ending = Some(ending);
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
