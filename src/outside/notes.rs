//! What a report says of an outside solver, beside its verdict.

use super::observed::ObservedFault;
use crate::text::{counted, grouped, printable};
use crate::walk::{Challenge, Report, Verdict, unplayed};

pub(super) const ASSUMPTION: &str = "This assumes that the solver's play depends only on the answers of the current game. \
                                     That cannot be proved from outside; it held in every game that was played again.";
pub(super) const MODULE_PRINTS: &str =
    "The module prints as it plays. That is ignored here, but debug prints cost time.";
const EMPTY_QUESTIONS: &str = "Its questions are all empty: i is asked about only if pytanie[i] equals TAK exactly.";

/// The report on a solver that a compiler rejected with these messages.
pub fn compile_error(challenges: &[Challenge], messages: &str) -> Report {
    let is_cause = |line: &&str| ["rror", "Fatal", "undefined", "multiple"].iter().any(|sign| line.contains(sign));
    let cause = messages.lines().find(is_cause).unwrap_or(messages.lines().next().unwrap_or_default());
    let report = unplayed(Verdict::CompileError, challenges, format!("the solver does not compile: {}", cause.trim()));
    Report { notes: vec![format!("The compiler said:\n{}", indented(messages.lines()))], ..report }
}

pub(super) fn on_fault(fault: &ObservedFault, is_module: bool) -> impl Iterator<Item = String> {
    let rounds = &fault.counterexample.rounds;
    let asks_nothing = is_module && !rounds.is_empty() && rounds.iter().all(|round| round.question.count() == 0);
    [history(fault), printed(&fault.trace.printed), asks_nothing.then(|| EMPTY_QUESTIONS.into())].into_iter().flatten()
}

fn history(fault: &ObservedFault) -> Option<String> {
    match fault.counterexample.earlier.len() {
        _ if !fault.recurs => Some(
            "This happened, but not again in a fresh process: the solver depends on chance or on the clock.".into(),
        ),
        0 => None,
        games if fault.counterexample.rounds.is_empty() => Some(format!(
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

/// The last lines that a solver printed beside its moves.
pub(super) fn printed(printed: &str) -> Option<String> {
    const SHOWN: usize = 12;
    let lines: Vec<&str> = printed.trim_end().lines().collect();
    let last = &lines[lines.len().saturating_sub(SHOWN)..];
    (!last.is_empty())
        .then(|| format!("The last that it printed beside its moves:\n{}", indented(last.iter().copied())))
}

/// Another program's lines, set off from ours and unable to steer the terminal.
fn indented<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.map(|line| format!("  | {}", printable(line))).collect::<Vec<_>>().join("\n")
}
