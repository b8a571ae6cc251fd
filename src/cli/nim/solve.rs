//! `ulam nim solve`

use anyhow::{bail, ensure};
use serde::Serialize;
use ulam_game::internal::{counted, is_digit_group, parse_count, parse_counts};
use ulam_game::nim::{Move, Rules, Solution, SolveError, Winner};

use super::{Console, RULES_HELP, Status, parse_u64};
use crate::cli::console::strings;

/// Who wins a position, its Grundy value, and a winning move
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ulam nim solve nim 3 4 5\n  ulam nim solve kayles 10^18 7")]
pub struct Args {
    #[arg(help = RULES_HELP)]
    rules: Rules,

    /// The sizes of the heaps; on a staircase, from the step next to the floor
    #[arg(value_name = "HEAP", required = true, value_parser = parse_heap, allow_negative_numbers = true)]
    heaps: Vec<Heap>,

    /// Compute Grundy values to this heap at most [default: as far as 2^33 steps go, some 10 s]
    #[arg(long, value_name = "N", value_parser = parse_u64)]
    up_to: Option<u64>,
}

#[derive(Clone)]
struct Heap {
    size: u64,
    typed: String,
}

fn parse_heap(text: &str) -> anyhow::Result<Heap> {
    let is_list = parse_count(text).is_err() && parse_counts(text).is_ok();
    ensure!(!is_list, "put spaces between the heaps, not commas");
    Ok(Heap { size: parse_u64(text)?, typed: text.trim().into() })
}

/// The sizes, unless the heaps look like the pieces of one number.
fn sizes(heaps: &[Heap], console: &Console) -> anyhow::Result<Vec<u64>> {
    if let Some(Heap { typed, .. }) = heaps.iter().skip(1).find(|heap| is_digit_group(&heap.typed)) {
        bail!("{typed} looks like a part of a number, but spaces separate heaps; write large heaps like 1_000_000");
    }
    for Heap { size, typed } in heaps.iter().filter(|heap| parse_counts(&heap.typed).is_ok_and(|list| list.len() > 1)) {
        console.note(format_args!("{typed} is read as one heap of {size}; spaces separate heaps"));
    }
    Ok(heaps.iter().map(|heap| heap.size).collect())
}

#[derive(Default, Serialize)]
struct Json {
    winner: Option<String>,
    value: Option<String>,
    r#move: Option<MoveJson>,
    /// Only if it is undecided.
    #[serde(skip_serializing_if = "Option::is_none")]
    searched: Option<u64>,
}

#[derive(Serialize)]
struct MoveJson {
    index: usize,
    take: String,
    after: Vec<String>,
    text: String,
}

pub fn run(args: Args, console: &Console) -> anyhow::Result<Status> {
    let heaps = sizes(&args.heaps, console)?;
    let solved = args.rules.solve(&heaps, args.up_to, &console.progress("Computing values"));
    let Solution { winner, value, winning_move, .. } = match solved {
        Err(error @ SolveError::Undecided { searched, .. }) => {
            let json = Json { searched: Some(searched), ..Json::default() };
            console.result(format_args!("Undecided: {error}. --up-to sets how far they go."), json)?;
            return Ok(Status::Undecided);
        }
        solved => solved?,
    };
    let mut text = format!("The {winner} player wins.");
    if let Some(value) = value {
        text += &format!("\nGrundy value: {value}");
    }
    let mut r#move = None;
    if let Some(winning) = &winning_move {
        let (words, after) = (describe(winning, &args.rules, &heaps), strings(&winning.after));
        text += &format!("\nWinning move: {words}, leaving {}", after.join(" "));
        r#move = Some(MoveJson { index: winning.index, take: winning.take.to_string(), after, text: words });
    } else if winner == Winner::First {
        text += "\nThere is no move to make, which in misère play is a win.";
    }
    let value = value.map(|value| value.to_string());
    console.result(text, Json { winner: Some(winner.to_string()), value, r#move, searched: None })?;
    Ok(Status::Holds)
}

/// The move in words.
fn describe(made: &Move, rules: &Rules, before: &[u64]) -> String {
    let (stones, place) = (counted(made.take, "stone"), made.index + 1);
    match (rules, &made.after[made.index..]) {
        (Rules::Staircase, _) if place == 1 => format!("move {stones} from step 1 to the floor"),
        (Rules::Staircase, _) => format!("move {stones} from step {place} to step {}", place - 1),
        (_, [small, large, ..]) if made.after.len() > before.len() => match made.take {
            0 => format!("split heap {place} into {small} and {large}"),
            _ => format!("take {stones} from heap {place} and split the rest into {small} and {large}"),
        },
        _ => format!("take {stones} from heap {place}"),
    }
}
