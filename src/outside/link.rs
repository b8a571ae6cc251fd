//! What the two kinds of outside solver have in common: a process that can only play forwards.

use crate::game::{Answer, Game, PlayError};
use crate::wire::OwnedMove;

/// A game that is left halfway costs a program a new process. That happens only once the solver is
/// refuted, in search of a better counterexample, and a pass gives up on that after so many times.
pub(super) const MAX_ABANDONED_GAMES: u32 = 128;

/// A conversation with a solver's process. A link starts a new process when it has to.
pub(super) trait Link {
    /// Begins a game, even in the middle of another.
    fn start(&mut self, game: Game) -> Result<(), PlayError>;

    /// The next move, or `None` for "the same question as at this point of the last game".
    fn hear(&mut self) -> Result<Option<OwnedMove>, PlayError>;

    fn tell(&mut self, answer: Answer) -> Result<(), PlayError>;

    /// How many games the present process has begun.
    fn games(&self) -> usize;

    /// How many processes were given up in the middle of a game.
    fn abandoned_games(&self) -> u32 {
        0
    }

    /// Lets the process go, and returns what it printed beside its moves.
    fn close(self: Box<Self>) -> String;
}

pub(super) fn too_many_abandoned() -> PlayError {
    PlayError::Stopped("too many games had to be left halfway".into())
}
