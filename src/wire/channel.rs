//! Bytes to and from a solver, under a deadline for each of its turns.

use std::io::{self, BufRead, Cursor, Read};

use crate::game::PlayError;

/// A child's pipes, or the streams of a contest system.
pub(crate) trait Channel {
    /// Sends a message, and with it starts the clock for the solver's turn.
    fn send(&mut self, message: &str) -> Result<(), PlayError>;

    /// Waits for bytes and appends them. None come once the output has ended.
    fn receive(&mut self, bytes: &mut Vec<u8>) -> Result<(), PlayError>;
}

/// Reads a channel like a file. Each error holds the channel's [`PlayError`].
pub(crate) struct Reader<C> {
    pub channel: C,
    bytes: Cursor<Vec<u8>>,
}

impl<C> Reader<C> {
    pub fn new(channel: C) -> Self {
        Self { channel, bytes: Cursor::default() }
    }
}

impl<C: Channel> BufRead for Reader<C> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.bytes.fill_buf()?.is_empty() {
            self.bytes.get_mut().clear();
            self.bytes.set_position(0);
            self.channel.receive(self.bytes.get_mut()).map_err(io::Error::other)?;
        }
        self.bytes.fill_buf()
    }

    fn consume(&mut self, length: usize) {
        self.bytes.consume(length);
    }
}

impl<C: Channel> Read for Reader<C> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.bytes.read(buffer)
    }
}
