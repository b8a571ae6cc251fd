//! This crate's own solvers behind one type, and the challenges that its search sets.

use std::path::{Path, PathBuf};

use super::{Challenge, Report, Walk, WalkError, verify_table};
use crate::certificate::{self, Certificate, CertificateError};
use crate::game::{Answer, Count, Game, Move, PlayError, Player};
use crate::search::{OneLieValues, Search};
use crate::strategy::{CertificateCheckpoint, CertificateSolver, Table, TableCheckpoint, TableSolver};
use crate::text::{FileError, ParseError, read_file};

/// A strategy that one of this crate's runtime solvers plays.
#[derive(Debug)]
pub struct OwnSolver(Source);

#[derive(Debug)]
enum Source {
    Table(Table),
    Certificates(Vec<Certificate>),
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
}

impl OwnSolver {
    /// Searches for the best strategy for each of these games.
    pub fn built_in(games: &[Game]) -> Result<Self, SetupError> {
        let solver = Self(match one_lie_values(games) {
            Some(values) => Source::Table(values.table()),
            None => Source::Certificates(
                Search::new().values(games).into_iter().filter_map(|band| band.certificate).collect(),
            ),
        });
        solver.require(games)?;
        Ok(solver)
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

    /// The games that the strategy was made for: all that a table serves, and the largest that each
    /// certificate wins.
    pub fn games(&self) -> Vec<Game> {
        match &self.0 {
            Source::Table(table) => {
                (1..=table.max_n().into()).filter_map(|numbers| Game::new(numbers, 1).ok()).collect()
            }
            Source::Certificates(certificates) => {
                let mut games: Vec<Game> =
                    certificates.iter().filter_map(|certificate| certificate.claim().largest_game()).collect();
                games.dedup();
                games
            }
        }
    }

    /// Fails unless the strategy covers all of these games.
    pub fn require(&self, games: &[Game]) -> Result<(), SetupError> {
        let mut player = self.player();
        games.iter().try_for_each(|&game| player.new_game(game).map_err(|_| SetupError::NoStrategy(game)))
    }

    /// A player with no game started.
    pub fn player(&self) -> impl Player + '_ {
        match &self.0 {
            Source::Table(table) => Either::Table(TableSolver::new(table)),
            Source::Certificates(certificates) => Either::Certificate(CertificateSolver::new(certificates)),
        }
    }

    /// Plays the strategy against every adversary.
    pub fn verify(&self, walk: &Walk<'_>) -> Result<Report, WalkError> {
        match &self.0 {
            Source::Table(table) => verify_table(table, walk),
            Source::Certificates(certificates) => walk.run(|| CertificateSolver::new(certificates)),
        }
    }
}

impl Challenge {
    /// For each game, the challenge to match the optimum. Where the search leaves the optimum
    /// open, the budget is its upper bound.
    pub fn optimal(games: &[Game]) -> Result<Vec<Self>, SetupError> {
        let one_lie = one_lie_values(games);
        let bands = if one_lie.is_some() { Vec::new() } else { Search::new().values(games) };
        let challenge = |game: Game| {
            let (budget, optimum) = match &one_lie {
                Some(values) => [values.questions(game.numbers() as u32, 0); 2].into(),
                None => {
                    let is_before = |lies: u32, largest: Count| (lies, largest) < (game.lies(), game.numbers());
                    let band = &bands[bands.partition_point(|band| is_before(band.lies, *band.numbers.end()))];
                    (band.questions.upper(), band.questions.exact())
                }
            };
            Some(Self { optimum, ..Self::new(game, budget?) })
        };
        games.iter().map(|&game| challenge(game).ok_or(SetupError::NoStrategy(game))).collect()
    }
}

/// The exhaustive search, if it covers all of these games.
fn one_lie_values(games: &[Game]) -> Option<OneLieValues> {
    let largest = games.iter().try_fold(1, |largest, game| (game.lies() == 1).then(|| game.numbers().max(largest)))?;
    OneLieValues::search(largest).ok()
}

/// Either solver, or either one's checkpoint.
enum Either<T, C> {
    Table(T),
    Certificate(C),
}

impl<'a> Player for Either<TableSolver<'a>, CertificateSolver<'a>> {
    type Checkpoint = Either<TableCheckpoint, CertificateCheckpoint<'a>>;

    fn new_game(&mut self, game: Game) -> Result<(), PlayError> {
        match self {
            Self::Table(solver) => solver.new_game(game),
            Self::Certificate(solver) => solver.new_game(game),
        }
    }

    fn next_move(&mut self) -> Result<Move<'_>, PlayError> {
        match self {
            Self::Table(solver) => solver.next_move(),
            Self::Certificate(solver) => solver.next_move(),
        }
    }

    fn answer(&mut self, answer: Answer) -> Result<(), PlayError> {
        match self {
            Self::Table(solver) => solver.answer(answer),
            Self::Certificate(solver) => solver.answer(answer),
        }
    }

    fn save(&self) -> Self::Checkpoint {
        match self {
            Self::Table(solver) => Either::Table(solver.save()),
            Self::Certificate(solver) => Either::Certificate(solver.save()),
        }
    }

    fn restore(&mut self, checkpoint: &Self::Checkpoint) -> Result<(), PlayError> {
        match (self, checkpoint) {
            (Self::Table(solver), Either::Table(checkpoint)) => solver.restore(checkpoint),
            (Self::Certificate(solver), Either::Certificate(checkpoint)) => solver.restore(checkpoint),
            _ => Err(PlayError::StaleCheckpoint),
        }
    }
}
