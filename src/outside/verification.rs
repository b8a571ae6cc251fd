//! The phases of verifying an outside solver.

use super::observed::ObservedFault;
use super::sample::SAMPLE_GAMES;
use super::shards::Shards;
use super::sweep::Sweeper;
use super::{OutsideError, OutsideSolver, notes};
use crate::game::{Answer, PlayError};
use crate::process::ProcessError;
use crate::text::grouped;
use crate::walk::{Challenge, Counterexample, Findings, Report, Verdict, Walk};

struct Verification<'a> {
    sweeper: &'a Sweeper<'a>,
    /// In the order of lies and then of size, each with its findings.
    challenges: &'a [Challenge],
    findings: Vec<Findings>,
    shards: Shards<'a>,
    fault: Option<ObservedFault>,
    notes: Vec<String>,
}

pub(super) fn verify(solver: &OutsideSolver, walk: &Walk<'_>) -> Result<Report, OutsideError> {
    let mut challenges = walk.challenges().to_vec();
    challenges.sort_by_key(|challenge| (challenge.game.lies(), challenge.game.numbers()));
    let (sweeper, challenges) = (&Sweeper::new(solver, &challenges, walk), &challenges[..]);

    let mut shards = Shards::play(sweeper)?;
    let fault = shards.settle_fault()?;
    let halt = shards.outcomes.last().filter(|outcome| outcome.halted).map(|halt| halt.trace.games.clone());
    let discrepancy = if halt.is_none() && shards.plan.follows { sweeper.spot_check(&shards.outcomes)? } else { None };

    let mut findings = shards.take_findings(challenges);
    let (undecided_reason, games) = discrepancy.unzip();
    findings[challenges.len() - 1].undecided_reason =
        findings[challenges.len() - 1].undecided_reason.take().or(undecided_reason);
    let mut verification = Verification { sweeper, challenges, findings, shards, fault, notes: Vec::new() };
    verification.sample_if_inconsistent(&halt.or(games).unwrap_or_default())?;
    verification.confirm_overrun()?;
    verification.report()
}

impl Verification<'_> {
    /// `games` are those in which the solver turned out to be inconsistent.
    fn sample_if_inconsistent(&mut self, games: &[Vec<Answer>]) -> Result<(), ProcessError> {
        let is_inconsistent = |found: &Findings| matches!(found.undecided_reason, Some(PlayError::Inconsistent(_)));
        let Some(index) = self.findings.iter().position(is_inconsistent).filter(|_| self.fault.is_none()) else {
            return Ok(());
        };
        match self.sweeper.sample_for_fault(self.challenges[index], games)? {
            Some(found) if found.verdict() == Verdict::OverBudget => _ = self.shards.overrun.get_or_insert(found),
            Some(found) => self.fault = Some(self.sweeper.confirm(found)?),
            None => self.notes.push(format!(
                "Such a solver can be refuted but not verified, and up to {} games against the adversary showed \
                 no fault. Does it use chance, or keep something from an earlier game?",
                grouped(SAMPLE_GAMES)
            )),
        }
        Ok(())
    }

    /// A game that is too long is the fault only if there is no worse one.
    fn confirm_overrun(&mut self) -> Result<(), ProcessError> {
        let Some(overrun) = self.shards.overrun.take().filter(|_| self.fault.is_none()) else { return Ok(()) };
        let mut overrun = self.sweeper.confirm(overrun)?;
        self.findings[0].incomplete |= !self.shards.plan.follows || !overrun.stands_alone();
        let is_just_over = overrun.counterexample.rounds.len() == overrun.challenge.budget as usize + 1;
        overrun.counterexample.is_shortest = is_just_over || self.findings.iter().all(Findings::is_complete);
        self.fault = Some(overrun);
        Ok(())
    }

    fn report(mut self) -> Result<Report, OutsideError> {
        let OutsideSolver { is_module, protocol, .. } = *self.sweeper.solver;
        if let Some(fault) = self.fault {
            self.notes.extend(notes::on_fault(&fault, is_module));
            self.findings[0].fault = Some(Counterexample { protocol, ..fault.counterexample });
        } else if is_module && self.shards.outcomes.iter().any(|outcome| !outcome.trace.printed.is_empty()) {
            self.notes.push(notes::MODULE_PRINTS.into());
        }
        let report = Report::new(self.challenges, self.findings)?;
        self.notes.extend(report.is_complete().then(|| notes::ASSUMPTION.into()));
        Ok(Report { notes: self.notes, ..report })
    }
}
