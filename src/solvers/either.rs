//! One of two players, chosen at run time.

use crate::game::{Answer, Game, Move, PlayError, Player};

/// Either player, or either one's checkpoint.
pub(super) enum Either<L, R> {
    Left(L),
    Right(R),
}

impl<L: Player, R: Player> Player for Either<L, R> {
    type Checkpoint = Either<L::Checkpoint, R::Checkpoint>;

    fn new_game(&mut self, game: Game) -> Result<(), PlayError> {
        match self {
            Self::Left(player) => player.new_game(game),
            Self::Right(player) => player.new_game(game),
        }
    }

    fn next_move(&mut self) -> Result<Move<'_>, PlayError> {
        match self {
            Self::Left(player) => player.next_move(),
            Self::Right(player) => player.next_move(),
        }
    }

    fn answer(&mut self, answer: Answer) -> Result<(), PlayError> {
        match self {
            Self::Left(player) => player.answer(answer),
            Self::Right(player) => player.answer(answer),
        }
    }

    fn save(&self) -> Self::Checkpoint {
        match self {
            Self::Left(player) => Either::Left(player.save()),
            Self::Right(player) => Either::Right(player.save()),
        }
    }

    fn restore(&mut self, checkpoint: &Self::Checkpoint) -> Result<(), PlayError> {
        match (self, checkpoint) {
            (Self::Left(player), Either::Left(checkpoint)) => player.restore(checkpoint),
            (Self::Right(player), Either::Right(checkpoint)) => player.restore(checkpoint),
            _ => Err(PlayError::StaleCheckpoint),
        }
    }
}
