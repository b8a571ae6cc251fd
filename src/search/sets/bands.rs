//! The fewest questions for many games at once.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::descent::Decision;
use super::solve::{assert_any_sets, certify};
use super::threshold::{first_where, lower_bound, refute_by_bounds};
use crate::certificate::{Certificate, Claim, Strategy};
use crate::game::{Count, Game};
use crate::progress::ProgressCounter;
use crate::search::{Estimate, Search, Solution};

/// Sizes of the game that have the same value, as far as it is known.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Band {
    /// How many answers may be lies.
    pub lies: u32,
    /// The sizes.
    pub numbers: RangeInclusive<Count>,
    /// The fewest questions for each of them.
    pub questions: Estimate<u32>,
    /// The proof of both bounds, if a strategy was found.
    pub certificate: Option<Certificate>,
}

impl Search<'_> {
    /// The value of each of these games, as bands in the order of lies and then of size. Games of
    /// equal value share one search, and the searches run in parallel.
    ///
    /// # Panics
    /// If a game does not allow every set as a question.
    pub fn values(&self, games: &[Game]) -> Vec<Band> {
        assert_any_sets(games);
        let games = in_order(games);
        let mut groups: Vec<&[Game]> = Vec::new();
        for mut rest in games.chunk_by(|one, other| one.lies() == other.lies()) {
            while let Some(first) = rest.first() {
                let bound = lower_bound(&first.start().cumulative());
                let passes = |game: &Game| refute_by_bounds(&game.start().cumulative(), bound).is_none();
                let group;
                (group, rest) = rest.split_at(1 + rest[1..].partition_point(passes));
                groups.push(group);
            }
        }
        let counter = ProgressCounter::new(groups.len(), self.on_progress);
        groups
            .par_iter()
            .with_max_len(1)
            .flat_map_iter(|group| self.part(&counter, |search| search.bands(group)))
            .collect()
    }

    /// A strategy that meets the bound for the smallest game settles all games up to its own.
    fn bands(&self, games: &[Game]) -> Vec<Band> {
        let (smallest, largest) = (games[0], games[games.len() - 1]);
        let lies = largest.lies();
        let sizes = |games: &[Game]| games[0].numbers()..=games[games.len() - 1].numbers();
        let solution = self.solve(&largest.start());
        if games.len() == 1 {
            let certificate = solution.certificate().cloned();
            return vec![Band { lies, numbers: sizes(games), questions: solution.questions(), certificate }];
        }
        // With no effort the search stops at the bounds, and still has their refutation checked.
        let Solution { lower, refutation, .. } = self.effort(0).solve(&smallest.start());
        let settled = |games: &[Game], strategy: Strategy| {
            let claim = Claim::Numbers { numbers: sizes(games), lies, questions: lower..=lower };
            let certificate = Some(certify(claim, strategy, refutation));
            Band { lies, numbers: sizes(games), questions: Estimate::Exact(lower), certificate }
        };
        let open = |games: &[Game]| Band {
            lies,
            numbers: sizes(games),
            questions: Estimate::AtLeast(lower),
            certificate: None,
        };
        match solution.certificate() {
            Some(found) if solution.questions() == Estimate::Exact(lower) => {
                vec![settled(games, found.strategy().clone())]
            }
            Some(_) => games.chunks(games.len().div_ceil(2)).flat_map(|half| self.bands(half)).collect(),
            None => match self.longest_won_prefix(&games[..games.len() - 1], lower) {
                Some((won, strategy)) => vec![settled(&games[..won], strategy), open(&games[won..])],
                None => vec![open(games)],
            },
        }
    }

    /// How many of these ascending games one strategy is found to win in so many questions. It takes a
    /// search for the smallest, which has the most room, and only if that is won, a bisection.
    fn longest_won_prefix(&self, games: &[Game], questions: u32) -> Option<(usize, Strategy)> {
        let win = |index: usize| match self.decide(&games[index].start().cumulative(), questions) {
            Decision::Won(strategy) => Some(strategy),
            Decision::Lost(_) | Decision::Open => None,
        };
        let mut best = win(0)?;
        let won = first_where(1, games.len() as Count, |index| win(index as usize).map(|found| best = found).is_none());
        Some((won as usize, best))
    }
}

/// By lies and then by size, and once each.
pub(crate) fn in_order(games: &[Game]) -> Vec<Game> {
    let mut games = games.to_vec();
    games.sort_by_key(|game| (game.lies(), game.numbers()));
    games.dedup();
    games
}
