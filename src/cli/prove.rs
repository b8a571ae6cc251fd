//! `ulam prove`

use std::path::PathBuf;

use serde::Serialize;
use ulam_game::certificate::Spelling;
use ulam_game::game::Game;
use ulam_game::internal::{counted, grouped, parse_count};
use ulam_game::prove::{Proof, ProveError, prove};
use ulam_game::search::Search;
use ulam_game::verify::{Report, Verdict};

use super::outputs::Outputs;
use super::stored::{Artifact, Folder};
use super::{Console, Status};

const FILES: [&str; 3] = ["one-lie.values", "one-lie.table", "one-lie.cert"];

/// Prove the one-lie game for every n: search, extract the table, play every adversary
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ulam prove\n  ulam prove --check proofs")]
pub struct Args {
    /// Prove every n up to this, at most 32768
    #[arg(long, value_name = "N", default_value = "2048", value_parser = parse_count)]
    max_n: u128,

    /// Write the table, the values and their certificate into this folder
    #[arg(long, value_name = "DIR", conflicts_with = "check")]
    write: Option<PathBuf>,

    /// Fail unless this folder holds the files that --write would put there, or other proofs of the same claims
    #[arg(long, value_name = "DIR")]
    check: Option<PathBuf>,
}

#[derive(Serialize)]
struct Proved<'a> {
    verdict: String,
    games: u64,
    positions: u64,
    difference: Option<&'a String>,
    questions: Vec<u32>,
}

pub fn run(args: Args, console: &Console) -> anyhow::Result<Status> {
    let folder = Folder::new(args.write, args.check, FILES, &mut Outputs::new())?;
    let outcome = prove(args.max_n, &console.progress("Playing every adversary"));
    let proof = match outcome {
        Ok(proof) => proof,
        Err(ProveError::Size(refusal)) => return Err(refusal.into()),
        Err(contradiction) => {
            console.error(contradiction);
            return Ok(Status::Refuted);
        }
    };
    let proved = proof.report.verdict == Verdict::Optimal;
    let mut text = if proved { summary(&proof)? } else { format!("Not proved.\n{}", proof.report) };
    let stored =
        folder.filter(|_| proved).map_or(Ok(None), |folder| folder.update(&artifacts(&proof, &folder), &[], console));
    let difference = stored.as_ref().ok().and_then(Option::as_ref);
    if let Some(difference) = difference {
        text += &format!("\n\nStale: {difference}\n`ulam prove --write` regenerates the files.");
    }
    let (Report { verdict, games, positions, .. }, questions) = (proof.report, proof.values.by_numbers().collect());
    console.result(text, Proved { verdict: verdict.to_string(), games, positions, difference, questions })?;
    // A folder that cannot be written must not cost the result.
    Ok(if stored?.is_none() && proved { Status::Holds } else { Status::Refuted })
}

fn artifacts(proof: &Proof, folder: &Folder) -> [Artifact; 3] {
    let header = format!("ulam-values 1\nask any\nlies 1\nmax-n {}\n\n# n questions\n", proof.values.max_n());
    let rows = (1..).zip(proof.values.by_numbers()).map(|(numbers, questions)| format!("{numbers} {questions}\n"));
    let kept = proof.certificates.iter().map(|certificate| folder.keep(certificate, Spelling::Full));
    let [values, table, certificates] = FILES;
    [
        Artifact::new(values, [header].into_iter().chain(rows).collect()),
        Artifact::new(table, proof.table.to_string()),
        Artifact::of_certificates(certificates, kept.collect()),
    ]
}

fn summary(proof: &Proof) -> anyhow::Result<String> {
    let max_n = proof.values.max_n();
    let steps = proof.steps();
    let value = steps.last().map_or(0, |step| step.1);
    let mut lines =
        vec![format!("Proved: {} with 1 lie: exactly {}.", counted(max_n, "number"), counted(value, "question"))];
    if value > 0 {
        lines.push(format!("\nWhy {} cannot do:", value - 1));
        let solution = Search::new().solve(&Game::new(max_n.into(), 1)?.start());
        lines.extend(solution.why_not_fewer(8).iter().map(|line| format!("  {line}")));
    }
    lines.push("\nThe value steps up at these n:".into());
    for chunk in steps.chunks(14) {
        let cell =
            |step: &(u32, u32), figure: u32| format!("{figure:>width$}", width = step.0.to_string().len().max(2) + 2);
        lines.push(format!("  n        {}", chunk.iter().map(|step| cell(step, step.0)).collect::<String>()));
        lines.push(format!("  questions{}", chunk.iter().map(|step| cell(step, step.1)).collect::<String>()));
    }
    let (searched, rows) = (grouped(proof.values.positions()), grouped(proof.table.rows().len()));
    let (games, positions) = (grouped(proof.report.games), grouped(proof.report.positions));
    lines.push(format!("\nSearched {searched} positions; their table has {rows} rows."));
    lines.push(format!("Walked {games} games and {positions} positions: every adversary, for every n up to {max_n}."));
    lines.push("In each game the solver named the only number left, and its worst case is the minimax value.".into());
    Ok(lines.join("\n"))
}
