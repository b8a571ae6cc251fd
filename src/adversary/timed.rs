//! A solver's output, read under a deadline and a cap on its size.

use std::io::{self, BufRead, ErrorKind, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

/// A thread does the blocking reads, so bytes wake the reader at once, on any system.
///
/// Past the deadline a read fails with [`ErrorKind::TimedOut`], past the cap with [`ErrorKind::QuotaExceeded`].
pub(super) struct TimedInput {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Vec<u8>,
    consumed: usize,
    patience: Duration,
    turn_began: Instant,
}

impl TimedInput {
    pub fn new(input: impl Read + Send + 'static, patience: Duration, max_bytes: u64) -> io::Result<Self> {
        let (sender, chunks) = sync_channel(1);
        let (mut input, mut buffer) = (input.take(max_bytes), vec![0; 64 << 10]);
        thread::Builder::new().spawn(move || {
            loop {
                let chunk = match input.read(&mut buffer) {
                    Ok(0) if input.limit() == 0 => Err(ErrorKind::QuotaExceeded.into()),
                    Ok(0) => return,
                    Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                    read => read.map(|length| buffer[..length].to_vec()),
                };
                if sender.send(chunk).is_err() {
                    return;
                }
            }
        })?;
        Ok(Self { chunks, chunk: Vec::new(), consumed: 0, patience, turn_began: Instant::now() })
    }

    /// Starts the clock anew.
    pub fn begin_turn(&mut self) {
        self.turn_began = Instant::now();
    }
}

impl BufRead for TimedInput {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.consumed == self.chunk.len() {
            let left = self.patience.checked_sub(self.turn_began.elapsed()).ok_or(ErrorKind::TimedOut)?;
            match self.chunks.recv_timeout(left) {
                Ok(chunk) => (self.chunk, self.consumed) = (chunk?, 0),
                Err(RecvTimeoutError::Timeout) => return Err(ErrorKind::TimedOut.into()),
                Err(RecvTimeoutError::Disconnected) => {}
            }
        }
        Ok(&self.chunk[self.consumed..])
    }

    fn consume(&mut self, length: usize) {
        self.consumed += length;
    }
}

impl Read for TimedInput {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(bytes)?;
        self.consume(length);
        Ok(length)
    }
}
