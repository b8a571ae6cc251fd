//! `ulam check`

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use rayon::prelude::*;
use serde::Serialize;
use ulam_game::certificate::{CertificateError, Claim, check_file, establishes_value, first_uncovered};
use ulam_game::game::{Count, Game};
use ulam_game::internal::{MAX_FILE_BYTES, counted, parse_counts, read_file};

use super::args::{game_name, parse_numbers, solved_lies};
use super::console::strings;
use super::{Console, Status};

/// Check certificates, and print the claims that they establish
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ulam check proofs/atlas/*.cert
  ulam check million.cert --expect 10^6,4,36
  ulam check complete/*.cert --covers 1000")]
pub struct Args {
    /// Files that `solve --certificate` or `table --write` wrote
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Fail unless each file shows that N numbers with E lies need exactly Q questions
    #[arg(long, value_name = "N,E,Q", value_parser = expectation)]
    expect: Option<Expectation>,

    /// Fail unless the files together show the exact value for every n up to N, with every number of lies
    #[arg(long, value_name = "N", value_parser = parse_numbers)]
    covers: Option<Count>,
}

#[derive(Clone, Copy)]
struct Expectation {
    numbers: Count,
    lies: u32,
    questions: u64,
}

fn expectation(text: &str) -> anyhow::Result<Expectation> {
    let [numbers, lies, questions] = parse_counts(text)?[..] else {
        bail!("write the numbers, the lies and the questions, like 2048,1,15");
    };
    let (numbers, lies) = (Game::new(numbers, 0)?.numbers(), solved_lies(lies)?);
    Ok(Expectation { numbers, lies, questions: questions.try_into().context("too many questions")? })
}

#[derive(Serialize)]
struct Checked {
    valid: bool,
    files: Vec<CheckedFile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    covers: Option<Coverage>,
}

#[derive(Serialize)]
struct CheckedFile {
    file: String,
    valid: bool,
    claims: Vec<String>,
    reason: Option<String>,
}

#[derive(Serialize)]
struct Coverage {
    max_n: String,
    covered: bool,
    uncovered: Option<Uncovered>,
}

#[derive(Serialize)]
struct Uncovered {
    n: String,
    lies: u32,
}

pub fn run(args: Args, console: &Console) -> anyhow::Result<Status> {
    let outcomes: Vec<_> = args.files.par_iter().map(|path| check(path, args.expect)).collect();
    let (mut lines, mut files, mut errors, mut all_claims) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (file, outcome) in args.files.iter().map(|path| path.display().to_string()).zip(outcomes) {
        if let Ok((claims, failure)) = &outcome {
            lines.extend(strings(claims).iter().chain(failure).map(|line| format!("{file}: {line}")));
        }
        let (claims, reason) = outcome.unwrap_or_else(|error| {
            let reason = format!("{error:#}");
            errors.push(error);
            (Vec::new(), Some(reason))
        });
        files.push(CheckedFile { file, valid: reason.is_none(), claims: strings(&claims), reason });
        all_claims.extend(claims);
    }
    let (line, covers) = args.covers.map(|max_n| coverage(&all_claims, max_n)).unzip();
    lines.extend(line);
    let valid = files.iter().all(|file| file.valid) && covers.iter().all(|covers| covers.covered);
    if console.json || !lines.is_empty() {
        console.result(lines.join("\n"), Checked { valid, files, covers })?;
    }
    // Every file gets its word before the run ends as bad input.
    let last_error = errors.pop();
    errors.iter().for_each(|error| console.error(format_args!("{error:#}")));
    last_error.map_or(Ok(if valid { Status::Holds } else { Status::Refuted }), Err)
}

/// What a file establishes, and why it fails if it does.
fn check(path: &Path, expected: Option<Expectation>) -> anyhow::Result<(Vec<Claim>, Option<String>)> {
    let claims = match check_file(&read_file(path, MAX_FILE_BYTES)?) {
        Err(CertificateError::Rejected(rejection)) => return Ok((Vec::new(), Some(format!("REJECTED, {rejection}")))),
        checked => checked.with_context(|| path.display().to_string())?,
    };
    let unmet = expected.filter(|value| !establishes_value(&claims, value.numbers, value.lies, value.questions));
    let failure = unmet.map(|Expectation { numbers, lies, questions }| {
        format!("NOT AS EXPECTED, it does not show {} for {}", counted(questions, "question"), game_name(numbers, lies))
    });
    Ok((claims, failure))
}

/// The verdict of `--covers`, as a line and for JSON.
fn coverage(claims: &[Claim], max_n: Count) -> (String, Coverage) {
    let first = first_uncovered(claims, max_n);
    let line = match first {
        Some((numbers, lies)) => {
            format!("NOT COVERED, the files do not show the value for {}", game_name(numbers, lies))
        }
        None => format!("Covered: the files show the value for every n up to {max_n}, with every number of lies"),
    };
    let uncovered = first.map(|(numbers, lies)| Uncovered { n: numbers.to_string(), lies });
    (line, Coverage { max_n: max_n.to_string(), covered: uncovered.is_none(), uncovered })
}
