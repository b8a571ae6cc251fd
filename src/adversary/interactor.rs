//! The adversary on the judge's side of the line protocol, for a contest system that runs the solver.
//!
//! The first fault in the solver's output decides, and nothing after the last move is read. So the
//! verdict does not depend on who exits first, nor on an end of file that may never come.

use std::io::{self, Read, Write};
use std::time::Duration;

use super::play::play_link;
use super::streams::Streams;
use super::{Adversary, Opponent, Played};
use crate::game::{PlayError, Protocol};
use crate::walk::{Challenge, Fault};
use crate::wire::LineLink;

/// Plays one game against a solver at the other end of two streams.
#[derive(Clone, Copy, Debug)]
pub struct Interactor {
    protocol: Protocol,
    timeout: Duration,
}

impl Interactor {
    /// An interactor that waits for each move for as long as `timeout`.
    pub fn new(protocol: Protocol, timeout: Duration) -> Self {
        Self { protocol, timeout }
    }

    /// Plays up to the solver's first fault. An error is the judge's own failure, never the solver's.
    ///
    /// A thread goes on waiting for `from_solver` until that ends or has more to say.
    pub fn play(
        &self,
        challenge: &Challenge,
        opponent: &Opponent,
        from_solver: impl Read + Send + 'static,
        to_solver: impl Write,
    ) -> io::Result<Played> {
        let mut link =
            LineLink::new(Streams::new(from_solver, to_solver, self.timeout)?, self.protocol, challenge.game);
        let (mut adversary, budget) = (Adversary::new(), challenge.budget.min(Challenge::MAX_BUDGET));
        match play_link(&mut link, challenge, budget, opponent.answers(challenge, &mut adversary)) {
            Played { fault: Some(Fault::Failed(PlayError::Stopped(why))), .. } => Err(io::Error::other(why)),
            played => Ok(played),
        }
    }
}
