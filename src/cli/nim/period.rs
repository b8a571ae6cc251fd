//! `ulam nim period`

use std::sync::atomic::Ordering::Relaxed;

use anyhow::bail;
use serde::Serialize;
use ulam_game::internal::grouped;
use ulam_game::nim::{HeapRules, Period, Reach, Rules, Values};

use super::{Console, Status, parse_u64};
use crate::cli::interrupt::report_even_if_interrupted;

/// The least period and preperiod of the Grundy values, if they can be proved
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ulam nim period kayles\n  ulam nim period 0.6 --up-to 10^5")]
pub struct Args {
    /// kayles, dawson, officers, an octal code such as 0.137, take:1,3,4 or stripes:3,5,8
    rules: Rules,

    /// Compute values to this heap at most [default: as far as 2^33 steps go, some 10 s]
    #[arg(long, value_name = "N", value_parser = parse_u64)]
    up_to: Option<u64>,
}

#[derive(Serialize)]
struct Json {
    preperiod: Option<u64>,
    period: Option<u64>,
    searched: u64,
}

pub fn run(args: Args, console: &Console) -> anyhow::Result<Status> {
    let name = &args.rules;
    let rules = match name {
        Rules::Heap(rules) => rules,
        Rules::Nim => bail!("nim has no period: the value of a heap is its size"),
        _ => bail!("{name} is not a sum of single heaps, so it has no period; `ulam nim solve` solves it"),
    };
    let unprompted = if rules.is_octal() { Reach::Affordable(u64::MAX) } else { Reach::Heap(0) };
    let reach = args.up_to.map_or(unprompted, Reach::Heap);
    report_even_if_interrupted(
        console,
        |stop| {
            Ok((Values::compute_until(rules, reach, &console.progress("Computing values"), stop)?, stop.load(Relaxed)))
        },
        |(values, is_interrupted)| print(name, rules, &values, is_interrupted, console),
    )
}

fn print(
    name: &Rules,
    rules: &HeapRules,
    values: &Values,
    is_interrupted: bool,
    console: &Console,
) -> anyhow::Result<Status> {
    let (proved, searched) = (values.period(), grouped(values.searched()));
    let text = match proved {
        Some(Period { preperiod, period, .. }) => format!(
            "{name} has period {period} and preperiod {preperiod}: G(n + {period}) = G(n) for every n >= {preperiod}.\n\
             The Guy-Smith theorem proves it from the values to heap {searched}."
        ),
        None if is_interrupted => format!("Interrupted: the values of {name} to heap {searched} prove no period."),
        None if rules.is_octal() => {
            format!(
                "Undecided: the values of {name} to heap {searched} prove no period. A larger --up-to looks further."
            )
        }
        None => format!(
            "Undecided: the Guy-Smith theorem does not cover {name}, so no values can prove a period. \
             They were computed to heap {searched}."
        ),
    };
    let (preperiod, period) = proved.map(|proved| (proved.preperiod, proved.period)).unzip();
    console.result(text, Json { preperiod, period, searched: values.searched() })?;
    Ok(if proved.is_some() { Status::Holds } else { Status::Undecided })
}
