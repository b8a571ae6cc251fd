//! The main job: search the one-lie game, extract its table, and walk the solver for every n.

use crate::Progress;
use crate::certificate::{Certificate, establishes};
use crate::game::Game;
use crate::search::{OneLieValues, Search, TooManyForTable};
use crate::solvers::verify_table;
use crate::strategy::Table;
use crate::walk::{Challenge, Report, Walk, WalkError};

/// The one-lie game, solved for every n up to some size, and what the walk made of the solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proof {
    /// The value of every position.
    pub values: OneLieValues,
    /// What to ask in each.
    pub table: Table,
    /// The walk's report. Nothing is proved unless its verdict is "optimal".
    pub report: Report,
    /// A second proof of the value for each n, which rests on neither the table nor the walk.
    pub certificates: Vec<Certificate>,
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
    /// The certificates contradict the search.
    #[error("no certificate confirms the search's {1} questions for {0}")]
    Uncertified(Game, u32),
}

/// Does the whole job for every n from 1 to `max_n`.
pub fn prove(max_n: u128, on_progress: &(dyn Fn(Progress) + Sync)) -> Result<Proof, ProveError> {
    let values = OneLieValues::search(max_n)?;
    let table = values.table();
    let games: Vec<Game> = (1..=max_n).filter_map(|numbers| Game::new(numbers, 1).ok()).collect();
    let challenge = |(&game, questions)| Challenge::new(game, questions).with_optimum(questions);
    let walk = Walk::new(games.iter().zip(values.by_numbers()).map(challenge));

    let certificates: Vec<_> = Search::new().values(&games).into_iter().filter_map(|band| band.certificate).collect();
    let claims: Vec<_> = certificates.iter().map(|certificate| certificate.claim().clone()).collect();
    if let Some(odd) =
        walk.challenges().iter().find(|challenge| !establishes(&claims, challenge.game, challenge.budget))
    {
        return Err(ProveError::Uncertified(odd.game, odd.budget));
    }
    let report = verify_table(&table, &walk.max_games(u64::MAX).on_progress(on_progress))?;
    Ok(Proof { values, table, report, certificates })
}

impl Proof {
    /// Each n that needs more questions than n - 1, with that number of questions; n = 1 first.
    pub fn steps(&self) -> Vec<(u32, u32)> {
        let mut steps: Vec<(u32, u32)> = (1..).zip(self.values.by_numbers()).collect();
        steps.dedup_by_key(|step| step.1);
        steps
    }
}
