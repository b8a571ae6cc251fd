//! The channel to a solver that a contest system runs.

use std::io::{self, ErrorKind, Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use crate::game::PlayError;
use crate::walk::Challenge;
use crate::wire::Channel;

/// The most that a solver may write in one game.
const MAX_BYTES: u64 = 256 << 20;

// A write needs no deadline: the first line and all answers fit the smallest pipe, read or not.
const _: () = assert!(32 + "YES\n".len() * Challenge::MAX_BUDGET as usize <= 4096);

/// A thread does the blocking reads, so that the deadline works on any system. A stream that fails
/// is no fault of the solver's, and gives [`PlayError::Stopped`].
pub(super) struct Streams<W> {
    chunks: Receiver<Result<Vec<u8>, PlayError>>,
    output: W,
    timeout: Duration,
    turn_began: Instant,
}

impl<W> Streams<W> {
    pub fn new(input: impl Read + Send + 'static, output: W, timeout: Duration) -> io::Result<Self> {
        let (sender, chunks) = sync_channel(1);
        let (mut input, mut buffer) = (input.take(MAX_BYTES), vec![0; 64 << 10]);
        let mut next_chunk = move || loop {
            return Some(match input.read(&mut buffer).map_err(|error| (error.kind(), error)) {
                Ok(0) if input.limit() == 0 => {
                    Err(PlayError::Malformed(format!("a flood: it wrote more than {} MiB", MAX_BYTES >> 20)))
                }
                // A socket is reset if the solver leaves with an answer unread.
                Ok(0) | Err((ErrorKind::ConnectionReset, _)) => return None,
                Ok(length) => Ok(buffer[..length].to_vec()),
                Err((ErrorKind::Interrupted, _)) => continue,
                Err((_, error)) => Err(PlayError::Stopped(error.to_string())),
            });
        };
        thread::Builder::new().spawn(move || while next_chunk().is_some_and(|chunk| sender.send(chunk).is_ok()) {})?;
        Ok(Self { chunks, output, timeout, turn_began: Instant::now() })
    }
}

impl<W: Write> Channel for Streams<W> {
    fn send(&mut self, message: &str) -> Result<(), PlayError> {
        let written = self.output.write_all(message.as_bytes()).and_then(|()| self.output.flush());
        self.turn_began = Instant::now();
        // A solver that has gone is judged by what it wrote before.
        let failure = written.err().filter(|error| error.kind() != ErrorKind::BrokenPipe);
        failure.map_or(Ok(()), |error| Err(PlayError::Stopped(error.to_string())))
    }

    fn receive(&mut self, bytes: &mut Vec<u8>) -> Result<(), PlayError> {
        match self.timeout.checked_sub(self.turn_began.elapsed()).map(|left| self.chunks.recv_timeout(left)) {
            Some(Ok(chunk)) => chunk.map(|chunk| bytes.extend(chunk)),
            Some(Err(RecvTimeoutError::Disconnected)) => Ok(()),
            None | Some(Err(RecvTimeoutError::Timeout)) => Err(PlayError::TimedOut(format!(
                "it made no move in {} s; does it end each move with a newline, and flush its output?",
                self.timeout.as_secs_f64()
            ))),
        }
    }
}
