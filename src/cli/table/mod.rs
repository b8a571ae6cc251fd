//! `ulam table`

mod sheet;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::ensure;
use ulam_game::certificate::{Certificate, Spelling};
use ulam_game::comparison::{Basis, Comparisons, Figure};
use ulam_game::game::{Ask, Count, Game};
use ulam_game::internal::{Artifact, parse_count};
use ulam_game::search::{Cell, Estimate, Search};

use super::args::{CountList, SearchArgs, all_games};
use super::stored::Folder;
use super::{Console, Status};
use sheet::{Entry, Format, Sheet, View};

/// Tabulate the largest n for each number of questions, or with -n the questions for each n
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ulam table --lies 1..8 --max-n 2^30
  ulam table -n 1..265,10^6 --lies 1..8 --format csv
  ulam table --ask comparison --lies 1..3 --max-n 1000
  ulam table --lies 1..12 --max-n 2^32 --write atlas")]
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

    /// Fail unless this folder holds the files that --write would put there, or other proofs of the same claims
    #[arg(long, value_name = "DIR")]
    check: Option<PathBuf>,

    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: Args, console: &Console) -> anyhow::Result<Status> {
    ensure!(!console.json || matches!(args.format, Format::Text | Format::Json), "choose either --json or --format");
    let format = if console.json { Format::Json } else { args.format };
    let folder = Folder::new(args.write.clone(), args.check.clone())?;
    args.n.iter().for_each(|sizes| sizes.note_ambiguity(console));
    let games = games(&args, format)?;
    let (ask, view) = (args.search.ask()?, if args.n.is_some() { View::Questions } else { View::LargestN });
    let on_progress = console.progress("Searching");
    let (entries, certificates) = match ask {
        Ask::Any => search(args.search.effort.search().on_progress(&on_progress), view, &games),
        _ => (search_comparisons(args.search.comparisons(&on_progress), view, &games), Vec::new()),
    };
    drop(on_progress);
    let sheet = Sheet { view, ask, entries };
    console.print(sheet.render(format))?;
    if ask != Ask::Any && format == Format::Csv {
        console.note("not every bound has a certificate; the other formats and --write say what stands behind each");
    }
    let difference = folder.map_or(Ok(None), |folder| folder.update(&artifacts(&sheet, &certificates), console))?;
    if let Some(difference) = &difference {
        console.error(format_args!("stale: {difference}"));
    }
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

/// The table, and its certificates with their numbers of lies.
fn search(search: Search<'_>, view: View, games: &[Game]) -> (Vec<Entry>, Vec<(u32, Certificate)>) {
    let basis = [Basis::Certificate; 2];
    if view == View::LargestN {
        let cells = search.largest_games(games).into_iter();
        let entry = |cell: &Cell| Entry { lies: cell.lies, row: cell.questions.into(), figure: cell.largest, basis };
        return cells.map(|cell| (entry(&cell), (cell.lies, cell.certificate))).unzip();
    }
    let bands = search.values(games);
    let entries = by_size(games, bands.iter().map(|band| (band.lies, &band.numbers, band.questions, basis)));
    (entries, bands.into_iter().filter_map(|band| Some((band.lies, band.certificate?))).collect())
}

fn search_comparisons(search: Comparisons<'_>, view: View, games: &[Game]) -> Vec<Entry> {
    fn basis<T>(figure: &Figure<T>) -> [Basis; 2] {
        [figure.lower_basis, figure.upper_basis]
    }
    if view == View::LargestN {
        let cells = search.largest_games(games).into_iter();
        return cells
            .map(|cell| Entry {
                lies: cell.lies,
                row: cell.questions.into(),
                figure: cell.largest.estimate,
                basis: basis(&cell.largest),
            })
            .collect();
    }
    let bands = search.values(games);
    by_size(games, bands.iter().map(|band| (band.lies, &band.numbers, band.questions.estimate, basis(&band.questions))))
}

/// An entry for each game, from bands that come in the same order.
fn by_size<'b>(
    games: &[Game],
    bands: impl Iterator<Item = (u32, &'b RangeInclusive<Count>, Estimate<u32>, [Basis; 2])>,
) -> Vec<Entry> {
    let (mut games, mut entries) = (games.iter().peekable(), Vec::new());
    for (lies, numbers, questions, basis) in bands {
        while let Some(game) = games.next_if(|game| game.lies() == lies && numbers.contains(&game.numbers())) {
            entries.push(Entry { lies, row: game.numbers(), figure: questions.map(Count::from), basis });
        }
    }
    entries
}

fn artifacts(sheet: &Sheet, certificates: &[(u32, Certificate)]) -> Vec<Artifact> {
    let (table, prefix) = match sheet.view {
        View::LargestN => ("atlas.csv", "lies"),
        View::Questions => ("values.csv", "values"),
    };
    if sheet.ask != Ask::Any {
        // A file for each number of lies, since each column reaches to another size.
        let file = |entries: &[Entry]| {
            let text = Sheet { entries: entries.into(), ..*sheet }.csv_with_basis();
            Artifact::new(format!("{prefix}-{:02}.csv", entries[0].lies), text)
        };
        return sheet.entries.chunk_by(|one, other| one.lies == other.lies).map(file).collect();
    }
    let file = |group: &[(u32, Certificate)]| {
        let certificates: Vec<_> = group.iter().map(|(_, certificate)| certificate.clone()).collect();
        Artifact::of_certificates(format!("{prefix}-{:02}.cert", group[0].0), &certificates, Spelling::Short)
    };
    let files = certificates.chunk_by(|one, other| one.0 == other.0).map(file);
    [Artifact::new(table, sheet.render(Format::Csv) + "\n")].into_iter().chain(files).collect()
}
