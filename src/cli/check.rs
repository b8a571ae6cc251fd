//! `ulam check`

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use rayon::prelude::*;
use serde_json::json;
use ulam_game::certificate::{CertificateError, Claim, MAX_FILE_BYTES, check_file, establishes};
use ulam_game::game::Game;
use ulam_game::internal::{counted, parse_counts, read_file};

use super::{Console, Status};

/// Check certificates, and print the claims that they establish
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ulam check proofs/atlas/*.cert\n  ulam check million.cert --expect 10^6,4,36")]
pub struct Args {
    /// Files that `solve --certificate` or `table --write` wrote
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Fail unless each file shows that N numbers with E lies need exactly Q questions
    #[arg(long, value_name = "N,E,Q", value_parser = expectation)]
    expect: Option<(Game, u32)>,
}

fn expectation(text: &str) -> anyhow::Result<(Game, u32)> {
    let [numbers, lies, questions] = parse_counts(text)?[..] else {
        bail!("write the numbers, the lies and the questions, like 2048,1,15");
    };
    Ok((Game::from_typed(numbers, lies)?, questions.try_into().context("too many questions")?))
}

/// What a file establishes, and why it fails if it does.
struct Outcome {
    claims: Vec<Claim>,
    failure: Option<String>,
}

pub fn run(args: Args, console: &Console) -> anyhow::Result<Status> {
    let outcomes: Vec<_> = args.files.par_iter().map(|path| check(path, args.expect)).collect();
    let (mut lines, mut files, mut errors) = (Vec::new(), Vec::new(), Vec::new());
    let mut status = Status::Holds;
    for (path, outcome) in args.files.iter().zip(outcomes) {
        let name = path.display();
        let Outcome { claims, failure } = match outcome {
            Ok(outcome) => outcome,
            Err(error) => {
                files.push(
                    json!({ "file": name.to_string(), "valid": false, "claims": [], "reason": format!("{error:#}") }),
                );
                errors.push(error);
                continue;
            }
        };
        let claims: Vec<String> = claims.iter().map(Claim::to_string).collect();
        lines.extend(claims.iter().chain(&failure).map(|line| format!("{name}: {line}")));
        status = status.max(if failure.is_some() { Status::Refuted } else { Status::Holds });
        files
            .push(json!({ "file": name.to_string(), "valid": failure.is_none(), "claims": claims, "reason": failure }));
    }
    if console.json || !lines.is_empty() {
        console.result(
            lines.join("\n"),
            json!({ "valid": status == Status::Holds && errors.is_empty(), "files": files }),
        )?;
    }
    // Every file gets its word before the run ends as bad input.
    let last_error = errors.pop();
    errors.iter().for_each(|error| console.error(format_args!("{error:#}")));
    last_error.map_or(Ok(status), Err)
}

fn check(path: &Path, expected: Option<(Game, u32)>) -> anyhow::Result<Outcome> {
    let claims = match check_file(&read_file(path, MAX_FILE_BYTES)?) {
        Err(CertificateError::Rejected(rejection)) => {
            return Ok(Outcome { claims: Vec::new(), failure: Some(format!("REJECTED, {rejection}")) });
        }
        checked => checked.with_context(|| path.display().to_string())?,
    };
    let unmet = expected.filter(|&(game, questions)| !establishes(&claims, game, questions));
    let failure = unmet.map(|(game, questions)| {
        format!("NOT AS EXPECTED, it does not show {} for {game}", counted(questions, "question"))
    });
    Ok(Outcome { claims, failure })
}
