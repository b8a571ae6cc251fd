//! From a fault that the walk met to a shortest one.

use super::link::MAX_ABANDONED_GAMES;
use super::sweep::{Plan, Sweeper};
use crate::adversary::ObservedFault;
use crate::process::ProcessError;
use crate::walk::Verdict;

impl Sweeper<'_> {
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
        if let Some(best) = best.map(|best| best.confirm(self.run)).transpose()?.filter(ObservedFault::stands_alone) {
            known = best;
        }
        known.counterexample.is_shortest = clear >= known.counterexample.rounds.len();
        Ok(known)
    }
}
