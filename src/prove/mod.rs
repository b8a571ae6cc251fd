//! The main job: search the one-lie game, extract its table, and walk the solver for every n.

mod artifacts;

use std::fmt::Write;

pub use artifacts::{Artifact, Difference};

use crate::Progress;
use crate::game::Game;
use crate::search::{OneLieValues, TooManyForTable};
use crate::strategy::Table;
use crate::verify::{Challenge, Report, Walk, WalkError, verify_table};

/// The one-lie game, solved for every n up to some size, and what the walk made of the solution.
#[derive(Debug)]
#[non_exhaustive]
pub struct Proof {
    /// The value of every position.
    pub values: OneLieValues,
    /// What to ask in each.
    pub table: Table,
    /// The walk's report. Nothing is proved unless its verdict is "optimal".
    pub report: Report,
}

/// Why the main job gave no report.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProveError {
    /// The size is past the limit.
    #[error(transparent)]
    Size(#[from] TooManyForTable),
    /// The walk contradicts the search.
    #[error(transparent)]
    Walk(#[from] WalkError),
}

/// Does the whole job for every n from 1 to `max_n`.
pub fn prove(max_n: u128, on_progress: &(dyn Fn(Progress) + Sync)) -> Result<Proof, ProveError> {
    let values = OneLieValues::search(max_n)?;
    let table = values.table();
    let challenges = (1..).zip(values.by_numbers()).filter_map(|(numbers, questions)| {
        Some(Challenge::new(Game::new(numbers, 1).ok()?, questions).with_optimum(questions))
    });
    let walk = Walk::new(challenges).max_games(u64::MAX).on_progress(on_progress);
    let report = verify_table(&table, &walk)?;
    Ok(Proof { values, table, report })
}

impl Proof {
    /// Each n that needs more questions than n - 1, with that number of questions; n = 1 first.
    pub fn steps(&self) -> Vec<(u32, u32)> {
        let mut steps: Vec<(u32, u32)> = (1..).zip(self.values.by_numbers()).collect();
        steps.dedup_by_key(|step| step.1);
        steps
    }

    /// The files that record this proof.
    pub fn artifacts(&self) -> Vec<Artifact> {
        vec![
            Artifact::new("one-lie.values", self.values_file()),
            Artifact::new("one-lie.table", self.table.to_string()),
        ]
    }

    fn values_file(&self) -> String {
        let mut text = format!("ulam-values 1\nask any\nlies 1\nmax-n {}\n\n# n questions\n", self.values.max_n());
        for (numbers, questions) in (1..).zip(self.values.by_numbers()) {
            writeln!(text, "{numbers} {questions}").expect("a string takes any text");
        }
        text
    }
}
