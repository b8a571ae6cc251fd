//! A program on the line protocol.

use super::OutsideSolver;
use super::link::{Link, MAX_GAMES_LEFT, too_many_left};
use super::pipe::{Pipe, blame};
use crate::game::{Answer, Game, PlayError, Protocol};
use crate::process::{Ending, ProcessError};
use crate::wire::{MoveError, OwnedMove};

pub(super) struct LineLink<'a> {
    solver: &'a OutsideSolver,
    pipe: Pipe,
    game: Game,
    games: usize,
    games_left: u32,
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
        Ok(Self { solver, pipe, game, games: 0, games_left: 0, state: State::BetweenGames })
    }

    fn restart(&mut self) -> Result<(), PlayError> {
        let fresh = Self::new(self.solver, self.game).map_err(|error| PlayError::Stopped(error.to_string()))?;
        *self = Self { games_left: self.games_left, ..fresh };
        self.start(self.game)
    }
}

impl Link for LineLink<'_> {
    fn start(&mut self, game: Game) -> Result<(), PlayError> {
        self.game = game;
        if self.state != State::BetweenGames {
            self.games_left += 1;
            return if self.games_left > MAX_GAMES_LEFT { Err(too_many_left()) } else { self.restart() };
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

    fn games_left(&self) -> u32 {
        self.games_left
    }

    fn close(self: Box<Self>) -> String {
        self.pipe.close()
    }
}
