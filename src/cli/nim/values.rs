//! `ulam nim values`

use std::io::Write;

use anyhow::{bail, ensure};
use serde::{Serialize, Serializer};
use ulam_game::nim::{Reach, Rules, Values, ValuesError};

use super::{Console, RULES_HELP, Status, parse_u64};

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
    let values = match &args.rules {
        Rules::Nim => None,
        Rules::Heap(rules) => {
            Some(Values::compute(rules, Reach::Heap(args.up_to), &console.progress("Computing values"))?)
        }
        other => bail!("{other} is not a sum of single heaps, so they have no values; `ulam nim solve` solves it"),
    };
    // In Nim a heap's value is its size.
    let value = |heap| values.as_ref().map_or(heap, |values| values.get(heap).expect("it was computed"));
    let rows = |out: &mut dyn Write, delimiter| {
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(out);
        // The flush meets a failure again, as the system's own error.
        _ = (0..=args.up_to).try_for_each(|heap| writer.serialize((heap, value(heap))));
        writer.flush()
    };
    console.stream(|out| match if console.json { Format::Json } else { args.format } {
        Format::Csv => writeln!(out, "heap,value").and_then(|()| rows(out, b',')),
        Format::BFile => rows(out, b' '),
        Format::Json => {
            serde_json::to_writer(
                &mut *out,
                &Json { rules: args.rules.to_string(), values: Listing(args.up_to, &value) },
            )?;
            writeln!(out)
        }
    })?;
    Ok(Status::Holds)
}
