//! Games outside the walk's order, in fresh processes.
//!
//! The walk sees the end of each game once, always after the same neighbour, and only one first game
//! for each process. So it alone would miss a guess that is wrong by chance, or only in a first game,
//! or that leans on what the neighbour left behind; and random numbers that are drawn at the start.

use rayon::prelude::*;

use super::adapter::Trace;
use super::observed::ObservedFault;
use super::sweep::{Outcome, Sweeper};
use crate::adversary::{Adversary, Opponent, Played};
use crate::game::{Answer, PlayError};
use crate::process::ProcessError;
use crate::walk::{Challenge, Round, Verdict};

const PROCESSES: u64 = 8;

/// A small walk is a small sample of a solver's luck, so the spot check tops it up towards so many games.
const SPOT_CHECK_GAMES: u64 = 2048;

/// The games that are played against a solver that cannot be walked.
pub(super) const SAMPLE_GAMES: u64 = 4096;

/// Why the walk proves nothing, and the answers of the games in which that came out.
type Discrepancy = (PlayError, Vec<Vec<Answer>>);

impl Sweeper<'_> {
    /// Plays in one fresh process while `goes_on` says so of each game, which it gets with the number
    /// of games that the process has begun.
    fn sample<'o>(
        &self,
        challenge: &Challenge,
        opponents: impl Iterator<Item = Opponent<'o>>,
        mut goes_on: impl FnMut(Played, usize) -> bool,
    ) -> Result<Trace, ProcessError> {
        let (mut player, mut adversary) = (self.solver.player(challenge.game, None)?, Adversary::new());
        let mut in_time = opponents.take_while(|_| self.check_time().is_ok());
        in_time
            .all(|opponent| goes_on(opponent.play(&mut player, challenge, &mut adversary), player.games_in_process()));
        Ok(player.close())
    }

    /// After a clean walk, on its largest game: each shard's last game must go as it did, and random
    /// ones must be won within the worst case.
    pub fn spot_check(&self, outcomes: &[Outcome]) -> Result<Option<Discrepancy>, ProcessError> {
        let Some(Outcome { challenge, .. }) = outcomes.last() else { return Ok(None) };
        // A shard whose prefix is not legal, or outlasts its game, has no game of its own.
        let own = || outcomes.iter().filter(|one| one.challenge == *challenge && one.shard.findings.games > 0);
        let walked: u64 = own().map(|one| one.shard.findings.games).sum();
        let worst_case = own().map(|one| one.shard.findings.worst_case).max().unwrap_or(0);
        let games = (SPOT_CHECK_GAMES.saturating_sub(walked).min(4 * walked) / PROCESSES).max(8);

        let check = |process: u64| {
            let mut known = own().rev().filter(|_| process == 0).map(|one| &one.trace.last_game);
            let scripts: Vec<_> = known.clone().map(|rounds| Round::answers(rounds)).collect();
            let random = (0..games).map(|game| Opponent { script: &[], randomness: 1.0, seed: process * games + game });
            let mut agrees = true;
            let trace = self.sample(challenge, scripted(&scripts).chain(random), |played, _| {
                let rounds = &played.record.rounds;
                agrees = played.is_won()
                    && known.next().map_or(rounds.len() <= worst_case as usize, |known| known == rounds);
                agrees
            })?;
            let reason = "a fresh process does not play as an earlier one did after the same answers";
            let differs = (!agrees).then(|| PlayError::Inconsistent(reason.into()));
            Ok(differs.or(self.check_time().err()).map(|reason| (reason, trace.games)))
        };
        (0..PROCESSES).into_par_iter().find_map_first(|process| check(process).transpose()).transpose()
    }

    /// Plays a solver that cannot be walked: first the games in which that came out, then games
    /// against an adversary who answers more and more at random. An overrun is kept in case nothing worse comes.
    pub fn sample_for_fault(
        &self,
        challenge: Challenge,
        scripts: &[Vec<Answer>],
    ) -> Result<Option<ObservedFault>, ProcessError> {
        let random =
            (0..SAMPLE_GAMES).map(|seed| Opponent { script: &[], randomness: seed as f64 / SAMPLE_GAMES as f64, seed });
        let mut found = None;
        let mut trace = self.sample(&challenge, scripted(scripts).chain(random), |played, games| {
            let shown = played.counterexample(self.solver.protocol);
            if let Some(shown) = shown.filter(|shown| shown.fault.verdict() != Verdict::Undecided)
                && (found.is_none() || shown.fault.verdict() != Verdict::OverBudget)
            {
                found = Some((shown, games));
            }
            played.is_won()
        })?;
        Ok(found.map(|(counterexample, games)| {
            trace.games.truncate(games);
            ObservedFault { challenge, counterexample, trace, recurs: false }
        }))
    }
}

fn scripted(scripts: &[Vec<Answer>]) -> impl Iterator<Item = Opponent<'_>> {
    scripts.iter().map(|script| Opponent { script, ..Opponent::default() })
}
