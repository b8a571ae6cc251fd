//! `ulam nim verify` with someone's solution of a task.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::ArgGroup;
use serde::Serialize;
use ulam_game::internal::{Failure, Phase, Program, Source, Trial, TrialReport, grouped, write_file};
use ulam_game::nim::Task;
use ulam_game::process::{ProcessError, clean_up_on_signals};

use super::{Console, Status, parse_u64};
use crate::cli::args::LimitArgs;

/// How much of a failing input, or of stderr, is shown.
const SHOWN_LINES: usize = 24;
const SHOWN_WIDTH: usize = 160;

#[derive(clap::Args)]
#[group(skip)]
#[command(group(ArgGroup::new("solution").args(["sources", "command"])))]
#[command(group(ArgGroup::new("limited").args(["timeout", "memory", "sandbox"]).multiple(true).requires("solution")))]
pub struct Args {
    /// A solution's source, in C, C++, Java, Pascal, Python or Rust; several files make one program
    #[arg(value_name = "FILE")]
    sources: Vec<PathBuf>,

    /// A command that runs a solution. Solutions run with your rights, unless --sandbox
    #[arg(last = true, requires = "name")]
    command: Vec<OsString>,

    /// The files that the solution reads and writes, instead of stdin and stdout
    #[arg(long, value_name = "IN,OUT", value_parser = parse_files, requires = "solution")]
    files: Option<(String, String)>,

    #[command(flatten)]
    limits: LimitArgs,

    /// The seed of the large inputs [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_u64, requires = "solution")]
    seed: Option<u64>,

    /// Write the input on which the solution fails to this file
    #[arg(long, value_name = "FILE", requires = "solution")]
    save: Option<PathBuf>,
}

impl Args {
    pub fn is_absent(&self) -> bool {
        self.sources.is_empty() && self.command.is_empty()
    }
}

#[derive(Serialize)]
struct Json<'a> {
    name: String,
    verdict: String,
    size: u64,
    scope: &'a str,
    seed: String,
    small: PhaseJson,
    large: Option<PhaseJson>,
    counterexample: Option<FailureJson<'a>>,
}

#[derive(Serialize)]
struct PhaseJson {
    inputs: u64,
    passed: u64,
}

#[derive(Serialize)]
struct FailureJson<'a> {
    input: &'a str,
    reason: &'a str,
    expected: &'a str,
    output: &'a str,
    stderr: &'a str,
}

#[derive(Serialize)]
struct CompileErrorJson {
    name: String,
    verdict: &'static str,
    reason: String,
}

fn parse_files(text: &str) -> anyhow::Result<(String, String)> {
    let (input, output) =
        text.split_once(',').context("write two names with a comma between, such as PAS.IN,PAS.OUT")?;
    Ok((input.trim().into(), output.trim().into()))
}

pub fn run(task: Task, size: Option<u64>, args: &Args, console: &Console) -> anyhow::Result<Status> {
    let mut trial = Trial::new(task);
    (trial.size, trial.files, trial.seed) = (size, args.files.clone(), args.seed.unwrap_or(trial.seed));
    trial.limits = args.limits.limits();
    clean_up_on_signals()?;
    let program = match program(args) {
        Err(error @ ProcessError::Compile(_)) => {
            let json = CompileErrorJson { name: task.to_string(), verdict: "compile-error", reason: error.to_string() };
            console.result(format_args!("compile-error: {error}"), json)?;
            return Ok(Status::Refuted);
        }
        program => program?,
    };
    let report = trial.run(&program, &console.progress("Running the solution"))?;
    console.result(summary(&trial, &report, args.save.is_some()), to_json(&trial, &report))?;
    if let Some((failure, path)) = report.failure().zip(args.save.as_ref()) {
        write_file(path, &failure.input)?;
    }
    Ok(if report.failure().is_none() { Status::Holds } else { Status::Refuted })
}

fn program(args: &Args) -> Result<Program, ProcessError> {
    if args.command.is_empty() {
        let sources = args.sources.iter().map(|path| Source::read(path)).collect::<Result<Vec<_>, _>>()?;
        return Program::build_under(&sources, args.limits.limits());
    }
    // With --files the command runs in a folder of its own, where `python3 pas.py` must still find its script.
    let anchored = |word: &OsString| match &args.files {
        Some((input, output)) if **word != **input && **word != **output && Path::new(word).is_file() => {
            std::path::absolute(word).map_or(word.clone(), Into::into)
        }
        _ => word.clone(),
    };
    Ok(Program::command(args.command[..1].iter().cloned().chain(args.command[1..].iter().map(anchored))))
}

fn verdict(report: &TrialReport) -> String {
    report.failure().map_or("passed".into(), |failure| failure.fault.to_string())
}

fn summary(trial: &Trial, report: &TrialReport, is_saved: bool) -> String {
    let result = |phase: &Phase| match phase.failure {
        None => format!("all {} right", grouped(phase.inputs)),
        Some(_) => format!("fails on number {} of {}", grouped(phase.passed + 1), grouped(phase.inputs)),
    };
    let mut text = format!(
        "{}: {}\nSmall inputs, {}: {}\nLarge inputs, a sample up to the limits with seed {}: {}",
        trial.task,
        verdict(report),
        report.scope,
        result(&report.small),
        trial.seed,
        report.large.as_ref().map_or("not tried".into(), result),
    );
    if let Some(Failure { reason, input, errors, .. }) = report.failure() {
        let which =
            if report.large.is_none() { "The smallest input that fails" } else { "That input, after shrinking" };
        let (shown, is_whole) = shown(input);
        text += &format!("\n\n{which}:\n{shown}");
        if !is_whole && !is_saved {
            text += &format!("({} bytes in all; --save FILE writes them)\n", grouped(input.len()));
        }
        text += &format!("\nOn this input {reason}.");
        if !errors.trim().is_empty() {
            text += &format!("\nIts stderr:\n{}", self::shown(errors).0.trim_end());
        }
    }
    text
}

/// The start of a text, fit for a terminal, and whether that is all of it.
fn shown(text: &str) -> (String, bool) {
    let line = |line: &str| {
        let start: String = line.chars().take(SHOWN_WIDTH).collect();
        format!("{}{}\n", start.replace(char::is_control, " "), if start.len() < line.len() { "..." } else { "" })
    };
    let shown: String = text.lines().take(SHOWN_LINES).map(line).collect();
    let is_whole = shown == text;
    (shown, is_whole)
}

fn to_json<'a>(trial: &Trial, report: &'a TrialReport) -> Json<'a> {
    let phase = |&Phase { inputs, passed, .. }: &Phase| PhaseJson { inputs, passed };
    let failure = |Failure { input, reason, expected, output, errors: stderr, .. }: &'a _| FailureJson {
        input,
        reason,
        expected,
        output,
        stderr,
    };
    Json {
        name: trial.task.to_string(),
        verdict: verdict(report),
        size: report.size,
        scope: &report.scope,
        seed: trial.seed.to_string(),
        small: phase(&report.small),
        large: report.large.as_ref().map(phase),
        counterexample: report.failure().map(failure),
    }
}
