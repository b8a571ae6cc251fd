//! Reads the line that states a claim.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Claim, MAX_QUESTIONS};
use crate::game::{Count, MAX_LIES, Position};
use crate::text::{Line, ParseError, parse_plain};

const QUESTIONS: &str = "a number of questions";
const FORMULA: &str = "`3e+` and a constant from 1 to 250";

/// `version` is the file's.
pub(super) fn read_claim(mut line: Line<'_>, version: u32) -> Result<Claim, ParseError> {
    const KIND: &str = "`numbers`, `position`, `largest` or `one-or-two`";
    line.keyword("claim")?;
    let claim = match line.word(KIND)? {
        "numbers" => match sizes_and_lies(&mut line)? {
            (numbers, Lies::Exactly(lies)) => Claim::Numbers { numbers, lies, questions: range(&mut line, QUESTIONS)? },
            (numbers, Lies::From(from_lies)) => {
                let (Extra(least), Extra(most)) = range(&mut line, FORMULA)?.into_inner();
                Claim::NumbersWithEveryLie { numbers, from_lies, extra: least..=most }
            }
        },
        "largest" => match sizes_and_lies(&mut line)? {
            (largest, Lies::Exactly(lies)) => Claim::Largest { largest, lies, questions: line.parse(QUESTIONS)? },
            (largest, Lies::From(from_lies)) => {
                Claim::LargestWithEveryLie { largest, from_lies, extra: line.parse::<Extra>(FORMULA)?.0 }
            }
        },
        "position" => {
            let counts = line.word("a position")?.split(',').take(MAX_LIES as usize + 2);
            let counts: Vec<Count> = counts.map(|count| line.parse_word(count, "a count")).collect::<Result<_, _>>()?;
            let position = Position::new(counts).map_err(|error| line.error(error.to_string()))?;
            line.keyword("questions")?;
            Claim::Position { position, questions: range(&mut line, QUESTIONS)? }
        }
        "one-or-two" => Claim::OneOrTwo,
        other => return Err(line.unexpected(KIND, other)),
    };
    line.finish()?;
    match claim.version() {
        needed if needed > version => Err(line.error(format!("this claim needs version {needed} of the format"))),
        _ => Ok(claim),
    }
}

/// `E` or `E..`
enum Lies {
    Exactly(u32),
    From(u32),
}

/// The `C` of `3e+C`.
#[derive(PartialEq, PartialOrd)]
struct Extra(u32);

impl FromStr for Extra {
    type Err = ();

    fn from_str(word: &str) -> Result<Self, ()> {
        let extra = word.strip_prefix("3e+").and_then(parse_plain);
        extra.filter(|extra| (1..=MAX_QUESTIONS).contains(extra)).map(Self).ok_or(())
    }
}

/// Reads `A..B lies E questions`.
fn sizes_and_lies(line: &mut Line<'_>) -> Result<(RangeInclusive<Count>, Lies), ParseError> {
    let sizes = range(line, "a number of numbers")?;
    line.keyword("lies")?;
    let word = line.word("a number of lies")?;
    let lies = match word.strip_suffix("..") {
        Some(first) => Lies::From(line.parse_word(first, "a number of lies")?),
        None => Lies::Exactly(line.parse_word(word, "a number of lies")?),
    };
    line.keyword("questions")?;
    match (*sizes.start(), lies) {
        (0, _) => Err(line.error("a game needs at least one number")),
        (..3, Lies::From(_)) => Err(line.error("a claim for every number of lies needs at least three numbers")),
        (_, Lies::Exactly(lies) | Lies::From(lies)) if lies > MAX_LIES => {
            Err(line.error(format!("a claim names at most {MAX_LIES} lies")))
        }
        (_, lies) => Ok((sizes, lies)),
    }
}

fn range<T: FromStr + PartialOrd>(line: &mut Line<'_>, what: &str) -> Result<RangeInclusive<T>, ParseError> {
    let word = line.word(what)?;
    let (first, last) = word.split_once("..").unwrap_or((word, word));
    let range = line.parse_word(first, what)?..=line.parse_word(last, what)?;
    if range.is_empty() { Err(line.error(format!("the range {word} is empty"))) } else { Ok(range) }
}
