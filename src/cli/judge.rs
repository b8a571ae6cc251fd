//! `ulam judge`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use ulam_game::internal::{Interactor, TestFile, counted, read_file, write_file};
use ulam_game::verify::{Challenge, Transcript, Verdict};

use super::args::{AskArg, NumberingArg, parse_seconds};
use super::console::{Console, with_flags};

/// The status that both hosts take for a failure of the judge itself.
pub const FAILURE: u8 = 3;

const MAX_TEST_BYTES: u64 = 1 << 20;

/// Be a contest's interactor: play the adversary against a solver on stdin and stdout
#[derive(clap::Args)]
#[command(after_help = "\
The test file INPUT holds `N E`, and optionally a budget; the default budget is the optimum.
Further lines choose the adversary: `seed S`, `secret X`, and `lying never|early|late|burst|random`.

  kattis   INPUT ANSWER FEEDBACK_DIR        42 accepted, 43 wrong
  testlib  INPUT OUTPUT [ANSWER [REPORT]]   0 accepted, 1 wrong, 2 presentation error

In both styles, status 3 is a failure of the judge.

Examples:
  ulam judge --style kattis 1.in 1.ans feedback
  ulam judge --style testlib --one-based input.txt output.txt")]
pub struct Args {
    /// Whose arguments and exit statuses to use: kattis for DOMjudge and other hosts of ICPC packages too,
    /// testlib for Polygon
    #[arg(long, value_enum)]
    style: Style,

    /// The files that the host passes
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    ask: AskArg,

    #[command(flatten)]
    numbering: NumberingArg,

    /// Time on the clock for one move
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, default_value = "10")]
    timeout: Duration,

    /// Save the game, as a Kattis .interaction file
    #[arg(long, value_name = "FILE")]
    transcript: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Style {
    Kattis,
    Testlib,
}

/// What the host is told.
struct Outcome {
    verdict: Verdict,
    reason: String,
    questions: usize,
    /// The game, round by round.
    account: String,
}

pub fn run(args: Args, console: &Console) -> ExitCode {
    let status = match (args.style, &args.files[..]) {
        (Style::Kattis, [input, _, feedback]) => kattis(feedback, play(input, &args, console)),
        (Style::Testlib, [input, output, rest @ ..]) if rest.len() <= 2 => {
            testlib(output, rest.get(1), play(input, &args, console))
        }
        (Style::Kattis, _) => Err(anyhow!("--style kattis takes INPUT ANSWER FEEDBACK_DIR")),
        (Style::Testlib, _) => Err(anyhow!("--style testlib takes INPUT OUTPUT [ANSWER [REPORT]]")),
    };
    ExitCode::from(status.unwrap_or_else(|error| {
        let _ = writeln!(io::stderr(), "FAIL {error:#}");
        FAILURE
    }))
}

fn play(input: &Path, args: &Args, console: &Console) -> anyhow::Result<Outcome> {
    ensure!(!console.json, "the judge's output is the line protocol, so it takes no --json");
    let test = TestFile::read(&read_file(input, MAX_TEST_BYTES)?, args.numbering.protocol());
    let TestFile { game, budget, opponent } = test.with_context(|| input.display().to_string())?;
    let game = game.with_ask(args.ask.ask);
    let challenge = match budget {
        Some(budget) => Challenge::new(game, budget),
        None => Challenge::optimal(&[game])?[0],
    };
    let protocol = args.numbering.protocol();
    let played = Interactor::new(protocol, args.timeout).play(&challenge, &opponent, io::stdin(), io::stdout());
    let played = played.context("cannot talk to the solver")?;
    let shown = played.counterexample(protocol);
    if let Some(path) = &args.transcript {
        let record = shown.as_ref().map_or(played.record.clone(), |shown| shown.record());
        write_file(path, &Transcript::new([record]).write(protocol))?;
    }
    let questions = played.record.rounds.len();
    let (verdict, reason) = match shown {
        Some(shown) => (shown.fault.verdict(), format!("{}: {}", shown.fault.verdict(), with_flags(shown.reason()))),
        None => (
            Verdict::WithinBudget,
            format!("found in {} (budget {})", counted(questions, "question"), challenge.budget),
        ),
    };
    Ok(Outcome { verdict, reason, questions, account: played.record.describe(protocol) })
}

fn kattis(feedback: &Path, outcome: anyhow::Result<Outcome>) -> anyhow::Result<u8> {
    let Outcome { verdict, reason, account, .. } = or_report(outcome, Some(&feedback.join("judgeerror.txt")))?;
    write_file(&feedback.join("judgemessage.txt"), &format!("{reason}\n\n{account}\n"))?;
    Ok(if verdict.is_verified() { 42 } else { 43 })
}

/// `output` is what the host's checker reads.
fn testlib(output: &Path, report: Option<&PathBuf>, outcome: anyhow::Result<Outcome>) -> anyhow::Result<u8> {
    let Outcome { verdict, reason, questions, .. } = or_report(outcome, report.map(PathBuf::as_path))?;
    let (status, cause) = match verdict {
        Verdict::WithinBudget => (0, "ok"),
        Verdict::ProtocolError => (2, "wrong output format"),
        _ => (1, "wrong answer"),
    };
    write_file(output, &format!("{questions}\n"))?;
    if let Some(report) = report {
        write_file(report, &format!("{reason}\n"))?;
    }
    let _ = writeln!(io::stderr(), "{cause} {}", reason.strip_prefix("wrong: ").unwrap_or(&reason));
    Ok(status)
}

/// Leaves the judge's own failure where the host looks for it.
fn or_report(outcome: anyhow::Result<Outcome>, file: Option<&Path>) -> anyhow::Result<Outcome> {
    if let (Err(error), Some(file)) = (&outcome, file) {
        // The error also goes to stderr, and matters more than this one would.
        let _ = write_file(file, &format!("{error:#}\n"));
    }
    outcome
}
