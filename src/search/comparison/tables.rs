//! Many values at once. They are settled from the smallest up, since each reuses the positions of
//! those before it, and so that the effort runs out on the largest.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::cut::likely_largest;
use super::gallop::Gallop;
use super::halving::halving_wins;
use super::{ComparisonSearch, Exact, OrderedPosition, spend};
use crate::certificate::MAX_COUNT;
use crate::game::{Count, Game, MAX_LIES, MAX_NUMBERS};
use crate::search::sets::solve::CHECKED;
use crate::search::sets::threshold::{first_where, least_refuted_by_bounds, refute_by_bounds};
use crate::search::{Estimate, Search, in_order};

/// A table stops when 2^64 numbers are won, and the volume then allows at most 2^(lies + 1) times that.
const BEYOND: Count = MAX_NUMBERS << (MAX_LIES + 2);

/// Sizes of the game that have the same bounds.
#[derive(Clone, Debug)]
pub(crate) struct Span {
    pub lies: u32,
    pub numbers: RangeInclusive<Count>,
    pub questions: Estimate<u32>,
}

impl ComparisonSearch {
    /// The value of each of these games, in the order of lies and then of size. Each number of lies
    /// has a search and an allowance of its own.
    pub fn values(games: &[Game], allowance: Search<'_>) -> Vec<Span> {
        let column = |games: &[Game]| Self::new(games[0].lies()).spans(games, allowance);
        in_order(games).par_chunk_by(|one, other| one.lies() == other.lies()).flat_map_iter(column).collect()
    }

    /// Fewer numbers are never harder, so two games with the same bounds settle all between them.
    fn spans(&mut self, mut games: &[Game], mut allowance: Search<'_>) -> Vec<Span> {
        let mut spans = Vec::new();
        while let Some(&first) = games.first() {
            let questions = self.questions(&OrderedPosition::of(first), &mut allowance);
            let likely = likely_largest(self.lies, questions.lower());
            let guess = games.partition_point(|game| game.numbers() <= likely);
            let mut others = Gallop::new(1..games.len() as Count, guess as Count);
            while let Some(index) = others.probe() {
                others.record(
                    index,
                    self.questions(&OrderedPosition::of(games[index as usize]), &mut allowance) == questions,
                );
            }
            let alike;
            (alike, games) = games.split_at(others.untested().start as usize);
            let numbers = first.numbers()..=alike[alike.len() - 1].numbers();
            spans.push(Span { lies: self.lies, numbers, questions });
        }
        spans
    }

    /// The largest n for each number of questions, up to the first that is proved to handle the game.
    pub fn largest_games(up_to: Game, mut allowance: Search<'_>) -> Vec<Estimate<Count>> {
        let mut search = Self::new(up_to.lies());
        let (mut rows, mut is_exact) = (vec![Estimate::Exact(1)], true);
        while let Some(before) = rows.last().map(|row| row.lower()).filter(|&before| before < up_to.numbers()) {
            let questions = rows.len() as u32;
            let mut sizes = search.open_sizes(questions, before);
            // Each row is harder than the one before, so what has failed once is not tried again.
            is_exact = is_exact && search.settle(&mut sizes, questions, &mut allowance).is_some();
            if !is_exact && search.narrow(&mut sizes, questions, &mut allowance).is_none() {
                allowance.effort = 0;
            }
            rows.push(Estimate::new(sizes.untested().start - 1, Some(sizes.untested().end - 1)));
        }
        rows
    }

    /// The sizes above `won` that the bounds do not decide.
    fn open_sizes(&self, questions: u32, won: Count) -> Gallop {
        let decided = |numbers| self.decide_by_bounds(&OrderedPosition::start(numbers, self.lies), questions);
        let too_many = least_refuted_by_bounds(self.lies, questions, BEYOND).0;
        let too_many = first_where(won + 1, too_many, |numbers| decided(numbers) == Some(false));
        let first_open = first_where(won + 1, too_many, |numbers| decided(numbers) != Some(true));
        Gallop::new(first_open..too_many, likely_largest(self.lies, questions))
    }

    /// Decides all the sizes, unless the effort runs out.
    fn settle(&mut self, sizes: &mut Gallop, questions: u32, allowance: &mut Search<'_>) -> Option<()> {
        while let Some(numbers) = sizes.probe() {
            let start = OrderedPosition::start(numbers, self.lies);
            let least_steps = self.least_steps(&start, questions)?;
            if let Exact::OneLie(waste) = &mut self.exact {
                let largest = spend(allowance, least_steps, |effort| waste.largest(questions, effort))?;
                sizes.record(largest, true);
                sizes.record(largest + 1, false);
            } else {
                sizes.record(numbers, self.decide(&start, questions, allowance)?);
            }
        }
        Some(())
    }

    /// Tries a size a little below the likely largest, which has room to spare and so is far easier to win.
    fn narrow(&mut self, sizes: &mut Gallop, questions: u32, allowance: &mut Search<'_>) -> Option<()> {
        let numbers = likely_largest(self.lies, questions) / 8 * 7;
        if sizes.untested().contains(&numbers) {
            sizes.record(numbers, self.decide(&OrderedPosition::start(numbers, self.lies), questions, allowance)?);
        }
        Some(())
    }
}

/// Whether the bounds refute the game even for arbitrary sets. Up to [`MAX_COUNT`] numbers, the
/// certificate checker must agree.
pub(crate) fn is_loss_by_bounds(numbers: Count, lies: u32, questions: u32) -> bool {
    let counts = OrderedPosition::start(numbers, lies).cumulative();
    let refutation = refute_by_bounds(&counts, questions);
    if let Some(refutation) = refutation.as_ref().filter(|_| numbers <= MAX_COUNT) {
        refutation.check(&counts, questions).expect(CHECKED);
    }
    refutation.is_some()
}

/// Whether the game is won by the theorem of [`halving`](super::halving), with no search.
pub(crate) fn is_win_by_theorem(numbers: Count, lies: u32, questions: u32) -> bool {
    halving_wins(&OrderedPosition::start(numbers, lies), questions)
}
