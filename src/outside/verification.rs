//! The whole verification of an outside solver: sweep, try again, confirm, shorten or hunt, report.

use super::observed::{ObservedFault, SAMPLE_GAMES};
use super::sweep::{Outcome, Plan, Sweeper, sharding};
use super::{OutsideError, OutsideSolver, printed_note};
use crate::game::PlayError;
use crate::process::ProcessError;
use crate::text::{counted, grouped};
use crate::walk::{Counterexample, Fault, Findings, Report, Sharding, Verdict, Walk};

const ASSUMPTION: &str = "This assumes that the solver's play depends only on the answers of the current game. \
                          That cannot be proved from outside; it held in every game that was played again.";

pub(super) fn verify(solver: &OutsideSolver, walk: &Walk<'_>) -> Result<Report, OutsideError> {
    let mut challenges = walk.challenges().to_vec();
    challenges.sort_by_key(|challenge| (challenge.game.lies(), challenge.game.numbers()));
    let sweeper = Sweeper::new(solver, &challenges, walk);
    let mut verification = Verification {
        sweeper,
        plan: Plan { depth_limit: usize::MAX, follows: true, batched: solver.is_module, finishes_games: true },
        outcomes: Vec::new(),
        overrun: None,
    };
    verification.play_shards()?;
    let mut fault = verification.settle_fault()?;
    let Verification { sweeper, plan, mut outcomes, mut overrun } = verification;
    let printed = outcomes.iter().any(|outcome| !outcome.trace.printed.is_empty());
    let mut halt = outcomes.pop_if(|outcome| outcome.halted);
    let discrepancy = if halt.is_none() && plan.follows { sweeper.spot_check(&outcomes)? } else { None };

    let mut shards = outcomes.into_iter().map(|outcome| outcome.shard);
    let merge = |sharding: Sharding| sharding.merge(shards.by_ref().take(sharding.shards()).collect());
    let mut findings: Vec<Findings> = challenges.iter().map(sharding).map(merge).collect();
    let last = &mut findings[challenges.len() - 1];
    last.undecided_reason =
        last.undecided_reason.take().or(discrepancy.as_ref().map(|found| found.undecided_reason.clone()));
    if let Some(halt) = &mut halt {
        let index = challenges.iter().position(|challenge| *challenge == halt.challenge).unwrap_or_default();
        findings[index] = std::mem::take(&mut findings[index]).merge(std::mem::take(&mut halt.shard.findings));
    }

    let mut notes = Vec::new();
    let is_erratic = |found: &Findings| matches!(found.undecided_reason, Some(PlayError::Inconsistent(_)));
    if let Some(index) = findings.iter().position(is_erratic).filter(|_| fault.is_none()) {
        let games = halt.filter(|halt| halt.challenge == challenges[index]).map(|halt| halt.trace.games);
        let games = games.or(discrepancy.filter(|_| index + 1 == challenges.len()).map(|found| found.games));
        match sweeper.sample_for_fault(challenges[index], &games.unwrap_or_default())? {
            Some(found) if found.verdict() == Verdict::OverBudget => overrun = overrun.or(Some(found)),
            Some(found) => fault = Some(sweeper.confirm(found)?),
            None => notes.push(format!(
                "Such a solver can be refuted but not verified, and up to {} games against the adversary showed \
                 no fault. Does it use chance, or keep something from an earlier game?",
                grouped(SAMPLE_GAMES)
            )),
        }
    }
    if let Some(overrun) = overrun.filter(|_| fault.is_none()) {
        let mut overrun = sweeper.confirm(overrun)?;
        findings[0].incomplete |= !plan.follows || !overrun.stands_alone();
        let shown = &mut overrun.counterexample;
        shown.is_shortest =
            findings.iter().all(Findings::is_complete) || shown.rounds.len() == overrun.challenge.budget as usize + 1;
        fault = Some(overrun);
    }
    if let Some(observed) = &fault {
        notes.extend(observed.note().into_iter().chain(printed_note(&observed.trace.printed)));
        let rounds = &observed.counterexample.rounds;
        if solver.is_module && !rounds.is_empty() && rounds.iter().all(|round| round.question.count() == 0) {
            notes.push("Its questions are all empty: i is asked about only if pytanie[i] equals TAK exactly.".into());
        }
        findings[0].fault = Some(Counterexample { protocol: solver.protocol, ..observed.counterexample.clone() });
    } else if solver.is_module && printed {
        notes.push("The module prints as it plays. That is ignored here, but debug prints cost time.".into());
    }
    let mut report = Report::new(&challenges, findings)?;
    report.notes = notes;
    report.notes.extend(report.is_complete().then(|| ASSUMPTION.into()));
    Ok(report)
}

