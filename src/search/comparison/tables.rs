//! Many values at once. They are settled from the smallest up, since each reuses the positions of
//! those before it, and so that the effort runs out on the largest.

use rayon::prelude::*;

use super::cut::likely_largest;
use super::gallop::Gallop;
use super::halving::halving_wins;
use super::{ComparisonSearch, Exact, OrderedPosition, spend};
use crate::certificate::MAX_COUNT;
use crate::game::{Classical, Count, MAX_LIES, MAX_NUMBERS};
use crate::search::figure::{Band, Basis, Figure};
use crate::search::sets::solve::CHECKED;
use crate::search::sets::threshold::{first_where, least_refuted_by_bounds, refute_by_bounds};
use crate::search::{Estimate, Search};

/// A table stops when 2^64 numbers are won, and the volume then allows at most 2^(lies + 1) times that.
const BEYOND: Count = MAX_NUMBERS << (MAX_LIES + 2);

impl ComparisonSearch {
    /// The value of each of these games, which are in the order of lies and then of size. Each number of lies
    /// has a search and an allowance of its own.
    pub fn values(games: &[Classical], allowance: Search<'_>) -> Vec<Band> {
        let column = |games: &[Classical]| Self::new(games[0].lies()).bands(games, allowance);
        games.par_chunk_by(|one, other| one.lies() == other.lies()).flat_map_iter(column).collect()
    }

    /// Fewer numbers are never harder, so two games with the same bounds settle all between them.
    fn bands(&mut self, mut games: &[Classical], mut allowance: Search<'_>) -> Vec<Band> {
        let mut bands = Vec::new();
        while let Some(&first) = games.first() {
            let questions = self.questions(&OrderedPosition::of(*first), &mut allowance);
            let likely = likely_largest(self.lies, questions.lower());
            let guess = games.partition_point(|game| game.numbers() <= likely);
            let mut others = Gallop::new(1..games.len() as Count, guess as Count);
            while let Some(index) = others.probe() {
                others.record(
                    index,
                    self.questions(&OrderedPosition::of(*games[index as usize]), &mut allowance) == questions,
                );
            }
            let alike;
            (alike, games) = games.split_at(others.untested().start as usize);
            bands.push(Band::new(alike, Figure::on(Basis::Search, questions)));
        }
        bands
    }

    /// The largest n for each number of questions, up to the first that is proved to handle the game.
    pub fn largest_games(up_to: Classical, mut allowance: Search<'_>) -> Vec<Estimate<Count>> {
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

/// What shows that so many questions lose, given that the search has found so.
pub(crate) fn basis_of_loss(numbers: Count, lies: u32, questions: u32) -> Basis {
    let counts = OrderedPosition::start(numbers, lies).cumulative();
    match refute_by_bounds(&counts, questions) {
        Some(proof) if numbers <= MAX_COUNT => {
            proof.check(&counts, questions).map(|()| Basis::Certificate).expect(CHECKED)
        }
        Some(_) => Basis::Theorem,
        None => Basis::Search,
    }
}

/// What shows that so many questions win, given that the search has found so, and short of a walk.
pub(crate) fn basis_of_win(numbers: Count, lies: u32, questions: u32) -> Basis {
    if halving_wins(&OrderedPosition::start(numbers, lies), questions) { Basis::Theorem } else { Basis::Search }
}
