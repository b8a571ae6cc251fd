//! `ulam check`

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use rayon::prelude::*;
use serde::Serialize;
use ulam_game::certificate::{CertificateError, check_file, establishes};
use ulam_game::game::Game;
use ulam_game::internal::{MAX_FILE_BYTES, counted, parse_counts, read_file, typed_game};

use super::console::strings;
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
    Ok((typed_game(numbers, lies)?, questions.try_into().context("too many questions")?))
}

#[derive(Serialize)]
struct Checked {
    valid: bool,
    files: Vec<CheckedFile>,
}

#[derive(Serialize)]
struct CheckedFile {
    file: String,
    valid: bool,
    claims: Vec<String>,
    reason: Option<String>,
}

pub fn run(args: Args, console: &Console) -> anyhow::Result<Status> {
    let outcomes: Vec<_> = args.files.par_iter().map(|path| check(path, args.expect)).collect();
    let (mut lines, mut files, mut errors) = (Vec::new(), Vec::new(), Vec::new());
    for (file, outcome) in args.files.iter().map(|path| path.display().to_string()).zip(outcomes) {
        if let Ok((claims, failure)) = &outcome {
            lines.extend(claims.iter().chain(failure).map(|line| format!("{file}: {line}")));
        }
        let (claims, reason) = outcome.unwrap_or_else(|error| {
            let reason = format!("{error:#}");
            errors.push(error);
            (Vec::new(), Some(reason))
        });
        files.push(CheckedFile { file, valid: reason.is_none(), claims, reason });
    }
    let valid = files.iter().all(|file| file.valid);
    if console.json || !lines.is_empty() {
        console.result(lines.join("\n"), Checked { valid, files })?;
    }
    // Every file gets its word before the run ends as bad input.
    let last_error = errors.pop();
    errors.iter().for_each(|error| console.error(format_args!("{error:#}")));
    last_error.map_or(Ok(if valid { Status::Holds } else { Status::Refuted }), Err)
}

/// What a file establishes, and why it fails if it does.
fn check(path: &Path, expected: Option<(Game, u32)>) -> anyhow::Result<(Vec<String>, Option<String>)> {
    let claims = match check_file(&read_file(path, MAX_FILE_BYTES)?) {
        Err(CertificateError::Rejected(rejection)) => return Ok((Vec::new(), Some(format!("REJECTED, {rejection}")))),
        checked => checked.with_context(|| path.display().to_string())?,
    };
    let unmet = expected.filter(|&(game, questions)| !establishes(&claims, game, questions));
    let failure = unmet.map(|(game, questions)| {
        format!("NOT AS EXPECTED, it does not show {} for {game}", counted(questions, "question"))
    });
    Ok((strings(claims), failure))
}
