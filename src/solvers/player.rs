//! This crate's players behind one type.

use crate::game::{Answer, Game, Move, PlayError, Player};
use crate::search::comparison::{ComparisonCheckpoint, ComparisonSolver};
use crate::strategy::{CertificateCheckpoint, CertificateSolver, TableCheckpoint, TableSolver};

/// A value for one of the three players.
#[derive(Clone, Debug)]
pub(super) enum OneOf<T, C, K> {
    Table(T),
    Certificates(C),
    Comparisons(K),
}

pub(super) type AnyPlayer<'a> = OneOf<TableSolver<'a>, CertificateSolver<'a>, ComparisonSolver>;
pub(super) type AnyCheckpoint<'a> = OneOf<TableCheckpoint, CertificateCheckpoint<'a>, ComparisonCheckpoint>;

macro_rules! forward {
    ($any:expr, $($call:tt)+) => {
        match $any {
            OneOf::Table(player) => player.$($call)+,
            OneOf::Certificates(player) => player.$($call)+,
            OneOf::Comparisons(player) => player.$($call)+,
        }
    };
}

impl<'a> Player for AnyPlayer<'a> {
    type Checkpoint = AnyCheckpoint<'a>;

    fn new_game(&mut self, game: Game) -> Result<(), PlayError> {
        forward!(self, new_game(game))
    }

    fn next_move(&mut self) -> Result<Move<'_>, PlayError> {
        forward!(self, next_move())
    }

    fn answer(&mut self, answer: Answer) -> Result<(), PlayError> {
        forward!(self, answer(answer))
    }

    fn save(&self) -> Self::Checkpoint {
        match self {
            Self::Table(player) => OneOf::Table(player.save()),
            Self::Certificates(player) => OneOf::Certificates(player.save()),
            Self::Comparisons(player) => OneOf::Comparisons(player.save()),
        }
    }

    fn restore(&mut self, checkpoint: &Self::Checkpoint) -> Result<(), PlayError> {
        match (self, checkpoint) {
            (Self::Table(player), OneOf::Table(checkpoint)) => player.restore(checkpoint),
            (Self::Certificates(player), OneOf::Certificates(checkpoint)) => player.restore(checkpoint),
            (Self::Comparisons(player), OneOf::Comparisons(checkpoint)) => player.restore(checkpoint),
            _ => Err(PlayError::StaleCheckpoint),
        }
    }
}
