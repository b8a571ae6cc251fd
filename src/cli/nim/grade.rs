//! What is printed about one solution: as text, as JSON, and as a row of CSV.

use std::fmt;
use std::path::Path;

use serde::Serialize;
use ulam_game::internal::{Failure, Phase, Trial, TrialReport, grouped};
use ulam_game::process::ProcessError;

use crate::cli::console::{csv_text, inert_cell};

pub const CSV_HEADER: &str = "file,verdict,small_passed,small_inputs,large_passed,large_inputs,reason,saved";

/// How much of a failing input, or of stderr, is shown.
const SHOWN_LINES: usize = 24;
const SHOWN_WIDTH: usize = 160;

pub struct Grade<'a> {
    pub trial: &'a Trial,
    /// The main file, or the command.
    pub name: String,
    /// But for a compile error, an error is no verdict: the file cannot be read, say, or its compiler is missing.
    pub report: Result<TrialReport, ProcessError>,
    /// Where the failing input was written.
    pub saved: Option<&'a Path>,
}

/// One of several solutions.
#[derive(Serialize)]
pub struct Row<'a> {
    file: &'a str,
    #[serde(flatten)]
    result: Json<'a>,
    saved: Option<String>,
}

#[derive(Serialize)]
pub struct Json<'a> {
    name: String,
    verdict: String,
    #[serde(flatten)]
    details: Details<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Details<'a> {
    Tried {
        size: u64,
        scope: &'a str,
        seed: String,
        small: PhaseJson,
        large: Option<PhaseJson>,
        counterexample: Option<FailureJson<'a>>,
    },
    NotTried {
        reason: String,
    },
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

impl Grade<'_> {
    pub fn failure(&self) -> Option<&Failure> {
        self.report.as_ref().ok()?.failure()
    }

    pub fn has_passed(&self) -> bool {
        self.report.is_ok() && self.failure().is_none()
    }

    /// Why there is no verdict.
    pub fn error(&self) -> Option<&ProcessError> {
        self.report.as_ref().err().filter(|error| !matches!(error, ProcessError::Compile(_)))
    }

    fn verdict(&self) -> String {
        match &self.report {
            Ok(report) => report.failure().map_or("passed".into(), |failure| failure.fault.to_string()),
            Err(ProcessError::Compile(_)) => "compile-error".into(),
            Err(_) => "error".into(),
        }
    }

    pub fn json(&self) -> Json<'_> {
        let phase = |&Phase { inputs, passed, .. }: &Phase| PhaseJson { inputs, passed };
        let details = match &self.report {
            Ok(report) => Details::Tried {
                size: report.size,
                scope: &report.scope,
                seed: self.trial.seed.to_string(),
                small: phase(&report.small),
                large: report.large.as_ref().map(phase),
                counterexample: report.failure().map(|Failure { input, reason, expected, output, errors, .. }| {
                    FailureJson { input, reason, expected, output, stderr: errors }
                }),
            },
            Err(error) => Details::NotTried { reason: error.to_string() },
        };
        Json { name: self.trial.task.to_string(), verdict: self.verdict(), details }
    }

    pub fn row(&self) -> Row<'_> {
        Row { file: &self.name, result: self.json(), saved: self.saved.map(|path| path.display().to_string()) }
    }

    pub fn csv(&self) -> String {
        let report = self.report.as_ref().ok();
        let phases = [report.map(|report| &report.small), report.and_then(|report| report.large.as_ref())];
        let counts = phases.map(|phase| phase.map(|phase| [phase.passed, phase.inputs].map(|count| count.to_string())));
        let reason = self.failure().map(|failure| failure.reason.clone());
        let reason = reason.or(self.report.as_ref().err().map(ProcessError::to_string));
        let [small, large] = counts.map(Option::unwrap_or_default);
        let last = [reason, self.row().saved].map(Option::unwrap_or_default);
        csv_text([[[self.name.clone(), self.verdict()], small, large, last]
            .concat()
            .iter()
            .map(|cell| inert_cell(cell))])
    }
}

impl fmt::Display for Grade<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let report = match &self.report {
            Ok(report) => report,
            Err(error) => return write!(f, "{}: {error}", self.verdict()),
        };
        let result = |phase: &Phase| match phase.failure {
            None => format!("all {} right", grouped(phase.inputs)),
            Some(_) => format!("fails on number {} of {}", grouped(phase.passed + 1), grouped(phase.inputs)),
        };
        writeln!(f, "{}: {}", self.trial.task, self.verdict())?;
        writeln!(f, "Small inputs, {}: {}", report.scope, result(&report.small))?;
        let large = report.large.as_ref().map_or("not tried".into(), result);
        write!(f, "Large inputs, a sample up to the limits with seed {}: {large}", self.trial.seed)?;
        let Some(Failure { reason, input, errors, .. }) = report.failure() else { return Ok(()) };
        let which =
            if report.large.is_none() { "The smallest input that fails" } else { "That input, after shrinking" };
        let start = shown(input);
        write!(f, "\n\n{which}:\n{start}")?;
        match self.saved {
            Some(path) => writeln!(f, "(saved as {})", path.display())?,
            None if start == *input => {}
            None => writeln!(f, "({} bytes in all; --save or --save-each writes them)", grouped(input.len()))?,
        }
        write!(f, "\nOn this input {reason}.")?;
        if !errors.trim().is_empty() {
            write!(f, "\nIts stderr:\n{}", shown(errors).trim_end())?;
        }
        Ok(())
    }
}

/// The start of a text, fit for a terminal.
fn shown(text: &str) -> String {
    let line = |line: &str| {
        let start: String = line.chars().take(SHOWN_WIDTH).collect();
        format!("{}{}\n", start.replace(char::is_control, " "), if start.len() < line.len() { "..." } else { "" })
    };
    text.lines().take(SHOWN_LINES).map(line).collect()
}
