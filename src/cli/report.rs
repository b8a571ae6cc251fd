//! `ulam report`

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::Serialize;
use ulam_game::internal::{grouped, write_file};
use ulam_game::report::Page;

use super::args::EffortArg;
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
    check_writable(&out).with_context(|| format!("--out: cannot write {file}"))?;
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

/// Refuses a path that cannot work before the long job starts, and leaves nothing behind.
fn check_writable(path: &Path) -> io::Result<()> {
    // `file_name` overlooks a final `/` or `/.`.
    let text = path.as_os_str().as_encoded_bytes();
    if path.is_dir() || !path.file_name().is_some_and(|name| text.ends_with(name.as_encoded_bytes())) {
        return Err(io::Error::other("that names a folder, not a file"));
    }
    let target = match path.metadata() {
        // A device or a pipe is written in place.
        Ok(metadata) if !metadata.is_file() => return Ok(()),
        Ok(_) => path.canonicalize()?,
        Err(error) if error.kind() == ErrorKind::NotFound => std::path::absolute(path)?,
        Err(error) => return Err(error),
    };
    let folder = target.ancestors().skip(1).find(|folder| folder.exists()).ok_or(ErrorKind::NotFound)?;
    tempfile::tempfile_in(folder).map(drop)
}