struct Verification<'a> {
    sweeper: Sweeper<'a>,
    plan: Plan,
    /// Of the first shards. Only the last can have halted.
    outcomes: Vec<Outcome>,
    /// The first by rank.
    overrun: Option<ObservedFault>,
}

impl Verification<'_> {
    /// Sweeps until every shard is played or one has halted for good.
    fn play_shards(&mut self) -> Result<(), ProcessError> {
        while self.outcomes.len() < self.sweeper.shards.len() {
            for outcome in self.sweeper.sweep(self.outcomes.len()..self.sweeper.shards.len(), self.plan)? {
                let mut outcome = self.try_again_if_unsure(outcome)?;
                let overruns = self.overrun.take().into_iter().chain(outcome.take_overrun());
                self.overrun = overruns.min_by_key(|overrun| overrun.counterexample.rank());
                let Findings { fault, undecided_reason, .. } = &outcome.shard.findings;
                if fault.is_some() || undecided_reason.is_some() {
                    self.outcomes.push(outcome);
                    return Ok(());
                } else if outcome.halted {
                    // Its games are too long or too many to follow. Go on looking for worse faults.
                    self.plan.follows = false;
                } else {
                    self.outcomes.push(outcome);
                }
            }
        }
        Ok(())
    }

    /// A timeout may be the machine's fault, and a module that died took its last batch with it.
    /// Either way the shard is played again, alone and move by move.
    fn try_again_if_unsure(&mut self, outcome: Outcome) -> Result<Outcome, ProcessError> {
        let error = match outcome.shard.findings.fault.as_ref().map(|shown| &shown.fault) {
            Some(Fault::Failed(error @ PlayError::TimedOut(_))) => error,
            Some(Fault::Failed(error)) if self.plan.batched => error,
            _ => return Ok(outcome),
        };
        self.plan.batched = false;
        let index = self.outcomes.len();
        let mut again = self.sweeper.sweep(index..index + 1, self.plan)?.remove(0);
        // Only the limits on time and output are harder on a batch than on a move.
        if !matches!(error, PlayError::TimedOut(_) | PlayError::Malformed(_)) && again.shard.findings.fault.is_none() {
            let reason = format!("the solver failed in one run and not in the next, with the same answers: {error}");
            again.shard.findings.undecided_reason = Some(PlayError::Inconsistent(reason));
            again.halted = true;
        }
        Ok(again)
    }

    /// Confirms the fault at which the shards halted, if there is one, and looks for a shorter one.
    fn settle_fault(&mut self) -> Result<Option<ObservedFault>, ProcessError> {
        let Some(mut seen) = self.outcomes.last_mut().and_then(Outcome::take_fault) else { return Ok(None) };
        // A timeout in a first game has just happened twice in a fresh process.
        seen.recurs = seen.verdict() == Verdict::Timeout && seen.trace.games.len() == 1;
        let mut found = self.sweeper.confirm(seen)?;
        if found.stands_alone() {
            return self.sweeper.shorten(found, self.outcomes.len() - 1, self.plan).map(Some);
        }
        found.counterexample.is_shortest = false;
        // Games that were left halfway are outside the rules, and may be what broke the solver.
        Ok(Some(found).filter(|found| found.recurs || self.plan.follows))
    }
}

impl Outcome {
    pub(super) fn take_fault(&mut self) -> Option<ObservedFault> {
        let mut counterexample = self.shard.findings.fault.take()?;
        // It may have failed while it was being led back to a checkpoint.
        counterexample.rounds.truncate(self.trace.games.last().map_or(0, Vec::len));
        Some(ObservedFault { challenge: self.challenge, counterexample, trace: self.trace.clone(), recurs: false })
    }

    fn take_overrun(&mut self) -> Option<ObservedFault> {
        let counterexample = self.shard.findings.overrun.take()?;
        Some(ObservedFault { challenge: self.challenge, counterexample, trace: self.trace.clone(), recurs: false })
    }
}

impl ObservedFault {
    fn note(&self) -> Option<String> {
        match self.counterexample.earlier.len() {
            _ if !self.recurs => Some(
                "This happened, but not again in a fresh process: the solver depends on chance or on the clock.".into(),
            ),
            0 => None,
            games if self.counterexample.rounds.is_empty() => Some(format!(
                "This came between two games, and the transcript holds the {} before it: \
                 look at what the solver does after it names a number.",
                counted(grouped(games), "game")
            )),
            games => Some(format!(
                "A fresh process shows this only after the {} before it, which the transcript holds too: \
                 something is left over from one game to the next.",
                counted(grouped(games), "game")
            )),
        }
    }
}
