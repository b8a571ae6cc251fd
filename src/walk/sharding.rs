//! How the games of a challenge are divided into shards, and how the shards' findings are joined again.

use super::Challenge;
use super::findings::Findings;
use super::shard::Shard;
use crate::game::{Answer, PlayError};

/// The most answers that are fixed for a shard.
const MAX_PREFIX: u32 = 10;

/// A division by so many first answers.
#[derive(Clone, Copy)]
pub(crate) struct Sharding(u32);

impl Sharding {
    /// Shards of roughly so many games.
    pub fn new(challenge: &Challenge, shard_games: u128) -> Self {
        Self((challenge.most_games() / shard_games).checked_ilog2().unwrap_or(0).min(MAX_PREFIX))
    }

    /// The same, but by the first answer at most, so that one shard has at least half of the games.
    pub fn at_most_halves(self) -> Self {
        Self(self.0.min(1))
    }

    pub fn shards(self) -> usize {
        1 << self.0
    }

    /// The answers that are fixed for a shard. Shards are numbered in the order of answers.
    pub fn prefix(self, shard: usize) -> Vec<Answer> {
        (0..self.0).rev().map(|bit| Answer::BOTH[shard >> bit & 1]).collect()
    }

    /// The findings of the challenge, from its shards in order. Any that are missing are the last ones.
    pub fn merge(self, shards: Vec<Shard>) -> Findings {
        // Each shard had a player of its own. Their games make one tree only if neighbours asked
        // alike up to their fork, which is at the last no in the prefix of the second.
        let differ = |second: usize| {
            let shared = (self.0 - second.trailing_zeros()) as usize;
            !shards[second - 1].opening.iter().take(shared).eq(shards[second].opening.iter().take(shared))
        };
        let reason = "two runs of the solver ask different questions after the same answers";
        let undecided_reason = (1..shards.len()).any(differ).then(|| PlayError::Inconsistent(reason.into()));
        let whole = Findings { undecided_reason, incomplete: shards.len() < self.shards(), ..Findings::default() };
        shards.into_iter().map(|shard| shard.findings).fold(whole, Findings::merge)
    }
}
