//! Values for comparison questions, with their strategies walked.

use std::fmt;
use std::ops::RangeInclusive;

use rayon::prelude::*;

use crate::certificate::MAX_COUNT;
use crate::game::{Ask, Count, Game};
use crate::search::comparison::{ComparisonSearch, ComparisonStrategy, Span, is_loss_by_bounds, is_win_by_theorem};
use crate::search::{Estimate, Search, in_order};
use crate::walk::{Challenge, Walk, WalkError};

/// What stands behind a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Basis {
    /// A proof for arbitrary sets, which the certificate checker has accepted.
    Certificate,
    /// A strategy that was played against every adversary.
    Walk,
    /// A proof that takes no search: the worst case of a strategy that was not walked, or a bound on
    /// more numbers than a certificate may hold.
    Theorem,
    /// The search alone.
    Search,
}

/// The name that scripts see.
impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Certificate => "certificate",
            Self::Walk => "walk",
            Self::Theorem => "theorem",
            Self::Search => "search",
        })
    }
}

/// A value or a range. It always has both bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Figure<T> {
    /// The bounds.
    pub estimate: Estimate<T>,
    /// What stands behind the lower one.
    pub lower_basis: Basis,
    /// What stands behind the upper one.
    pub upper_basis: Basis,
}

/// Sizes of the game that have the same value, as far as it is known.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Band {
    /// How many answers may be lies.
    pub lies: u32,
    /// The sizes. A strategy is walked on the largest, and serves the others too.
    pub numbers: RangeInclusive<Count>,
    /// The fewest questions for each of them.
    pub questions: Figure<u32>,
}

/// The largest n that some number of questions can handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cell {
    /// How many answers may be lies.
    pub lies: u32,
    /// How many questions there are.
    pub questions: u32,
    /// The largest n.
    pub largest: Figure<Count>,
}

/// Searches games as if each allowed comparisons only, and walks the strategies that are small enough.
#[derive(Clone, Copy, Debug)]
pub struct Comparisons<'a> {
    search: Search<'a>,
    max_games: u64,
}

impl<'a> Comparisons<'a> {
    /// The default for [`Self::max_games`].
    pub const DEFAULT_MAX_GAMES: u64 = 1 << 22;

    /// Takes its progress reports and its effort from `search`. The effort is here the total for one
    /// number of lies, and one position may take half of what is left.
    pub fn new(search: Search<'a>) -> Self {
        Self { search, max_games: Self::DEFAULT_MAX_GAMES }
    }

    /// Walks no strategy that could have more games than this.
    pub fn max_games(self, max_games: u64) -> Self {
        Self { max_games, ..self }
    }

    /// The fewest questions for one game.
    pub fn solve(&self, game: Game) -> Figure<u32> {
        self.values(&[game])[0].questions
    }

    /// The value of each of these games, as bands in the order of lies and then of size.
    pub fn values(&self, games: &[Game]) -> Vec<Band> {
        let strategy = ComparisonStrategy::new(ComparisonSearch::values(games, self.search));
        let (games, mut bands) = (in_order(games), Vec::new());
        let mut rest = &games[..];
        for span @ Span { lies, numbers, questions } in strategy.spans() {
            let upper_basis = self.basis_of_win(&strategy, span);
            let basis_at = |numbers| {
                questions
                    .lower()
                    .checked_sub(1)
                    .map_or(Basis::Certificate, |fewer| basis_of_loss(numbers, *lies, fewer))
            };
            let in_span;
            (in_span, rest) =
                rest.split_at(rest.partition_point(|game| game.lies() == *lies && game.numbers() <= *numbers.end()));
            // A certificate may cover only the larger of the games.
            let (smaller, larger) =
                in_span.split_at(in_span.partition_point(|game| basis_at(game.numbers()) == Basis::Search));
            for part in [smaller, larger].into_iter().filter(|part| !part.is_empty()) {
                let (first, last) = (part[0].numbers(), part[part.len() - 1].numbers());
                let questions = Figure { estimate: *questions, lower_basis: basis_at(first), upper_basis };
                bands.push(Band { lies: *lies, numbers: first..=last, questions });
            }
        }
        bands
    }

    /// For each game, the cells for its number of lies: from no questions up to the first number that
    /// is proved to handle the game.
    pub fn largest_games(&self, up_to: &[Game]) -> Vec<Cell> {
        up_to.par_iter().with_max_len(1).flat_map_iter(|&game| self.column(game)).collect()
    }

    fn column(&self, up_to: Game) -> Vec<Cell> {
        let (lies, rows) = (up_to.lies(), ComparisonSearch::largest_games(up_to, self.search));
        let span = |(questions, largest): (u32, &Estimate<Count>)| Span {
            lies,
            numbers: 1..=largest.lower(),
            questions: Estimate::new(0, Some(questions)),
        };
        let strategy = ComparisonStrategy::new((0..).zip(&rows).map(span).collect());
        let cell = |((questions, estimate), span): ((u32, Estimate<Count>), &Span)| {
            let too_many = estimate.upper().expect("the volume always gives a bound") + 1;
            let (lower_basis, upper_basis) =
                (self.basis_of_win(&strategy, span), basis_of_loss(too_many, lies, questions));
            Cell { lies, questions, largest: Figure { estimate, lower_basis, upper_basis } }
        };
        (0..).zip(rows).zip(strategy.spans()).map(cell).collect()
    }

    /// # Panics
    /// If the walk refutes the search: a crash is better than a false figure.
    fn basis_of_win(&self, strategy: &ComparisonStrategy, span: &Span) -> Basis {
        let (numbers, budget) = (*span.numbers.end(), span.questions.upper().expect("a strategy is always found"));
        let walked = Game::new(numbers, span.lies).map(|game| {
            let challenge = Challenge::new(game.with_ask(Ask::Comparison), budget).with_optimum(span.questions.lower());
            Walk::new([challenge])
                .max_games(self.max_games)
                .on_progress(self.search.on_progress)
                .run(|| strategy.solver())
        });
        match walked {
            Ok(Ok(report)) if report.verdict.is_verified() => Basis::Walk,
            Err(_) | Ok(Err(WalkError::TooLarge { .. })) if is_win_by_theorem(numbers, span.lies, budget) => {
                Basis::Theorem
            }
            Err(_) | Ok(Err(WalkError::TooLarge { .. })) => Basis::Search,
            refuted => panic!("the walk refutes what the search found, which is a bug in ulam: {refuted:?}"),
        }
    }
}

fn basis_of_loss(numbers: Count, lies: u32, questions: u32) -> Basis {
    match is_loss_by_bounds(numbers, lies, questions) {
        true if numbers <= MAX_COUNT => Basis::Certificate,
        true => Basis::Theorem,
        false => Basis::Search,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn walk_with_claim(questions: u32) -> Basis {
        let span = Span { lies: 1, numbers: 8..=8, questions: Estimate::Exact(questions) };
        Comparisons::new(Search::new()).basis_of_win(&ComparisonStrategy::new(vec![span.clone()]), &span)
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
