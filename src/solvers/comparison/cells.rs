//! The largest n for each number of comparisons, a stage at a time.

use super::{Allowance, Found, rows};
use crate::game::{Classical, Count};
use crate::jobs::{Job, Unfit};
use crate::search::Estimate;
use crate::search::comparison::{ComparisonSearch, ComparisonSolver, Frontier, basis_of_loss};
use crate::search::figure::{Band, Basis, Cell, Figure};

/// The next stage of the column that reaches to the game `up_to`.
pub(super) struct CellsJob<'a> {
    pub allowance: Allowance<'a>,
    pub up_to: Classical,
    pub from: Frontier,
}

impl Job for CellsJob<'_> {
    type Outcome = Found<Estimate<Count>, Cell>;
    const IS_CERTIFIED: bool = false;

    fn name(&self) -> String {
        format!("comparison-largest-e{:02}-q{:03}", self.up_to.lies(), self.from.questions)
    }

    fn effort(&self) -> u64 {
        self.allowance.effort()
    }

    fn compute(&self) -> Self::Outcome {
        let (search, Allowance { synthesizer, stage_steps }) =
            (ComparisonSearch::new(self.up_to.lies()), self.allowance);
        let stage = search.largest_games(self.from, self.up_to.numbers(), synthesizer.search, stage_steps);
        Found { stage, graded: None }
    }

    fn is_exact(&self, found: &Self::Outcome) -> bool {
        found.stage.rows.iter().all(|row| row.exact().is_some())
    }

    fn sequel(&self, Found { stage, .. }: &Self::Outcome) -> Option<Self> {
        let from = stage.rows.iter().fold(self.from, Frontier::after);
        (from.won < self.up_to.numbers()).then(|| Self { allowance: self.allowance.after(stage.steps), from, ..*self })
    }

    fn write(&self, Found { stage, .. }: &Self::Outcome) -> String {
        let row = |(questions, row): (Count, &Estimate<Count>)| [questions, row.lower(), upper(*row)];
        rows::write(self.up_to.lies(), stage.steps, (self.from.questions.into()..).zip(&stage.rows).map(row))
    }

    fn read(&self, text: &str) -> Result<Self::Outcome, Unfit> {
        let (search, mut at) = (ComparisonSearch::new(self.up_to.lies()), self.from);
        let mut stage = rows::read(text, self.up_to.lies(), |[questions, least, most]| {
            let row = Estimate::new(least, Some(most));
            // The file may have been saved for a larger table. Its further rows are dropped below.
            if at.won < self.up_to.numbers() {
                let bounds = search.bounds_on_largest(at);
                if questions != at.questions.into() || ![bounds.lower(), least, most, upper(bounds)].is_sorted() {
                    return Err(format!("expected row {}, within the bounds {bounds}", at.questions));
                }
                at = at.after(&row);
            }
            Ok(row)
        })?;
        stage.rows.truncate((at.questions - self.from.questions) as usize);
        if at.won < self.up_to.numbers() && stage.steps < self.allowance.stage_steps {
            return Err(Unfit::TooShort);
        }
        Ok(Found { graded: Some(self.grade(&stage.rows).map_err(Unfit::Rejected)?), stage })
    }
}

impl CellsJob<'_> {
    /// Gives each bound its basis, unless a walk refutes one.
    pub fn grade(&self, rows: &[Estimate<Count>]) -> Result<Vec<Cell>, String> {
        let (lies, rows) = (self.up_to.lies(), (self.from.questions..).zip(rows.iter().copied()));
        let won = |(questions, largest): (u32, Estimate<Count>)| {
            let questions = Figure::on(Basis::Search, Estimate::new(0, Some(questions)));
            Band { lies, numbers: 1..=largest.lower(), questions }
        };
        let bands: Vec<Band> = rows.clone().map(won).collect();
        let solver = ComparisonSolver::new(&bands[..]);
        let cell = |((questions, estimate), band)| {
            let lower_basis = self.allowance.synthesizer.walk_if_small(&solver, band)?;
            let upper_basis = basis_of_loss(upper(estimate) + 1, lies, questions);
            Ok(Cell { lies, questions, largest: Figure { estimate, lower_basis, upper_basis } })
        };
        rows.zip(&bands).map(cell).collect()
    }
}

fn upper(largest: Estimate<Count>) -> Count {
    largest.upper().expect("the volume always gives a bound")
}
