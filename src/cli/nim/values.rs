//! `ulam nim values`

use std::io::Write;

use anyhow::{bail, ensure};
use serde::{Serialize, Serializer};
use ulam_game::internal::grouped;
use ulam_game::nim::{Reach, Rules, Values, ValuesError};

use super::{Console, RULES_HELP, Status, parse_u64};
use crate::cli::interrupt::report_even_if_interrupted;

/// List the Grundy values of single heaps
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ulam nim values kayles --up-to 100\n  ulam nim values 0.6 --up-to 10^6 --format bfile"
)]
pub struct Args {
    #[arg(help = RULES_HELP)]
    rules: Rules,

    /// The last heap; the first is 0
    #[arg(long, value_name = "N", value_parser = parse_u64)]
    up_to: u64,

    /// How to print them; bfile is a sequence for the OEIS
    #[arg(long, value_enum, default_value_t = Format::Csv, conflicts_with = "json")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Csv,
    Json,
    #[value(name = "bfile", aliases = ["b-file", "oeis"])]
    BFile,
}

#[derive(Serialize)]
struct Json<'a> {
    rules: String,
    complete: bool,
    values: Listing<'a>,
}

/// The values up to a heap, written as they are printed, since the text is many times their size.
struct Listing<'a>(u64, &'a dyn Fn(u64) -> u64);

impl Serialize for Listing<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..=self.0).map(|heap| self.1(heap).to_string()))
    }
}

pub fn run(args: Args, console: &Console) -> anyhow::Result<Status> {
    ensure!(args.up_to <= Values::MAX_HEAP, ValuesError::TooFar(args.up_to));
    let rules = match &args.rules {
        // In Nim a heap's value is its size.
        Rules::Nim => return print(&args, args.up_to, &|heap| heap, console),
        Rules::Heap(rules) => rules,
        other => bail!("{other} is not a sum of single heaps, so they have no values; `ulam nim solve` solves it"),
    };
    report_even_if_interrupted(
        console,
        |stop| Ok(Values::compute_until(rules, Reach::Heap(args.up_to), &console.progress("Computing values"), stop)?),
        |values| {
            let last = if values.period().is_some() { args.up_to } else { values.searched() };
            print(&args, last, &|heap| values.get(heap).expect("it was computed"), console)
        },
    )
}

fn print(args: &Args, last: u64, value: &dyn Fn(u64) -> u64, console: &Console) -> anyhow::Result<Status> {
    let rows = |out: &mut dyn Write, delimiter| {
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(out);
        // The flush meets a failure again, as the system's own error.
        _ = (0..=last).try_for_each(|heap| writer.serialize((heap, value(heap))));
        writer.flush()
    };
    console.stream(|out| match if console.json { Format::Json } else { args.format } {
        Format::Csv => writeln!(out, "heap,value").and_then(|()| rows(out, b',')),
        Format::BFile => rows(out, b' '),
        Format::Json => {
            serde_json::to_writer(
                &mut *out,
                &Json { rules: args.rules.to_string(), complete: last == args.up_to, values: Listing(last, value) },
            )?;
            writeln!(out)
        }
    })?;
    if last < args.up_to {
        console.error(format_args!("interrupted: the values reach heap {} of {}", grouped(last), grouped(args.up_to)));
        return Ok(Status::Undecided);
    }
    Ok(Status::Holds)
}
