//! What a report says of an outside solver, beside its verdict.

use super::OutsideSolver;
use crate::text::{advice, counted, grouped, indented};
use crate::walk::{Challenge, Coverage, Report, Round, Verdict, unplayed};

pub(super) const MODULE_PRINTS: &str =
    "The module prints as it plays. That is ignored here, but debug prints cost time.";

/// The report on a solver that a compiler rejected with these messages.
pub fn compile_error(challenges: &[Challenge], messages: &str) -> Report {
    let is_cause = |line: &&str| ["rror", "Fatal", "undefined", "multiple"].iter().any(|sign| line.contains(sign));
    let cause = messages.lines().find(is_cause).unwrap_or(messages.lines().next().unwrap_or_default());
    let report = unplayed(Verdict::CompileError, challenges, format!("the solver does not compile: {}", cause.trim()));
    Report { notes: vec![format!("The compiler said:\n{}", indented(messages.lines()))], ..report }
}

pub(super) fn on_coverage(&Coverage { first_games, mixed_games, longest_life, clocks, .. }: &Coverage) -> String {
    let games = |games| counted(grouped(games), "game");
    let mixed = if mixed_games > 0 {
        format!("\n  {} through all sizes, upwards and downwards", games(mixed_games))
    } else {
        String::new()
    };
    let life = match longest_life {
        1 => "no game after another in one process".into(),
        _ => format!("up to {} in one process", games(longest_life)),
    };
    format!(
        "This assumes that the solver's play depends only on the answers of the current game. \
         That cannot be proved from outside, but it held in all of these:\n  \
         {} as the first of a process, with at least {} different times on the clock{mixed}\n  {life}",
        games(first_games),
        grouped(clocks),
    )
}

pub(super) fn on_inconsistency(sampled_games: u64) -> String {
    format!(
        "Such a solver can be refuted but not verified, and {} against the adversaries showed no fault. \
         Does it use chance, or keep something from an earlier game? {}.",
        counted(grouped(sampled_games), "game"),
        advice::SAMPLE
    )
}

impl OutsideSolver {
    pub(super) fn with_module_notes(&self, mut report: Report) -> Report {
        let is_empty = |round: &Round| round.question.count() == 0;
        let rounds = report.counterexample.as_ref().map_or(&[][..], |shown| &shown.rounds);
        if self.is_module && !rounds.is_empty() && rounds.iter().all(is_empty) {
            report
                .notes
                .push("Its questions are all empty: i is asked about only if pytanie[i] equals TAK exactly.".into());
        }
        report
    }
}
