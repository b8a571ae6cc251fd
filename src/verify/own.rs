//! This crate's own solvers behind one type, and the challenges that its search sets.

use std::path::{Path, PathBuf};

use super::{Challenge, Report, Walk, WalkError, verify_table};
use crate::game::{Game, Player};
use crate::search::{OneLieValues, TooManyForTable};
use crate::strategy::{Table, TableSolver};
use crate::text::{FileError, ParseError, read_file};

/// A strategy that one of this crate's runtime solvers plays.
#[derive(Debug)]
pub struct OwnSolver {
    table: Table,
}

/// Why there is no solver, or no challenge, for some games.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The file cannot be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// The file is malformed.
    #[error("{}: {}", .0.display(), .1)]
    Parse(PathBuf, ParseError),
    /// The game is too large for a table.
    #[error(transparent)]
    Size(#[from] TooManyForTable),
    /// The strategy does not cover the game.
    #[error("there is no strategy for {0}")]
    NoStrategy(Game),
}

impl OwnSolver {
    /// Searches for an optimal strategy for each of these games.
    pub fn built_in(games: &[Game]) -> Result<Self, SetupError> {
        let solver = Self { table: one_lie_values(games)?.table() };
        solver.require(games)?;
        Ok(solver)
    }

    /// Reads a strategy from a file.
    pub fn read(path: &Path) -> Result<Self, SetupError> {
        let table = read_file(path, Table::MAX_FILE_BYTES)?.parse();
        Ok(Self { table: table.map_err(|error| SetupError::Parse(path.into(), error))? })
    }

    /// The games that the strategy was made for.
    pub fn games(&self) -> Vec<Game> {
        (1..=self.table.max_n().into()).filter_map(|numbers| Game::new(numbers, 1).ok()).collect()
    }

    /// Fails unless the strategy covers all of these games.
    pub fn require(&self, games: &[Game]) -> Result<(), SetupError> {
        let covered = |game: &&Game| game.lies() == 1 && game.numbers() <= self.table.max_n().into();
        games.iter().find(|game| !covered(game)).map_or(Ok(()), |&game| Err(SetupError::NoStrategy(game)))
    }

    /// A player with no game started.
    pub fn player(&self) -> impl Player + '_ {
        TableSolver::new(&self.table)
    }

    /// Plays the strategy against every adversary.
    pub fn verify(&self, walk: &Walk<'_>) -> Result<Report, WalkError> {
        verify_table(&self.table, walk)
    }
}

impl Challenge {
    /// For each game, the challenge to match the optimum. Where the search leaves the optimum
    /// open, the budget is its upper bound.
    pub fn optimal(games: &[Game]) -> Result<Vec<Self>, SetupError> {
        let values = one_lie_values(games)?;
        let challenge = |&game: &Game| {
            let optimum = values.questions(game.numbers() as u32, 0).filter(|_| game.lies() == 1);
            optimum.map(|optimum| Self::new(game, optimum).with_optimum(optimum)).ok_or(SetupError::NoStrategy(game))
        };
        games.iter().map(challenge).collect()
    }
}

fn one_lie_values(games: &[Game]) -> Result<OneLieValues, TooManyForTable> {
    OneLieValues::search(games.iter().map(|game| game.numbers()).max().unwrap_or(1))
}
