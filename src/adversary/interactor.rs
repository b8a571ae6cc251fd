//! The adversary on the judge's side of the line protocol, for a contest system that runs the solver.
//!
//! The first fault in the solver's output decides, and nothing after the last move is read. So the
//! verdict does not depend on who exits first, nor on an end of file that may never come.

use std::io::{self, ErrorKind, Read, Write};
use std::time::Duration;

use super::timed::TimedInput;
use super::{Adversary, Played};
use crate::game::{Game, PlayError, Protocol};
use crate::text::{Lines, ParseError, is_digit_group, parse_count};
use crate::walk::{Challenge, Fault, Record, Referee, Round};
use crate::wire::{MoveError, OwnedMove};

/// The most that a solver may write in one game.
const MAX_BYTES: u64 = 256 << 20;

// A write needs no deadline: the first line and all answers fit the smallest pipe, read or not.
const _: () = assert!(32 + "YES\n".len() * Challenge::MAX_BUDGET as usize <= 4096);

/// Plays one game against a solver at the other end of two streams.
#[derive(Clone, Copy, Debug)]
pub struct Interactor {
    protocol: Protocol,
    patience: Duration,
}

impl Interactor {
    /// An interactor that waits for each move for as long as `patience`.
    pub fn new(protocol: Protocol, patience: Duration) -> Self {
        Self { protocol, patience }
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
        let game = Game::from_typed(numbers, lies).map_err(|error| ParseError { line, reason: error.to_string() })?;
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
        mut to_solver: impl Write,
    ) -> io::Result<Played> {
        let (game, budget) = (challenge.game, challenge.budget.min(Challenge::MAX_BUDGET));
        let (mut adversary, mut referee, mut record) = (Adversary::new(), Referee::new(game), Record::new(game));
        let mut input = TimedInput::new(from_solver, self.patience, MAX_BYTES)?;
        let mut line = Protocol::write_start(game);
        let fault = loop {
            match to_solver.write_all((line + "\n").as_bytes()).and_then(|()| to_solver.flush()) {
                // A solver that has gone is judged by what it wrote before.
                Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
                written => written?,
            }
            input.begin_turn();
            match self.protocol.read_move(&mut input, game) {
                Ok(OwnedMove::Ask(_)) if record.rounds.len() == budget as usize => {
                    break Some(Fault::OverBudget(budget));
                }
                Ok(OwnedMove::Ask(question)) => {
                    if let fault @ Some(_) = Fault::of_question(&question, game) {
                        record.unanswered = Some(question);
                        break fault;
                    }
                    let answer;
                    (answer, referee) = adversary.answer(&referee, &question);
                    record.rounds.push(Round { question, answer });
                    line = answer.to_string();
                }
                Ok(OwnedMove::Name(number)) => {
                    record.named = Some(number);
                    break record.fault(challenge);
                }
                Err(error) => break Some(Fault::Failed(self.blame(error)?)),
            }
        };
        Ok(Played { record, fault })
    }

    /// What the solver did wrong, unless it is the stream that failed.
    fn blame(&self, error: MoveError) -> io::Result<PlayError> {
        Ok(match error {
            MoveError::Refused(error) => error,
            MoveError::End => PlayError::Malformed(error.to_string()),
            MoveError::Io(error) => match error.kind() {
                ErrorKind::TimedOut => PlayError::TimedOut(format!(
                    "it made no move in {} s; does it end each move with a newline, and flush its output?",
                    self.patience.as_secs_f64()
                )),
                ErrorKind::QuotaExceeded => {
                    PlayError::Malformed(format!("a flood: it wrote more than {} MiB", MAX_BYTES >> 20))
                }
                // A socket's way to say that the solver left with an answer unread.
                ErrorKind::ConnectionReset => return self.blame(MoveError::End),
                _ => return Err(error),
            },
        })
    }
}
