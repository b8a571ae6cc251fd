//! `ulam replay`

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use serde_json::json;
use ulam_game::game::{Answer, Game};
use ulam_game::internal::{Replay, parse_count, read_file};
use ulam_game::process::{ProcessError, clean_up_on_signals};
use ulam_game::verify::{Challenge, OwnSolver, Report, Transcript};

use super::args::parse_lies;
use super::verify::job::rejection;
use super::verify::solver::SolverArgs;
use super::verify::status;
use super::{Console, Status};

const USAGE: &str = "\
ulam replay [OPTIONS] <TRANSCRIPT> [FILE | -- <COMMAND>...]
       ulam replay [OPTIONS] --answers <YN> [FILE | -- <COMMAND>...]";

const EXAMPLES: &str = "\
Examples:
  ulam replay game.interaction
  ulam replay game.interaction gra.c
  ulam replay --answers YNNY -n 16 -- python3 solver.py";

/// Show a saved game, or give a solver the same answers again
#[derive(clap::Args)]
#[command(override_usage = USAGE, after_help = EXAMPLES)]
pub struct Args {
    /// A Kattis .interaction file, unless --answers is given; then the solver, as `ulam verify` takes it
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The answers, as Y and N, with commas between games; without a solver, the built-in one plays
    #[arg(long, value_name = "YN")]
    answers: Option<String>,

    /// How many numbers, with --answers
    #[arg(short, value_name = "N", default_value = "2048", value_parser = parse_count, requires = "answers")]
    n: u128,

    /// How many answers may be lies, with --answers
    #[arg(long, value_name = "E", default_value_t = 1, value_parser = parse_lies, requires = "answers")]
    lies: u32,

    #[command(flatten)]
    solver: SolverArgs,
}

pub fn run(args: Args, console: &Console) -> anyhow::Result<Status> {
    let solver = &args.solver;
    let (transcript, scripts, files) = match (&args.answers, &args.files[..]) {
        (Some(answers), files) => {
            (None, read_answers(answers, Game::new(args.n, args.lies)?.with_ask(solver.ask()))?, files)
        }
        (None, [path, files @ ..]) => {
            let transcript = Transcript::read(&read_file(path, Transcript::MAX_FILE_BYTES)?, solver.protocol());
            let transcript = transcript.with_context(|| path.display().to_string())?.with_ask(solver.ask());
            let scripts = transcript.games.iter().map(|record| (record.game, record.answers())).collect();
            (Some(transcript), scripts, files)
        }
        (None, []) => bail!("name a transcript, or give --answers"),
    };
    ensure!(files.len() <= 1, "replay takes one solver");
    solver.check(files)?;
    let file = files.first().map(PathBuf::as_path);

    let mut games: Vec<Game> = scripts.iter().map(|script| script.0).collect();
    games.sort_by_key(|game| (game.lies(), game.numbers()));
    games.dedup();
    let has_solver = file.is_some() || solver.has_command();
    let (built_in, challenges) = match transcript.is_none() && !has_solver {
        true => {
            OwnSolver::with_challenges(&games, solver.questions).map(|(own, challenges)| (Some(own), challenges))?
        }
        false => (None, Challenge::for_games(&games, solver.questions)?),
    };
    let challenges: HashMap<Game, Challenge> = games.iter().copied().zip(challenges).collect();
    let scripts: Vec<_> = scripts.into_iter().map(|(game, answers)| (challenges[&game], answers)).collect();

    let mut replay = match &transcript {
        Some(transcript) if !has_solver => {
            Replay::show(scripts.iter().map(|script| script.0).zip(&transcript.games), solver.protocol())
        }
        _ if solver.is_outside(file) => {
            clean_up_on_signals()?;
            match solver.open_outside(file) {
                Err(ProcessError::Compile(messages)) => {
                    return show_refusal(&Report::compile_error(&[], &messages), console);
                }
                opened => opened?.replay(&scripts)?,
            }
        }
        _ => match file.map_or_else(|| Ok(built_in.expect("no other solver was named")), OwnSolver::read) {
            Err(error) => return show_refusal(&rejection(error)?, console),
            Ok(own) => {
                own.require(&games)?;
                Replay::run(&mut own.player(), &scripts, solver.protocol())
            }
        },
    };
    transcript.inspect(|transcript| replay.compare(transcript));
    let record = &replay.played.record;
    let json = json!({
        "verdict": replay.verdict().map_or("won".into(), |verdict| verdict.to_string()),
        "reason": replay.reason(),
        "n": record.game.numbers().to_string(),
        "lies": record.game.lies(),
        "ask": record.game.ask().name(),
        "answers": record.answers().iter().map(|answer| answer.letter()).collect::<String>(),
        "earlier_games": replay.earlier,
        "notes": replay.notes,
    });
    console.result(&replay, json)?;
    Ok(replay.verdict().map_or(Status::Holds, status))
}

fn read_answers(text: &str, game: Game) -> anyhow::Result<Vec<(Game, Vec<Answer>)>> {
    let answer = |letter: char| {
        let found = Answer::BOTH.into_iter().find(|answer| answer.letter().eq_ignore_ascii_case(&letter));
        found.with_context(|| format!("--answers takes Y and N, not {letter:?}"))
    };
    text.split(',').map(|letters| Ok((game, letters.trim().chars().map(answer).collect::<Result<_, _>>()?))).collect()
}

/// The solver is refuted before any game.
fn show_refusal(report: &Report, console: &Console) -> anyhow::Result<Status> {
    let json = json!({ "verdict": report.verdict.to_string(), "reason": report.reason, "notes": report.notes });
    console.result(report, json)?;
    Ok(Status::Refuted)
}
