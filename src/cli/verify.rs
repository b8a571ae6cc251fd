//! `ulam verify`

use std::path::PathBuf;

use serde_json::{Value, json};
use ulam_game::game::Game;
use ulam_game::verify::{Challenge, OwnSolver, Report, Verdict, Walk};

use super::args::CountList;
use super::{Console, Status};

/// Play a solver against every adversary
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ulam verify -n 1..2048\n  ulam verify proofs/one-lie.table")]
pub struct Args {
    /// A decision table [default: the built-in solver]
    file: Option<PathBuf>,

    /// How many numbers: a count, a range or a list [default: 2048; for a table, all that it serves]
    #[arg(short, value_name = "N")]
    n: Option<CountList>,

    /// How many answers may be lies
    #[arg(long, value_name = "E", default_value_t = 1)]
    lies: u32,

    /// The most questions allowed [default: the optimum]
    #[arg(long, value_name = "Q")]
    questions: Option<u32>,
}

pub fn run(args: Args, console: &Console) -> anyhow::Result<Status> {
    let stored = args.file.as_deref().map(OwnSolver::read).transpose()?;
    let games = match (&args.n, &stored) {
        (None, Some(solver)) => solver.games(),
        (None, None) => vec![Game::new(2048, args.lies)?],
        (Some(list), _) => list.expand("-n")?.into_iter().map(|n| Game::new(n, args.lies)).collect::<Result<_, _>>()?,
    };
    let solver = stored.map_or_else(|| OwnSolver::built_in(&games), Ok)?;
    solver.require(&games)?;
    let budgeted = |challenge: Challenge| challenge.with_budget(args.questions.unwrap_or(challenge.budget));
    let challenges = Challenge::optimal(&games)?.into_iter().map(budgeted);
    let report = solver.verify(&Walk::new(challenges).on_progress(&console.progress("Playing every adversary")))?;
    console.result(&report, to_json(&report))?;
    Ok(status(report.verdict))
}

fn status(verdict: Verdict) -> Status {
    match verdict {
        verdict if verdict.is_verified() => Status::Holds,
        Verdict::Undecided => Status::Undecided,
        _ => Status::Refuted,
    }
}

fn to_json(report: &Report) -> Value {
    let counterexample = report.counterexample.as_ref().map(
        |shown| json!({ "n": shown.game.numbers().to_string(), "lies": shown.game.lies(), "answers": shown.answers() }),
    );
    json!({
        "verdict": report.verdict.to_string(),
        "reason": report.reason,
        "complete": report.is_complete(),
        "worst_case": report.worst_case,
        "budget": report.budget,
        "optimum": report.optimum,
        "games": report.games,
        "positions": report.positions,
        "counterexample": counterexample,
    })
}
