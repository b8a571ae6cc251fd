//! `ulam replay`

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use serde::Serialize;
use ulam_game::game::{Answer, Game};
use ulam_game::internal::{MAX_FILE_BYTES, Replay, Synthesizer, letters, parse_count, read_file, replay_outside};
use ulam_game::process::clean_up_on_signals;
use ulam_game::verify::Transcript;

use super::args::parse_lies;
use super::verify::solver::{Named, NoSolver, Solver, SolverArgs};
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

    /// The answers, as Y and N, with commas between games, and N/E: before a game of another size; without a solver, the built-in one plays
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

#[derive(Serialize)]
struct Json<'a> {
    verdict: String,
    reason: String,
    /// There is none if the solver is refuted before any game.
    #[serde(flatten)]
    game: Option<GameJson>,
    notes: &'a [String],
}

#[derive(Serialize)]
struct GameJson {
    n: String,
    lies: u32,
    ask: &'static str,
    answers: String,
    earlier_games: usize,
}

/// A game, and the answers to give in it.
type Script = (Game, Vec<Answer>);

pub fn run(args: Args, console: &Console) -> anyhow::Result<Status> {
    let solver = &args.solver;
    let (transcript, scripts, files) = match (&args.answers, &args.files[..]) {
        (Some(answers), files) => {
            (None, read_answers(answers, Game::new(args.n, args.lies)?.with_ask(solver.ask()))?, files)
        }
        (None, [path, files @ ..]) => {
            let transcript = Transcript::read(&read_file(path, MAX_FILE_BYTES)?, solver.protocol());
            let transcript = transcript.with_context(|| path.display().to_string())?.with_ask(solver.ask());
            let scripts = transcript.games.iter().map(|record| (record.game, record.answers())).collect();
            (Some(transcript), scripts, files)
        }
        (None, []) => bail!("name a transcript, or give --answers"),
    };
    ensure!(files.len() <= 1, "replay takes one solver");
    solver.check(files)?;
    clean_up_on_signals()?;
    let replay = match play(solver, files.first().map(PathBuf::as_path), scripts, transcript.as_ref()) {
        Ok(replay) => replay,
        Err(NoSolver::Error(error)) => return Err(error),
        Err(NoSolver::Refuted(report)) => {
            let json = Json {
                verdict: report.verdict.to_string(),
                reason: report.reason.clone(),
                game: None,
                notes: &report.notes,
            };
            return console.result(&report, json).map(|()| Status::Refuted);
        }
    };
    let (game, answers) = (replay.played.record.game, letters(&replay.played.record.answers()));
    let (n, lies, ask) = (game.numbers().to_string(), game.lies(), game.ask().name());
    let game = Some(GameJson { n, lies, ask, answers, earlier_games: replay.earlier });
    console.result(
        &replay,
        Json { verdict: replay.verdict_name(), reason: replay.reason(), game, notes: &replay.notes },
    )?;
    Ok(replay.verdict().map_or(Status::Holds, status))
}

fn play(
    solver: &SolverArgs,
    file: Option<&Path>,
    scripts: Vec<Script>,
    transcript: Option<&Transcript>,
) -> Result<Replay, NoSolver> {
    let games: Vec<Game> = scripts.iter().map(|script| script.0).collect();
    let values = Synthesizer::default().values(&games);
    let challenges = solver.challenges(&games, &values)?;
    let scripts: Vec<_> = challenges.iter().copied().zip(scripts.into_iter().map(|script| script.1)).collect();
    let mut replay = match (solver.find(file)?, transcript) {
        (Named::BuiltIn, Some(saved)) => Replay::show(challenges.into_iter().zip(&saved.games), solver.protocol()),
        (named, _) => match solver.open(named, &values, &challenges)? {
            Solver::Own(own) => Replay::run(&mut own.player(), &scripts, solver.protocol()),
            Solver::Outside(outside) => replay_outside(&outside, &scripts)?,
        },
    };
    transcript.inspect(|transcript| replay.compare(transcript));
    Ok(replay)
}

fn read_answers(text: &str, game: Game) -> anyhow::Result<Vec<Script>> {
    let answer = |letter: char| {
        let found = Answer::BOTH.into_iter().find(|answer| answer.letter().eq_ignore_ascii_case(&letter));
        found.with_context(|| format!("--answers takes Y and N, not {letter:?}"))
    };
    let answers = |letters: &str| letters.trim().chars().map(answer).collect::<Result<_, _>>();
    let script = |script: &str| {
        let Some((size, letters)) = script.split_once(':') else { return Ok((game, answers(script)?)) };
        let (numbers, lies) = size.split_once('/').context("in --answers, a game of another size is like 16/1:YNN")?;
        Ok((Game::new(parse_count(numbers)?, parse_lies(lies)?)?.with_ask(game.ask()), answers(letters)?))
    };
    text.split(',').map(script).collect()
}
