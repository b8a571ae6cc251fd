//! `ulam nim task`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::Serialize;
use ulam_game::internal::{MAX_FILE_BYTES, read_file, read_stdin};
use ulam_game::nim::{Answer, Task};

use super::{Console, Status};

/// Solve a contest task in its judge's format
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  echo 2 | ulam nim task binary-dodgeball\n  ulam nim task pebbles kam.in --explain"
)]
pub struct Args {
    /// industrial-nim, pebbles, matrix-game, stripes, parcels or binary-dodgeball
    name: Task,

    /// The input [default: stdin]
    file: Option<PathBuf>,

    /// Add the reason for each answer, and a winning move
    #[arg(long)]
    explain: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    task: String,
    answers: Vec<AnswerJson<'a>>,
}

#[derive(Serialize)]
struct AnswerJson<'a> {
    output: &'a str,
    reason: &'a str,
    r#move: &'a Option<String>,
}

pub fn run(args: Args, console: &Console) -> anyhow::Result<Status> {
    let (place, input) = match args.file.filter(|file| file != Path::new("-")) {
        Some(file) => (file.display().to_string(), read_file(&file, MAX_FILE_BYTES)?),
        None => {
            if io::stdin().is_terminal() {
                console.note("reading the input from the terminal; end it with Ctrl-D");
            }
            ("stdin".into(), read_stdin(MAX_FILE_BYTES)?)
        }
    };
    let answers = args.name.solve(&input).context(place)?;
    let lines = |Answer { output, reason, winning_move, .. }: &Answer| match (args.explain, winning_move) {
        (false, _) => output.clone(),
        (true, None) => format!("{output}\n  Reason: {reason}"),
        (true, Some(winning)) => format!("{output}\n  Reason: {reason}\n  Winning move: {winning}"),
    };
    let objects =
        answers.iter().map(|Answer { output, reason, winning_move: r#move, .. }| AnswerJson { output, reason, r#move });
    let json = Json { task: args.name.to_string(), answers: objects.collect() };
    console.result(Vec::from_iter(answers.iter().map(lines)).join("\n"), json)?;
    Ok(Status::Holds)
}
