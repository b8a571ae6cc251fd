//! Verifies a decision table: the walk for the games from the start, the audit for every other row.

use crate::strategy::{Row, Table, TableSolver};
use crate::text::counted;
use crate::walk::{Report, Verdict, Walk, WalkError};

/// Walks the solver that reads `table`, and checks that each row keeps its promise, whether or not
/// a game from the start reaches it. If the table is at fault, the reason names the line.
pub(crate) fn verify_table(table: &Table, walk: &Walk<'_>) -> Result<Report, WalkError> {
    let mut report = walk.run(|| TableSolver::new(table))?;
    let mut broken = table.broken_promises();
    if let Some(first) = broken.next() {
        report.verdict = Verdict::OverBudget;
        report.reason = match broken.count() {
            0 => first.to_string(),
            others => format!("{first}; the same goes for {}", counted(others, "other row")),
        };
    } else if let Some(Row { line: Some(line), truthful, questions, .. }) = slow_start(table, walk, &report) {
        report.reason =
            format!("line {line}: {truthful} numbers are promised only {questions} questions, and {}", report.reason);
    }
    Ok(report)
}

/// When all promises are kept and a game is still too long, its first row is to blame, unless that
/// promises the optimum and it is the budget that is too small.
fn slow_start<'t>(table: &'t Table, walk: &Walk<'_>, report: &Report) -> Option<&'t Row> {
    let game = report.counterexample.as_ref().filter(|_| report.verdict == Verdict::OverBudget)?.game;
    let optimum = walk.challenges().iter().find(|challenge| challenge.game == game)?.optimum;
    table.row(game.numbers().try_into().ok()?, 0).filter(|row| Some(row.questions) > optimum)
}
