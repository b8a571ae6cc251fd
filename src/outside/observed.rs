//! From a fault that was seen to a counterexample that anyone can replay.

use super::adapter::Trace;
use super::link::MAX_ABANDONED_GAMES;
use super::sweep::{Plan, Sweeper};
use crate::adversary::play_script;
use crate::process::ProcessError;
use crate::walk::{Challenge, Counterexample, Verdict};

/// A counterexample, and what the process that showed it had done until then.
pub(super) struct ObservedFault {
    pub challenge: Challenge,
    pub counterexample: Counterexample,
    pub trace: Trace,
    /// Whether it is known to show in a fresh process.
    pub recurs: bool,
}

impl ObservedFault {
    pub fn verdict(&self) -> Verdict {
        self.counterexample.fault.verdict()
    }

    /// Whether the game needs neither luck nor other games.
    pub fn stands_alone(&self) -> bool {
        self.recurs && self.counterexample.earlier.is_empty()
    }
}

impl Sweeper<'_> {
    /// Plays the game again in a fresh process: alone, else after the game before it, else after all
    /// the games before it.
    pub fn confirm(&self, mut seen: ObservedFault) -> Result<ObservedFault, ProcessError> {
        let (challenge, shown) = (seen.challenge, &seen.counterexample);
        let before = &seen.trace.games[..seen.trace.games.len().saturating_sub(1)];
        let mut tries = vec![0, before.len().min(1), before.len()];
        tries.dedup();
        for kept in tries.into_iter().filter(|_| !seen.recurs) {
            let mut player = self.solver.player(challenge.game, None)?;
            let earlier = before[before.len() - kept..]
                .iter()
                .map(|answers| Some(play_script(&mut player, &challenge, answers)).filter(|played| played.is_won()));
            let Some(earlier) = earlier.map(|played| Some(played?.record)).collect() else { continue };
            let played = play_script(&mut player, &challenge, &shown.record().answers());
            let Some(again) = played.counterexample(self.solver.protocol) else { continue };
            // A game that is over budget may have been cut off, and now runs on.
            let is_same = again.rounds.starts_with(&shown.rounds)
                && (again.rounds.len() == shown.rounds.len() || seen.verdict() == Verdict::OverBudget);
            if is_same && again.fault.verdict() == seen.verdict() {
                let counterexample = Counterexample { earlier, ..shown.clone() };
                return Ok(ObservedFault { challenge, counterexample, trace: player.close(), recurs: true });
            }
        }
        seen.counterexample.is_shortest &= seen.recurs;
        Ok(seen)
    }

    /// Looks for a shorter fault in the shards from `first` on. Each look may cost a timeout, so
    /// after the first, which usually finds nothing, the lengths are bisected.
    pub fn shorten(
        &self,
        mut known: ObservedFault,
        first: usize,
        mut plan: Plan,
    ) -> Result<ObservedFault, ProcessError> {
        plan.finishes_games = known.verdict() != Verdict::Timeout;
        plan.batched = false;
        let mut best: Option<ObservedFault> = None;
        // No fault comes after fewer than `clear` answers; only depth limits up to `reach` are worth a look.
        let (mut clear, mut reach) = (0, known.counterexample.rounds.len());
        plan.depth_limit = reach;
        while clear < reach {
            match self.sweep(first..self.shards.len(), plan)?.pop().filter(|outcome| outcome.halted) {
                None => clear = plan.depth_limit,
                Some(mut outcome) => {
                    let found = outcome.take_fault();
                    // With no fault, it gave up: only depth limits with few games to leave are in reach.
                    let affordable = (plan.depth_limit - 1).min(MAX_ABANDONED_GAMES.ilog2() as usize);
                    reach = found.as_ref().map_or(affordable, |found| found.counterexample.rounds.len());
                    best = found.or(best);
                }
            }
            plan.depth_limit = (clear + reach).div_ceil(2);
        }
        if let Some(best) = best.map(|best| self.confirm(best)).transpose()?.filter(ObservedFault::stands_alone) {
            known = best;
        }
        known.counterexample.is_shortest = clear >= known.counterexample.rounds.len();
        Ok(known)
    }
}
