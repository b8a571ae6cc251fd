//! A solver's process as a stream of bytes, and who is to blame when it ends.

use std::io::{self, BufRead, Read};

use crate::game::PlayError;
use crate::process::{Child, Ending};

/// A child whose stdout reads like a file. The file ends if the child exits with status 0.
pub(super) struct Pipe {
    pub child: Child,
    /// Set once a read or a write has met the child's end.
    pub ending: Option<Ending>,
    bytes: Vec<u8>,
    consumed: usize,
}

impl Pipe {
    pub fn new(child: Child) -> Self {
        Self { child, ending: None, bytes: Vec::new(), consumed: 0 }
    }

    /// Sends a message, and with it begins the child's next turn.
    pub fn send(&mut self, message: &str) -> Result<(), PlayError> {
        self.child.begin_turn();
        self.child.send(message.as_bytes()).map_err(|ending| blame(*self.ending.insert(ending)))
    }

    pub fn close(self) -> String {
        let errors = self.child.errors();
        self.child.dismiss();
        errors
    }
}

impl BufRead for Pipe {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.consumed == self.bytes.len() {
            self.bytes.clear();
            self.consumed = 0;
            self.ending = self.child.receive(&mut self.bytes).err();
        }
        match self.ending {
            None | Some(Ending::Exited(0)) => Ok(&self.bytes[self.consumed..]),
            Some(_) => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }

    fn consume(&mut self, amount: usize) {
        self.consumed += amount;
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

/// The fault of a solver that ended in this way when a move was due.
pub(super) fn blame(ending: Ending) -> PlayError {
    match ending {
        Ending::OutOfTime(_) => PlayError::TimedOut(format!(
            "it {ending} on one move; is there an endless loop, or does it need a longer --timeout?"
        )),
        Ending::Blocked(_) => PlayError::TimedOut(format!("it {ending}")),
        Ending::NotReading(_) => PlayError::TimedOut(format!("it {ending}; it must read every answer")),
        Ending::Flooded(_) => PlayError::Malformed(format!("a flood: it {ending} in one move")),
        Ending::OutOfMemory(_) => PlayError::Failed(format!("it {ending}; --memory allows more")),
        Ending::Signalled(libc::SIGSEGV) => PlayError::Failed(format!("it {ending}, or wanted more than --memory")),
        _ => PlayError::Failed(format!("it {ending} before it named a number")),
    }
}
