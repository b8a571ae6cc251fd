//! This crate's own strategies: found by the search, or read from a file.

use std::path::{Path, PathBuf};

use super::player::{AnyPlayer, OneOf};
use super::{Synthesizer, Values, verify_table};
use crate::certificate::{self, Certificate, CertificateError};
use crate::game::{Ask, Game, Player};
use crate::search::OneLieValues;
use crate::search::comparison::ComparisonSolver;
use crate::strategy::{CertificateSolver, Table, TableSolver};
use crate::text::{FileError, MAX_FILE_BYTES, ParseError, read_file};
use crate::walk::{Report, Walk, WalkError};

/// A strategy that one of this crate's runtime solvers plays. For one game, [`Solver`](crate::Solver) is simpler.
#[derive(Debug)]
pub struct OwnSolver(OneOf<Table, Vec<Certificate>, ComparisonSolver>);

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
    /// The file has only claims for every number of lies.
    #[error("{}: a certificate for every number of lies can be checked, but only one for a single game can be played", .0.display())]
    EveryLie(PathBuf),
    /// The file, or the search within its effort, has no strategy for the game.
    #[error("there is no strategy for {0}")]
    NoStrategy(Game),
    /// A table or a certificate was given a game with other questions.
    #[error("tables and certificates are strategies for arbitrary sets, so they cannot play {0}")]
    OtherQuestions(Game),
}

impl Values {
    /// The solver for the games that were searched.
    pub fn solver(&self, games: &[Game]) -> Result<OwnSolver, SetupError> {
        // A table is far faster to play, where there can be one.
        let largest = self.bands.iter().try_fold(1, |_, band| (band.lies == 1).then_some(*band.numbers.end()));
        let table = || Some(OneLieValues::search(largest?).ok()?.table());
        let solver = OwnSolver(match self.ask {
            Ask::Any => table().map_or_else(|| OneOf::Certificates(self.certificates.clone()), OneOf::Table),
            Ask::Comparison => OneOf::Comparisons(ComparisonSolver::new(&self.bands[..])),
        });
        require(&solver, games).map(|()| solver)
    }
}

impl OwnSolver {
    /// Searches for the best strategy for each of these games. They must all allow the same questions.
    pub fn built_in(games: &[Game]) -> Result<Self, SetupError> {
        Synthesizer::default().values(games).solver(games)
    }

    /// Reads a decision table or a file of certificates, whichever the file says that it is.
    pub fn read(path: &Path) -> Result<Self, SetupError> {
        let text = read_file(path, MAX_FILE_BYTES)?;
        if !certificate::is_announced_by(&text) {
            return text.parse().map(OneOf::Table).map(Self).map_err(|error| SetupError::Table(path.into(), error));
        }
        let certificates =
            certificate::read_file(&text).map_err(|error| SetupError::Certificate(path.into(), error))?;
        match certificates.iter().any(|certificate| certificate.claim().won().is_some()) {
            true => Ok(Self(OneOf::Certificates(certificates))),
            false => Err(SetupError::EveryLie(path.into())),
        }
    }

    /// A player with no game started.
    pub fn player(&self) -> impl Player + '_ {
        match &self.0 {
            OneOf::Table(table) => AnyPlayer::Table(TableSolver::new(table)),
            OneOf::Certificates(certificates) => AnyPlayer::Certificates(CertificateSolver::new(certificates)),
            OneOf::Comparisons(solver) => AnyPlayer::Comparisons(solver.clone()),
        }
    }

    /// Plays the strategy against every adversary.
    pub fn verify(&self, walk: &Walk<'_>) -> Result<Report, WalkError> {
        match &self.0 {
            OneOf::Table(table) => verify_table(table, walk),
            OneOf::Certificates(certificates) => walk.run(|| CertificateSolver::new(certificates)),
            OneOf::Comparisons(solver) => walk.run(|| solver.clone()),
        }
    }
}

/// The games that a file was made for: all that a table serves, or the largest of each certificate.
pub fn served_games(solver: &OwnSolver) -> Vec<Game> {
    let mut games: Vec<Game> = match &solver.0 {
        OneOf::Table(table) => (1..=table.max_n().into()).filter_map(|numbers| Game::new(numbers, 1).ok()).collect(),
        OneOf::Certificates(proofs) => proofs.iter().filter_map(|proof| proof.claim().largest_game()).collect(),
        OneOf::Comparisons(_) => Vec::new(),
    };
    games.dedup();
    games
}

/// Fails unless the strategy covers all of these games.
pub fn require(solver: &OwnSolver, games: &[Game]) -> Result<(), SetupError> {
    let mut player = solver.player();
    games.iter().try_for_each(|&game| {
        let is_covered = match &solver.0 {
            // To start a game, this solver would search for its first question.
            OneOf::Comparisons(solver) => solver.questions(game).is_some(),
            _ => player.new_game(*game.classical().ok_or(SetupError::OtherQuestions(game))?).is_ok(),
        };
        if is_covered { Ok(()) } else { Err(SetupError::NoStrategy(game)) }
    })
}
