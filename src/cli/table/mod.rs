//! `ulam table`

mod files;
mod sheet;
mod work;

use std::path::PathBuf;

use anyhow::ensure;
use ulam_game::certificate::{Certificate, Spelling};
use ulam_game::comparison::Basis;
use ulam_game::game::{Count, Game};
use ulam_game::internal::{Synthesizer, Values, Work, has_certificates, look_up, parse_count};

use super::args::{CountList, SearchArgs, all_games, parse_mebibytes};
use super::outputs::Outputs;
use super::stored::Folder;
use super::{Console, Status, memory};
use files::Layout;
use sheet::{Entry, Format, Sheet, View};
use work::WorkArgs;

/// Tabulate the largest n for each number of questions, or with -n the questions for each n
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ulam table --lies 1..8 --max-n 2^30
  ulam table -n 1..265,10^6 --lies 1..8 --format csv
  ulam table --ask comparison --lies 1..3 --max-n 1000
  ulam table --lies 1..12 --max-n 2^32 --write atlas
  ulam table --lies 1..16 --max-n 2^32 --work cells --part 3/8 --max-memory 4G")]
pub struct Args {
    /// Give the questions for so many numbers: a count, a range or a list, such as 1..265,10^6
    #[arg(short, value_name = "N", conflicts_with = "max_n")]
    n: Option<CountList>,

    /// How many answers may be lies: a count, a range or a list
    #[arg(long, value_name = "E", default_value = "1")]
    lies: CountList,

    /// Stop at the first number of questions that handles this many numbers
    #[arg(long, value_name = "N", default_value = "2^30", value_parser = parse_count)]
    max_n: Count,

    /// How to print the table; bfile is a sequence for the OEIS, up to the first open entry
    #[arg(long, value_enum, default_value = "text")]
    format: Format,

    /// Write the table as CSV, and its certificates if it has any, into this folder
    #[arg(long, visible_alias = "certificates", value_name = "DIR", conflicts_with = "check")]
    write: Option<PathBuf>,

    /// Fail unless this folder holds the files that --write would put there, or other proofs of the same claims,
    /// and no certificates that another table left
    #[arg(long, value_name = "DIR")]
    check: Option<PathBuf>,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    work: WorkArgs,

    /// Stop with status 3 rather than use more memory than this in all, in MiB or like 512M or 2G (Linux)
    #[arg(long, value_name = "SIZE", value_parser = parse_mebibytes, help_heading = "Long runs")]
    max_memory: Option<u64>,
}

pub fn run(args: Args, console: &Console) -> anyhow::Result<Status> {
    ensure!(!console.json || matches!(args.format, Format::Text | Format::Json), "choose either --json or --format");
    let format = if console.json { Format::Json } else { args.format };
    args.n.iter().for_each(|sizes| sizes.note_ambiguity(console));
    let games = games(&args, format)?;
    let (ask, view) = (args.search.ask()?, if args.n.is_some() { View::Questions } else { View::LargestN });
    let layout = Layout { view, ask };
    let mut outputs = Outputs::new();
    let folder = Folder::new(args.write, args.check, layout.names(&games), &mut outputs)?;
    let WorkArgs { work, part } = args.work;
    work.iter().try_for_each(|path| outputs.work_folder("--work", path))?;
    let on_incident = |incident| work::report_incident(incident, console);
    let work = work.as_ref().map(|path| Work::new(path, part, &on_incident));
    if work.is_some() || args.max_memory.is_some() {
        let kept = if work.is_some() { "The finished cells are saved" } else { "--work DIR saves the finished cells" };
        memory::all_or_nothing(
            args.max_memory,
            &format!("{kept}; fewer --threads or less --effort take less memory."),
        )?;
    }

    let keep = |certificate| folder.as_ref().map(|folder| folder.keep(&certificate, Spelling::Short));
    let (entries, certificates) =
        search(args.search.synthesizer(&console.progress("Searching")), view, &games, work.as_ref(), keep);
    let tally = work.map(|work| work.tally());
    if let Some((part, tally)) = part.zip(tally) {
        return work::report_part(part, tally, console).map(|()| Status::Holds);
    }
    let sheet = Sheet { view, ask, entries };
    console.print(sheet.render(format))?;
    if !has_certificates(ask) && format == Format::Csv {
        console.note("not every bound has a certificate; the other formats and --write say what stands behind each");
    }
    let certificates = certificates.into_iter().flatten().collect();
    let difference = folder.map_or(Ok(None), |folder| layout.update(&folder, &sheet, certificates, console))?;
    if let Some(difference) = &difference {
        console.error(format_args!("stale: {difference}"));
    }
    let is_unchecked = sheet.entries.iter().any(|entry| entry.basis.contains(&Basis::Search));
    tally.map_or(Ok(()), |tally| work::report_table(tally, is_unchecked, console))?;
    Ok(if difference.is_some() { Status::Refuted } else { Status::Holds })
}

/// In the view by n, every game to solve; in the other, the largest for each number of lies.
fn games(args: &Args, format: Format) -> anyhow::Result<Vec<Game>> {
    let lies = args.lies.expand("--lies")?;
    let sizes = args.n.as_ref().map_or(Ok(vec![args.max_n]), |list| list.expand("-n"))?;
    if format == Format::BFile {
        ensure!(lies.len() == 1, "a b-file holds one sequence, so it needs a single number of lies");
        ensure!(
            sizes.windows(2).all(|pair| pair[0] + 1 == pair[1]),
            "a b-file has no gaps, so it needs a single range for -n"
        );
    }
    all_games(&sizes, &lies, args.search.ask()?)
}

fn search<T: Send>(
    synthesizer: Synthesizer<'_>,
    view: View,
    games: &[Game],
    work: Option<&Work<'_>>,
    keep: impl Fn(Certificate) -> T + Sync,
) -> (Vec<Entry>, Vec<T>) {
    if view == View::LargestN {
        let (cells, certificates) = synthesizer.largest_games(games, work, keep);
        return (
            cells.iter().map(|cell| Entry::new(cell.lies, cell.questions.into(), cell.largest)).collect(),
            certificates,
        );
    }
    let Values { bands, certificates, .. } = synthesizer.values_in(games, work, keep);
    let entry = |&game: &Game| Some(Entry::new(game.lies(), game.numbers(), look_up(&bands, game)?));
    (games.iter().filter_map(entry).collect(), certificates)
}
