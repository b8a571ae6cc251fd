//! Checks the closed rules against exhaustive search.

mod exhaustive;
pub(super) mod small;
mod statement;

use std::str::FromStr;

use rayon::prelude::*;

use super::task::{Case, industrial::Groups, matrix::Matrix, parcels::Tree, pebbles::Heaps, stripes::Board};
use super::{Rules, SearchError, Task, classic};
use crate::Progress;
use crate::process::ProcessError;
use crate::text::excerpt;
use small::{Small, Squares};
use statement::{Position, Statement};

/// A game with a closed rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Subject {
    /// Nim.
    Nim,
    /// Misère Nim.
    Misere,
    /// Staircase Nim.
    Staircase,
    /// One of the tasks.
    #[strum(transparent)]
    Task(Task),
}

/// What came of holding a closed rule against exhaustive search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleReport {
    /// The size up to which every position was checked.
    pub size: u64,
    /// Those positions, in words.
    pub scope: String,
    /// How many they are.
    pub positions: u64,
    /// The smallest on which the rule is wrong. `None` means that it is verified.
    pub mistake: Option<Mistake>,
}

/// A position on which a closed rule is wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}, on:\n{}", .position.trim_end())]
pub struct Mistake {
    /// The position; for a task, as an input.
    pub position: String,
    /// What is wrong.
    pub reason: String,
}

/// Why there is no verdict.
#[derive(Debug, thiserror::Error)]
pub enum VerifyError {
    /// Text that names no subject.
    #[error("{0} has no closed rule to verify; write one of {names}", names = Subject::all().map(|subject| subject.to_string()).collect::<Vec<_>>().join(", "))]
    Unknown(String),
    /// A size with no position, or with too many.
    #[error("{subject} takes a size from {} to {}, not {size}", Sizes::LEAST, subject.sizes().most)]
    Size {
        /// What was to be verified.
        subject: Subject,
        /// The size that was asked for.
        size: u64,
    },
    /// Names that do not suit a solution's input and output files.
    #[error("the input and output files need two different names without folders, not {0} and {1}")]
    FileNames(String, String),
    /// The search gave up.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// A solution cannot be judged, because the rule that would judge it is wrong.
    #[error("the built-in rule is wrong: {0}")]
    Rule(Mistake),
    /// A solution cannot be run.
    #[error(transparent)]
    Process(#[from] ProcessError),
}

pub(super) struct Sizes {
    /// The default for a closed rule: about a second of search.
    rule: u64,
    /// The default for an outside solution, which is started for each input: about a thousand.
    pub solution: u64,
    /// What takes up to a minute or a few GiB.
    most: u64,
}

impl Sizes {
    /// Parcels has no smaller position.
    const LEAST: u64 = 3;
}

impl Subject {
    /// The three Nims, and then the tasks.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Nim, Self::Misere, Self::Staircase].into_iter().chain(Task::ALL.iter().copied().map(Self::Task))
    }

    /// Checks, for every position up to `size` or a default, that the rule gives the winner and
    /// the value that the search finds, and that its move is legal and wins.
    pub fn verify(self, size: Option<u64>, progress: &(dyn Fn(Progress) + Sync)) -> Result<RuleReport, VerifyError> {
        let size = size.unwrap_or(self.sizes().rule);
        if !(Sizes::LEAST..=self.sizes().most).contains(&size) {
            return Err(VerifyError::Size { subject: self, size });
        }
        let check = Check { subject: self, size, progress };
        match self {
            Self::Nim => check.rows(Statement::Nim, classic::nim),
            Self::Misere => check.rows(Statement::Misere, classic::misere),
            Self::Staircase => check.rows(Statement::Staircase, classic::staircase),
            Self::Task(Task::IndustrialNim) => check.task::<Groups>(),
            Self::Task(Task::Pebbles) => check.task::<Heaps>(),
            Self::Task(Task::MatrixGame) => check.task::<Matrix>(),
            Self::Task(Task::Stripes) => check.task::<Board>(),
            Self::Task(Task::Parcels) => check.task::<Tree>(),
            Self::Task(Task::BinaryDodgeball) => {
                check.run(Squares::up_to(size), Squares::as_worded, Squares::claim, |board| format!("n = {}", board.0))
            }
        }
    }

    pub(super) fn sizes(self) -> Sizes {
        let (rule, solution, most) = match self {
            Self::Nim | Self::Misere | Self::Staircase => (18, 18, 22),
            Self::Task(Task::IndustrialNim) => (10, 7, 12),
            Self::Task(Task::Pebbles) => (40, 17, 56),
            Self::Task(Task::MatrixGame) => (13, 9, 16),
            Self::Task(Task::Stripes) => (12, 6, 16),
            Self::Task(Task::Parcels) => (11, 7, 13),
            Self::Task(Task::BinaryDodgeball) => (35, 35, 43),
        };
        Sizes { rule, solution, most }
    }

    fn scope(self, size: u64) -> String {
        match self {
            Self::Nim | Self::Misere | Self::Staircase | Self::Task(Task::Pebbles) => {
                format!("every position with heaps + stones <= {size}")
            }
            Self::Task(Task::IndustrialNim) => format!("every list of groups whose largest heaps add up to <= {size}"),
            Self::Task(Task::MatrixGame) => format!("every matrix whose entries add up to <= {size}"),
            Self::Task(Task::Stripes) => format!("every game with c, z, n, p <= {size}"),
            Self::Task(Task::Parcels) => format!("every shape of tree with nodes + coins <= {size}"),
            Self::Task(Task::BinaryDodgeball) => format!("every board with n <= {size}"),
        }
    }
}

struct Check<'a> {
    subject: Subject,
    size: u64,
    progress: &'a (dyn Fn(Progress) + Sync),
}

impl Check<'_> {
    fn rows(&self, statement: Statement, rule: fn(&[u64]) -> classic::Ruling) -> Result<RuleReport, VerifyError> {
        let as_worded = |row: &Vec<u64>| (statement.clone(), small::position(row.iter().copied()));
        self.run(small::rows(self.size), as_worded, |row| rule(row), |row| format!("{row:?}"))
    }

    fn task<C: Small + Case>(&self) -> Result<RuleReport, VerifyError> {
        self.run(C::up_to(self.size), C::as_worded, C::claim, |case| C::write(std::slice::from_ref(case)))
    }

    fn run<C: Sync>(
        &self,
        cases: Vec<C>,
        as_worded: impl Fn(&C) -> (Statement, Position) + Sync,
        claim: impl Fn(&C) -> classic::Ruling + Sync,
        show: impl Fn(&C) -> String,
    ) -> Result<RuleReport, VerifyError> {
        let games: Vec<_> = cases.par_iter().map(&as_worded).collect();
        let disagreement = exhaustive::check(&games, |index| claim(&cases[index]), self.progress)?;
        let mistake = disagreement.map(|(index, reason)| Mistake { position: show(&cases[index]), reason });
        Ok(RuleReport { size: self.size, scope: self.subject.scope(self.size), positions: cases.len() as u64, mistake })
    }
}

impl FromStr for Subject {
    type Err = VerifyError;

    fn from_str(text: &str) -> Result<Self, VerifyError> {
        match text.parse() {
            Ok(Rules::Nim) => Ok(Self::Nim),
            Ok(Rules::Misere) => Ok(Self::Misere),
            Ok(Rules::Staircase) => Ok(Self::Staircase),
            _ => text.parse().map(Self::Task).map_err(|_| VerifyError::Unknown(excerpt(text))),
        }
    }
}
