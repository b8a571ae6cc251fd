//! A program on the line protocol.

use super::OutsideSolver;
use super::link::{Link, MAX_ABANDONED_GAMES, too_many_abandoned};
use super::pipe::{Pipe, blame};
use crate::game::{Answer, Game, PlayError, Protocol};
use crate::process::{Ending, ProcessError};
use crate::wire::{MoveError, OwnedMove};

pub(super) struct LineLink<'a> {
    solver: &'a OutsideSolver,
    pipe: Pipe,
    game: Game,
    games: usize,
    abandoned_games: u32,
    state: State,
}

#[derive(PartialEq)]
enum State {
    BetweenGames,
    BeforeFirstMove,
    Playing,
}

impl<'a> LineLink<'a> {
    pub fn new(solver: &'a OutsideSolver, game: Game) -> Result<Self, ProcessError> {
        let pipe = Pipe::new(solver.program.start(solver.limits)?);
        Ok(Self { solver, pipe, game, games: 0, abandoned_games: 0, state: State::BetweenGames })
    }

    fn restart(&mut self) -> Result<(), PlayError> {
        let fresh = Self::new(self.solver, self.game).map_err(|error| PlayError::Stopped(error.to_string()))?;
        *self = Self { abandoned_games: self.abandoned_games, ..fresh };
        self.start(self.game)
    }
}

impl Link for LineLink<'_> {
    fn start(&mut self, game: Game) -> Result<(), PlayError> {
        self.game = game;
        if self.state != State::BetweenGames {
            self.abandoned_games += 1;
            return if self.abandoned_games > MAX_ABANDONED_GAMES { Err(too_many_abandoned()) } else { self.restart() };
        }
        self.games += 1;
        self.state = State::BeforeFirstMove;
        self.pipe.send(&(Protocol::write_start(game) + "\n"))
    }

    fn hear(&mut self) -> Result<Option<OwnedMove>, PlayError> {
        let heard = self.solver.protocol.read_move(&mut self.pipe, self.game);
        let has_just_won = self.state == State::BeforeFirstMove && self.games > 1;
        match (heard, self.pipe.ending) {
            (Ok(made), _) => {
                self.state = if matches!(made, OwnedMove::Name(_)) { State::BetweenGames } else { State::Playing };
                Ok(Some(made))
            }
            (Err(MoveError::Refused(error)), _) => Err(error),
            // It plays one game to a process.
            (Err(MoveError::End), _) if has_just_won => {
                self.restart()?;
                self.hear()
            }
            (Err(_), Some(ending @ Ending::Exited(_))) if has_just_won => {
                Err(PlayError::Failed(format!("it {ending} after a game; it must play on, or exit with status 0")))
            }
            (Err(_), Some(ending @ Ending::Blocked(_))) => Err(PlayError::TimedOut(format!(
                "it {ending}; does it end each move with a newline, and flush its output?"
            ))),
            (Err(error), ending) => Err(ending.map_or(PlayError::Failed(error.to_string()), blame)),
        }
    }

    fn tell(&mut self, answer: Answer) -> Result<(), PlayError> {
        self.pipe.send(&format!("{answer}\n"))
    }

    fn games(&self) -> usize {
        self.games
    }

    fn abandoned_games(&self) -> u32 {
        self.abandoned_games
    }

    fn close(self: Box<Self>) -> String {
        self.pipe.close()
    }
}
