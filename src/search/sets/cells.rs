//! The largest n for each number of questions.

use rayon::prelude::*;

use super::descent::Decision;
use super::solve::certify;
use super::threshold::{least_refuted_by_bounds, lower_bound};
use crate::certificate::{Certificate, Claim};
use crate::game::{Classical, Count};
use crate::progress::ProgressCounter;
use crate::search::figure::{Basis, Cell, Figure};
use crate::search::{Estimate, Search};

impl Search<'_> {
    /// [`Self::largest_games`], with each cell's proof beside it.
    pub(crate) fn cells(&self, up_to: &[Classical]) -> Vec<(Cell, Certificate)> {
        const SPARE_ROWS: u32 = 3;
        let last_rows: Vec<u32> = up_to.iter().map(|game| lower_bound(&game.start().cumulative())).collect();
        let counter = ProgressCounter::new(last_rows.iter().map(|&last| last as usize + 1).sum(), self.on_progress.0);
        let column = |(game, &last): (&Classical, &u32)| {
            let cell = |questions| self.part(&counter, |search| search.largest_game(game.lies(), questions));
            let mut cells: Vec<_> = (0..last + 1).into_par_iter().with_max_len(1).map(cell).collect();
            for questions in last + 1..=last + SPARE_ROWS {
                if cells.iter().all(|(cell, _)| cell.largest.estimate.lower() < game.numbers()) {
                    cells.push(cell(questions));
                }
            }
            cells
        };
        up_to.par_iter().zip(&last_rows).with_max_len(1).flat_map_iter(column).collect()
    }

    fn largest_game(&self, lies: u32, questions: u32) -> (Cell, Certificate) {
        // A table stops soon after 2^64 numbers, so this many is always too many.
        const BEYOND: Count = 1 << 72;
        let start = |numbers: Count| vec![numbers; lies as usize + 1];
        let (mut too_many, mut refutation) = least_refuted_by_bounds(lies, questions, BEYOND);
        let (mut numbers, mut gap) = (too_many - 1, 1);
        loop {
            // One number takes no search, so it is won whatever the effort.
            let search = if numbers == 1 { self.effort(u64::MAX) } else { *self };
            match search.decide(&start(numbers), questions) {
                Decision::Won(strategy) => {
                    let claim = Claim::Largest { largest: numbers..=too_many - 1, lies, questions };
                    let largest = Figure::on(Basis::Certificate, Estimate::new(numbers, Some(too_many - 1)));
                    return (Cell { lies, questions, largest }, certify(claim, strategy, Some(refutation)));
                }
                Decision::Lost(proof) => (too_many, refutation, numbers) = (numbers, proof, numbers - 1),
                Decision::Open => (numbers, gap) = (numbers.saturating_sub(gap).max(1), gap * 4),
            }
        }
    }
}
