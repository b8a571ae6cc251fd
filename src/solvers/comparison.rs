//! Comparisons have no certificates of their own, so each bound gets the best basis that can be had.

use rayon::prelude::*;

use super::Synthesizer;
use crate::game::{Ask, Classical, Count, Game};
use crate::search::Estimate;
use crate::search::comparison::{ComparisonSearch, ComparisonSolver, basis_of_loss, basis_of_win};
use crate::search::figure::{Band, Basis, Cell, Figure};
use crate::walk::{Challenge, Walk, WalkError};

impl Synthesizer<'_> {
    /// The games are in the order of lies and then of size.
    pub(super) fn comparison_bands(&self, mut games: &[Classical]) -> Vec<Band> {
        let found = ComparisonSearch::values(games, self.search);
        let (solver, mut bands) = (ComparisonSolver::new(&found[..]), Vec::new());
        for band @ Band { lies, numbers, questions: Figure { estimate, .. } } in &found {
            let upper_basis = self.walk_if_small(&solver, band);
            let fewer = estimate.lower().checked_sub(1);
            let basis = |game: &Classical| {
                fewer.map_or(Basis::Certificate, |fewer| basis_of_loss(game.numbers(), *lies, fewer))
            };
            let inside;
            (inside, games) =
                games.split_at(games.partition_point(|game| game.lies() == *lies && game.numbers() <= *numbers.end()));
            // A certificate may cover only the larger of the games.
            let (smaller, larger) = inside.split_at(inside.partition_point(|game| basis(game) == Basis::Search));
            for part in [smaller, larger].into_iter().filter(|part| !part.is_empty()) {
                bands.push(Band::new(part, Figure { estimate: *estimate, lower_basis: basis(&part[0]), upper_basis }));
            }
        }
        bands
    }

    pub(super) fn comparison_cells(&self, up_to: &[Classical]) -> Vec<Cell> {
        up_to.par_iter().with_max_len(1).flat_map_iter(|&game| self.column(game)).collect()
    }

    fn column(&self, up_to: Classical) -> Vec<Cell> {
        let (lies, rows) = (up_to.lies(), ComparisonSearch::largest_games(up_to, self.search));
        let won = |(questions, largest): (u32, &Estimate<Count>)| {
            let questions = Figure::on(Basis::Search, Estimate::new(0, Some(questions)));
            Band { lies, numbers: 1..=largest.lower(), questions }
        };
        let bands: Vec<Band> = (0..).zip(&rows).map(won).collect();
        let solver = ComparisonSolver::new(&bands[..]);
        let cell = |((questions, estimate), band): ((u32, Estimate<Count>), &Band)| {
            let too_many = estimate.upper().expect("the volume always gives a bound") + 1;
            let (lower_basis, upper_basis) =
                (self.walk_if_small(&solver, band), basis_of_loss(too_many, lies, questions));
            Cell { lies, questions, largest: Figure { estimate, lower_basis, upper_basis } }
        };
        (0..).zip(rows).zip(&bands).map(cell).collect()
    }

    /// What shows that the band's largest game is won.
    ///
    /// # Panics
    /// If the walk refutes the search: a crash is better than a false figure.
    fn walk_if_small(&self, solver: &ComparisonSolver, Band { lies, numbers, questions }: &Band) -> Basis {
        let budget = questions.estimate.upper().expect("a strategy is always found");
        let walked = Game::new(*numbers.end(), *lies).map(|game| {
            let challenge =
                Challenge::new(game.with_ask(Ask::Comparison), budget).with_optimum(questions.estimate.lower());
            Walk::new([challenge])
                .max_games(self.max_games)
                .on_progress(self.search.on_progress.0)
                .run(|| solver.clone())
        });
        match walked {
            Ok(Ok(report)) if report.verdict.is_verified() => Basis::Walk,
            Err(_) | Ok(Err(WalkError::TooLarge { .. })) => basis_of_win(*numbers.end(), *lies, budget),
            refuted => panic!("the walk refutes what the search found, which is a bug in ulam: {refuted:?}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn walk_with_claim(questions: u32) -> Basis {
        let band = Band { lies: 1, numbers: 8..=8, questions: Figure::on(Basis::Search, Estimate::Exact(questions)) };
        Synthesizer { max_games: 1000, ..Default::default() }
            .walk_if_small(&ComparisonSolver::new([band.clone()]), &band)
    }

    #[test]
    #[should_panic(expected = "the walk refutes")]
    fn a_value_that_is_too_low_does_not_pass_the_walk() {
        assert_eq!(walk_with_claim(7), Basis::Walk);
        walk_with_claim(6);
    }

    #[test]
    #[should_panic(expected = "OptimumBeaten")]
    fn a_value_that_the_solver_beats_does_not_pass_the_walk() {
        walk_with_claim(9);
    }
}
