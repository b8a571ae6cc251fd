//! The fewest questions for many games at once.

use rayon::prelude::*;

use super::descent::Decision;
use super::solve::certify;
use super::threshold::{first_where, lower_bound, refute_by_bounds};
use crate::certificate::{Certificate, Claim, Strategy};
use crate::game::{Classical, Count};
use crate::progress::ProgressCounter;
use crate::search::figure::{Band, Basis, Figure};
use crate::search::{Estimate, Search, Solution};

/// A band, and its proof if a strategy was found.
type Proved = (Band, Option<Certificate>);

impl Search<'_> {
    /// The games are in the order of lies and then of size. Those of equal value share one search.
    pub(crate) fn bands(&self, games: &[Classical]) -> Vec<Proved> {
        let mut groups: Vec<&[Classical]> = Vec::new();
        for mut rest in games.chunk_by(|one, other| one.lies() == other.lies()) {
            while let Some(first) = rest.first() {
                let bound = lower_bound(&first.start().cumulative());
                let passes = |game: &Classical| refute_by_bounds(&game.start().cumulative(), bound).is_none();
                let group;
                (group, rest) = rest.split_at(1 + rest[1..].partition_point(passes));
                groups.push(group);
            }
        }
        let counter = ProgressCounter::new(groups.len(), self.on_progress.0);
        groups
            .par_iter()
            .with_max_len(1)
            .flat_map_iter(|group| self.part(&counter, |search| search.settle(group)))
            .collect()
    }

    /// A strategy that meets the bound for the smallest game settles all games up to its own.
    fn settle(&self, games: &[Classical]) -> Vec<Proved> {
        let band = |games: &[Classical], questions| Band::new(games, Figure::on(Basis::Certificate, questions));
        let solution = self.solve(&games[games.len() - 1].start());
        if games.len() == 1 {
            return vec![(band(games, solution.questions()), solution.certificate().cloned())];
        }
        // With no effort the search stops at the bounds, and still has their refutation checked.
        let Solution { lower, refutation, .. } = self.effort(0).solve(&games[0].start());
        let settled = |games: &[Classical], strategy: Strategy| {
            let band = band(games, Estimate::Exact(lower));
            let claim = Claim::Numbers { numbers: band.numbers.clone(), lies: band.lies, questions: lower..=lower };
            (band, Some(certify(claim, strategy, refutation)))
        };
        let open = |games: &[Classical]| (band(games, Estimate::AtLeast(lower)), None);
        match solution.certificate() {
            Some(found) if solution.questions() == Estimate::Exact(lower) => {
                vec![settled(games, found.strategy().clone())]
            }
            Some(_) => games.chunks(games.len().div_ceil(2)).flat_map(|half| self.settle(half)).collect(),
            None => match self.longest_won_prefix(&games[..games.len() - 1], lower) {
                Some((won, strategy)) => vec![settled(&games[..won], strategy), open(&games[won..])],
                None => vec![open(games)],
            },
        }
    }

    /// How many of these ascending games one strategy is found to win in so many questions. It takes a
    /// search for the smallest, which has the most room, and only if that is won, a bisection.
    fn longest_won_prefix(&self, games: &[Classical], questions: u32) -> Option<(usize, Strategy)> {
        let win = |index: usize| match self.decide(&games[index].start().cumulative(), questions) {
            Decision::Won(strategy) => Some(strategy),
            Decision::Lost(_) | Decision::Open => None,
        };
        let mut best = win(0)?;
        let won = first_where(1, games.len() as Count, |index| win(index as usize).map(|found| best = found).is_none());
        Some((won as usize, best))
    }
}
