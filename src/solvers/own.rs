//! This crate's own solvers behind one type.

use std::path::{Path, PathBuf};

use super::either::Either;
use super::optimum::Values;
use super::verify_table;
use crate::certificate::{self, Certificate, CertificateError};
use crate::game::{Ask, Game, Player};
use crate::search::comparison::ComparisonStrategy;
use crate::strategy::{CertificateSolver, Table, TableSolver};
use crate::text::{FileError, ParseError, read_file};
use crate::walk::{Challenge, Report, Walk, WalkError};

/// A strategy that one of this crate's runtime solvers plays.
#[derive(Debug)]
pub struct OwnSolver(Source);

#[derive(Debug)]
enum Source {
    Table(Table),
    Certificates(Vec<Certificate>),
    Comparisons(ComparisonStrategy),
}

/// Why there is no solver, or no challenge, for some games.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The file cannot be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// The file is not a sound table.
    #[error("{}: {}", .0.display(), .1)]
    Table(PathBuf, ParseError),
    /// The file is not a sound certificate.
    #[error("{}: {}", .0.display(), .1)]
    Certificate(PathBuf, CertificateError),
    /// The file, or the search within its effort, has no strategy for the game.
    #[error("there is no strategy for {0}")]
    NoStrategy(Game),
    /// A table or a certificate was given a game with other questions.
    #[error("tables and certificates are strategies for arbitrary sets, so they cannot play {0}")]
    OtherQuestions(Game),
}

impl OwnSolver {
    /// Searches for the best strategy for each of these games. They must all allow the same questions.
    pub fn built_in(games: &[Game]) -> Result<Self, SetupError> {
        Ok(Self::with_challenges(games, None)?.0)
    }

    /// [`Self::built_in`] and [`Challenge::for_games`] from one search.
    #[doc(hidden)]
    pub fn with_challenges(games: &[Game], budget: Option<u32>) -> Result<(Self, Vec<Challenge>), SetupError> {
        let values = Values::search(games);
        let challenges = games.iter().map(|&game| values.challenge(game, budget)).collect::<Result<_, _>>()?;
        let solver = Self(match values {
            Values::OneLie(values) => Source::Table(values.table()),
            Values::Bands(bands) => {
                Source::Certificates(bands.into_iter().filter_map(|band| band.certificate).collect())
            }
            Values::Comparisons(strategy) => Source::Comparisons(strategy),
        });
        solver.require(games)?;
        Ok((solver, challenges))
    }

    /// Reads a decision table or a file of certificates, whichever the file says that it is.
    pub fn read(path: &Path) -> Result<Self, SetupError> {
        let text = read_file(path, certificate::MAX_FILE_BYTES)?;
        Ok(Self(if certificate::is_announced_by(&text) {
            Source::Certificates(
                certificate::read_file(&text).map_err(|error| SetupError::Certificate(path.into(), error))?,
            )
        } else {
            Source::Table(text.parse().map_err(|error| SetupError::Table(path.into(), error))?)
        }))
    }

    /// The games that the strategy was made for: all that a table serves, and otherwise the largest for
    /// each number of questions.
    #[doc(hidden)]
    pub fn games(&self) -> Vec<Game> {
        let mut games: Vec<Game> = match &self.0 {
            Source::Table(table) => {
                (1..=table.max_n().into()).filter_map(|numbers| Game::new(numbers, 1).ok()).collect()
            }
            Source::Certificates(certificates) => {
                certificates.iter().filter_map(|certificate| certificate.claim().largest_game()).collect()
            }
            Source::Comparisons(strategy) => strategy.largest_games().collect(),
        };
        games.dedup();
        games
    }

    /// Fails unless the strategy covers all of these games.
    #[doc(hidden)]
    pub fn require(&self, games: &[Game]) -> Result<(), SetupError> {
        let mut player = self.player();
        let require_one = |&game: &Game| {
            let is_covered = match &self.0 {
                // To start a game, this solver would search for its first question.
                Source::Comparisons(strategy) => strategy.questions(game).is_some(),
                _ if game.ask() != Ask::Any => return Err(SetupError::OtherQuestions(game)),
                _ => player.new_game(game).is_ok(),
            };
            if is_covered { Ok(()) } else { Err(SetupError::NoStrategy(game)) }
        };
        games.iter().try_for_each(require_one)
    }

    /// A player with no game started.
    pub fn player(&self) -> impl Player + '_ {
        match &self.0 {
            Source::Table(table) => Either::Left(Either::Left(TableSolver::new(table))),
            Source::Certificates(certificates) => Either::Left(Either::Right(CertificateSolver::new(certificates))),
            Source::Comparisons(strategy) => Either::Right(strategy.solver()),
        }
    }

    /// Plays the strategy against every adversary.
    pub fn verify(&self, walk: &Walk<'_>) -> Result<Report, WalkError> {
        match &self.0 {
            Source::Table(table) => verify_table(table, walk),
            Source::Certificates(certificates) => walk.run(|| CertificateSolver::new(certificates)),
            Source::Comparisons(strategy) => walk.run(|| strategy.solver()),
        }
    }
}
