//! Games played again after a clean walk, in fresh processes and in another order.
//!
//! The walk sees the end of each game once, always after the same neighbour, and only one first game
//! for each process. So it alone would miss a guess that is wrong by chance, or only in a first game,
//! or that leans on what the neighbour left behind; and random numbers that are drawn at the start.

use rayon::prelude::*;

use super::sweep::{Outcome, Sweeper};
use crate::adversary::{play_game, play_script};
use crate::game::{Answer, PlayError};
use crate::process::ProcessError;
use crate::walk::{Challenge, Round};

const PROCESSES: u64 = 8;

/// The fewest games with random answers for each process.
const LEAST_GAMES: u64 = 8;

/// A small walk is a small sample of a solver's luck. It is topped up towards so many games, by at
/// most [`MOST_REPEATS`] times its own number.
const SAMPLE: u64 = 2048;
const MOST_REPEATS: u64 = 4;

/// A process that played otherwise than the walk said, or that had no time left to show it.
pub(super) struct Discrepancy {
    pub undecided_reason: PlayError,
    /// The answers of its games, up to the one that differed.
    pub games: Vec<Vec<Answer>>,
}

impl Sweeper<'_> {
    /// Checks the last of the challenges that these shards belong to, which is the largest.
    pub fn spot_check(&self, outcomes: &[Outcome]) -> Result<Option<Discrepancy>, ProcessError> {
        let Some(Outcome { challenge, .. }) = outcomes.last() else { return Ok(None) };
        // A shard whose prefix is not legal, or outlasts its game, has no game of its own.
        let own = || outcomes.iter().filter(|one| one.challenge == *challenge && one.shard.findings.games > 0);
        let walked: u64 = own().map(|one| one.shard.findings.games).sum();
        let worst_case = own().map(|one| one.shard.findings.worst_case).max().unwrap_or(0);
        let random_games = (SAMPLE.saturating_sub(walked).min(MOST_REPEATS * walked) / PROCESSES).max(LEAST_GAMES);
        let last_games: Vec<&[Round]> = own().rev().map(|one| &one.trace.last_game[..]).collect();

        let check = |seed: u64| {
            let known = if seed == 0 { &last_games[..] } else { &[] };
            self.check_one_process(challenge, known, (seed, random_games), worst_case)
        };
        (0..PROCESSES).into_par_iter().find_map_first(|seed| check(seed).transpose()).transpose()
    }

    /// The `known` games must go as they did. Then random ones must be won within the worst case.
    fn check_one_process(
        &self,
        challenge: &Challenge,
        known: &[&[Round]],
        (seed, random_games): (u64, u64),
        worst_case: u32,
    ) -> Result<Option<Discrepancy>, ProcessError> {
        let mut player = self.solver.player(challenge.game, None)?;
        let repeats = |rounds: &&[Round]| {
            let played = play_script(&mut player, challenge, &Round::answers(rounds));
            played.is_won() && played.record.rounds == *rounds
        };
        let mut random = fastrand::Rng::with_seed(seed);
        let mut in_time = Ok(());
        let agrees = known.iter().all(repeats)
            && (0..random_games).all(|_| {
                in_time = self.check_time();
                if in_time.is_err() {
                    return false;
                }
                let played = play_game(&mut player, challenge, |_, _| Answer::BOTH[random.usize(..2)]);
                played.is_won() && played.record.rounds.len() <= worst_case as usize
            });
        let games = player.close().games;
        let reason = "a fresh process does not play as an earlier one did after the same answers";
        let undecided_reason = in_time.err().unwrap_or(PlayError::Inconsistent(reason.into()));
        Ok((!agrees).then_some(Discrepancy { undecided_reason, games }))
    }
}
