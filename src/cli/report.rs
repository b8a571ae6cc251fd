//! `ulam report`

use std::path::PathBuf;

use serde::Serialize;
use ulam_game::internal::{grouped, write_file};
use ulam_game::report::Page;

use super::args::EffortArg;
use super::outputs::Outputs;
use super::{Console, Status};

/// Write the results as one self-contained web page: a game, the strategy, the values and the atlas
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ulam report --out report.html
  ulam report --out quick.html --effort 1000    # sooner, with open cells in the atlas")]
pub struct Args {
    /// Write the page to this file
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    #[command(flatten)]
    effort: EffortArg,
}

#[derive(Serialize)]
struct Written<'a> {
    file: &'a str,
    bytes: usize,
    cells: usize,
    open_cells: usize,
}

pub fn run(Args { out, effort }: Args, console: &Console) -> anyhow::Result<Status> {
    let file = out.display().to_string();
    Outputs::new().file("--out", &out)?;
    let Page { html, cells, open_cells, .. } = Page::new(effort.effort, &console.progress("Searching"));
    write_file(&out, &html)?;
    let atlas = match open_cells {
        0 => format!("All {cells} cells of its atlas are exact."),
        _ => format!("Open cells in its atlas: {open_cells} of {cells}. A larger --effort may settle more."),
    };
    let json = Written { file: &file, bytes: html.len(), cells, open_cells };
    console.result(format!("Wrote {file}, {} bytes. {atlas}", grouped(html.len())), json)?;
    Ok(Status::Holds)
}
