//! `--work` and `--part`: what they take, and what is said of the work folder.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use serde::Serialize;
use ulam_game::internal::{Incident, Part, Tally, counted};

use crate::cli::Console;

#[derive(clap::Args)]
#[command(next_help_heading = "Long runs")]
pub struct WorkArgs {
    /// Save each finished cell in this folder, and take those that are there after checking them
    #[arg(long, value_name = "DIR")]
    pub work: Option<PathBuf>,

    /// Only compute the I-th of K shares into the work folder; a run without --part gathers them
    #[arg(long, value_name = "I/K", value_parser = parse_part)]
    #[arg(requires = "work", conflicts_with_all = ["write", "check"])]
    pub part: Option<Part>,
}

#[derive(Serialize)]
struct PartJson {
    part: String,
    loaded: u64,
    computed: u64,
}

fn parse_part(text: &str) -> Result<Part, &'static str> {
    let part = |(number, of): (&str, &str)| Part::new(number.trim().parse().ok()?, of.trim().parse().ok()?);
    text.split_once('/').and_then(part).ok_or("write I/K with I from 1 to K, like 3/8")
}

pub fn report_incident(incident: Incident, console: &Console) {
    match incident {
        Incident::Rejected { file, reason, moved_to } => {
            let name = Path::new(moved_to.file_name().unwrap_or_default());
            console.note(format_args!("{} is rejected: {reason}. It is kept as {}", file.display(), name.display()));
        }
        Incident::Unsaved(error) => console.error(error),
    }
}

/// All that a run for one part prints.
pub fn report_part(part: Part, tally: Tally, console: &Console) -> anyhow::Result<()> {
    ensure!(tally.unsaved == 0, "part {part} is not finished, as the work folder cannot be written");
    let json = PartJson { part: part.to_string(), loaded: tally.loaded, computed: tally.computed };
    console.result(format_args!("Part {part} is finished: {}.", summary(tally)), json)
}

/// `is_unchecked` is whether some bound of the table rests on a search alone.
pub fn report_table(tally: Tally, is_unchecked: bool, console: &Console) -> anyhow::Result<()> {
    console.note(summary(tally));
    if is_unchecked && tally.loaded > 0 {
        console.note(
            "a loaded bound whose basis is the search (S) has no proof to check, so it rests on the run that saved it",
        );
    }
    ensure!(tally.unsaved == 0, "the work folder lacks {} of this run", counted(tally.unsaved, "job"));
    Ok(())
}

fn summary(Tally { loaded, computed, .. }: Tally) -> String {
    format!("{} loaded from the work folder, {computed} computed", counted(loaded, "job"))
}
