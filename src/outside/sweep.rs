//! One pass over the shards, each in a fresh process, up to the first that halts.
//!
//! Shards are begun in order. When one halts, those before it play on and those after it are called
//! off and forgotten. So the result is that of one thread, and a solver that hangs in every game
//! costs one wait.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};
use std::time::Instant;

use rayon::prelude::*;

use super::OutsideSolver;
use super::adapter::Trace;
use super::link::{MAX_ABANDONED_GAMES, too_many_abandoned};
use super::module::Orders;
use crate::game::{Answer, PlayError};
use crate::process::ProcessError;
use crate::progress::{Progress, ProgressCounter};
use crate::text::advice::MORE_TOTAL_TIME;
use crate::walk::{Challenge, Shard, Sharding, Walk, walk_shard_or_halt};

/// Each game is replayed from its start, so shards are smaller than in a plain walk, and no core waits long for the last.
pub(super) fn sharding(challenge: &Challenge) -> Sharding {
    Sharding::new(challenge, 1 << 12)
}

/// How a pass is played.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// Only positions after fewer answers than this are visited.
    pub depth_limit: usize,
    /// Whether games are followed beyond the budget.
    pub follows: bool,
    /// Whether a module sends many games at once. If it then dies, nobody knows in which.
    pub batched: bool,
    /// Whether a program plays a game that is cut off to its end, instead of being started again.
    pub finishes_games: bool,
}

/// What came of a shard.
pub(super) struct Outcome {
    pub challenge: Challenge,
    pub shard: Shard,
    pub halted: bool,
    /// Its games go as far as the counterexample or the halt, and are empty without either.
    pub trace: Trace,
}

pub(super) struct Sweeper<'a> {
    pub solver: &'a OutsideSolver,
    /// In the order of [`Counterexample::rank`](crate::walk::Counterexample::rank).
    pub shards: Vec<(Challenge, Vec<Answer>)>,
    on_progress: &'a (dyn Fn(Progress) + Sync),
    started: Instant,
}

impl<'a> Sweeper<'a> {
    pub fn new(solver: &'a OutsideSolver, challenges: &[Challenge], walk: &Walk<'a>) -> Self {
        let shards_of = |&challenge| {
            (0..sharding(&challenge).shards()).map(move |shard| (challenge, sharding(&challenge).prefix(shard)))
        };
        let shards = challenges.iter().flat_map(shards_of).collect();
        Self { solver, shards, on_progress: walk.on_progress.0, started: Instant::now() }
    }

    /// Fails once the solver's total time is over.
    pub fn check_time(&self) -> Result<(), PlayError> {
        let limit = self.solver.total_time;
        if self.started.elapsed() <= limit {
            return Ok(());
        }
        let seconds = limit.as_secs_f64();
        Err(PlayError::Stopped(format!("the games were not over after {seconds} s; {MORE_TOTAL_TIME}")))
    }

    /// The outcomes in order. Only the last can have halted.
    pub fn sweep(&self, shards: Range<usize>, plan: Plan) -> Result<Vec<Outcome>, ProcessError> {
        let first_halt = AtomicUsize::new(usize::MAX);
        let is_wanted = |index: usize| index <= first_halt.load(Ordering::Relaxed);
        let counter = ProgressCounter::new(self.shards.len(), self.on_progress).starting_at(shards.start);
        let abandoned_games = AtomicU32::new(0);
        let play = |index: usize| {
            let watch = || if is_wanted(index) { self.check_time() } else { Err(PlayError::Stopped(String::new())) };
            let outcome = self.play(index, plan, &watch);
            abandoned_games
                .fetch_add(outcome.as_ref().map_or(0, |outcome| outcome.trace.abandoned_games), Ordering::Relaxed);
            if outcome.as_ref().is_ok_and(|outcome| !outcome.halted) {
                counter.add(1);
            } else {
                first_halt.fetch_min(index, Ordering::Relaxed);
            }
            (index, outcome)
        };
        let is_due =
            |&index: &usize| is_wanted(index) && abandoned_games.load(Ordering::Relaxed) <= MAX_ABANDONED_GAMES;
        let mut played: Vec<_> = shards.take_while(is_due).par_bridge().map(play).collect();
        played.sort_unstable_by_key(|&(index, _)| index);

        // Count again, in order, so that the point of giving up does not depend on the threads.
        let (mut outcomes, mut abandoned_games) = (Vec::new(), 0);
        for (_, outcome) in played {
            let mut outcome = outcome?;
            abandoned_games += outcome.trace.abandoned_games;
            if abandoned_games > MAX_ABANDONED_GAMES && !outcome.halted {
                (outcome.halted, outcome.shard.findings.undecided_reason) = (true, Some(too_many_abandoned()));
            }
            let halted = outcome.halted;
            outcomes.push(outcome);
            if halted {
                break;
            }
        }
        Ok(outcomes)
    }

    fn play(
        &self,
        index: usize,
        plan: Plan,
        watch: &dyn Fn() -> Result<(), PlayError>,
    ) -> Result<Outcome, ProcessError> {
        let (challenge, ref prefix) = self.shards[index];
        let questions = if plan.follows { challenge.question_cap() } else { challenge.budget };
        let depth_limit = plan.depth_limit.min(questions as usize + 1);
        if prefix.iter().skip(depth_limit - 1).any(|&answer| answer == Answer::No) {
            // Up to the depth limit, its one game is an earlier shard's.
            return Ok(Outcome { challenge, shard: Shard::default(), halted: false, trace: Trace::default() });
        }
        let mut player =
            self.solver.player(challenge.game, Some(Orders { prefix, depth_limit, batched: plan.batched }))?;
        player.finish_under = Some(challenge).filter(|_| plan.finishes_games && !self.solver.is_module);
        player.watch = watch;
        let (shard, halted) = walk_shard_or_halt(&challenge, prefix, depth_limit, &mut player);
        let mut trace = player.close();
        if shard.findings.fault.is_none() && shard.findings.undecided_reason.is_none() {
            let overrun = shard.findings.overrun.as_ref().and_then(|overrun| {
                let answers = overrun.record().answers();
                trace.games.iter().position(|game| game.starts_with(&answers))
            });
            trace.games = trace.games[..overrun.map_or(0, |index| index + 1)].to_vec();
        }
        Ok(Outcome { challenge, shard, halted, trace })
    }
}
