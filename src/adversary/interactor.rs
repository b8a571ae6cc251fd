//! The adversary on the judge's side of the line protocol, for a contest system that runs the solver.
//!
//! The first fault in the solver's output decides, and nothing after the last move is read. So the
//! verdict does not depend on who exits first, nor on an end of file that may never come.

use std::io::{self, Read, Write};
use std::time::Duration;

use super::play::play_link;
use super::streams::Streams;
use super::{Adversary, Played};
use crate::game::{Game, PlayError, Protocol};
use crate::text::{Lines, ParseError, is_digit_group, parse_count};
use crate::walk::{Challenge, Fault};
use crate::wire::LineLink;
use crate::wire::lines::typed_game;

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

    /// Reads a test file: `N E`, and then the budget if it has one.
    pub fn read_test(text: &str) -> Result<(Game, Option<u32>), ParseError> {
        let mut figures = Vec::new();
        let mut lines = Lines::new(text);
        for mut line in &mut lines {
            while let Some(word) = line.next_word() {
                if figures.len() == 3 {
                    return Err(line.unexpected("the end of the test after `N E BUDGET`", word));
                } else if !figures.is_empty() && is_digit_group(word) {
                    return Err(line.unexpected("numbers with no spaces inside, like 1_000_000", word));
                }
                figures.push((parse_count(word).map_err(|error| line.error(error.to_string()))?, line.number));
            }
        }
        let [(numbers, _), (lies, line), ..] = figures[..] else {
            return Err(lines.error("a test is `N E` or `N E BUDGET`, like `2048 1`"));
        };
        let game = typed_game(numbers, lies).map_err(|error| ParseError { line, reason: error.to_string() })?;
        match figures.get(2) {
            Some(&(budget, line)) if budget > Challenge::MAX_BUDGET.into() => {
                Err(ParseError { line, reason: format!("a budget is at most {} questions", Challenge::MAX_BUDGET) })
            }
            budget => Ok((game, budget.map(|&(budget, _)| budget as u32))),
        }
    }

    /// Plays up to the solver's first fault. An error is the judge's own failure, never the solver's.
    ///
    /// A thread goes on waiting for `from_solver` until that ends or has more to say.
    pub fn play(
        &self,
        challenge: &Challenge,
        from_solver: impl Read + Send + 'static,
        to_solver: impl Write,
    ) -> io::Result<Played> {
        let mut link =
            LineLink::new(Streams::new(from_solver, to_solver, self.timeout)?, self.protocol, challenge.game);
        let (mut adversary, budget) = (Adversary::new(), challenge.budget.min(Challenge::MAX_BUDGET));
        match play_link(&mut link, challenge, budget, |referee, question| adversary.answer(referee, question).0) {
            Played { fault: Some(Fault::Failed(PlayError::Stopped(why))), .. } => Err(io::Error::other(why)),
            played => Ok(played),
        }
    }
}
