//! Pebbles: take stones from one heap, so that the heaps stay non-decreasing.
//!
//! Taking from a heap moves stones from the gap below it to the gap above it. So the gaps, read
//! from the last heap backwards, are the steps of Staircase Nim.

use super::{Answer, Case, MAX_CASES, MAX_ITEMS, MAX_NUMBER, Tokens, push_line};
use crate::nim::classic::{Ruling, Step, staircase};
use crate::text::{ParseError, counted};

#[derive(Clone, Debug)]
pub struct Heaps(pub(in crate::nim) Vec<u64>);

impl Heaps {
    /// A step takes `amount` stones from heap `at`.
    pub fn ruling(&self) -> Ruling {
        let heaps = &self.0;
        let gaps: Vec<u64> = heaps.windows(2).rev().map(|pair| pair[1] - pair[0]).chain([heaps[0]]).collect();
        staircase(&gaps).map_step(|step| Step { at: heaps.len() - 1 - step.at, ..step })
    }
}

impl Case for Heaps {
    fn read(tokens: &mut Tokens) -> Result<Vec<Self>, ParseError> {
        let cases = tokens.number("the number of cases", 1..=MAX_CASES)?;
        tokens.list(cases, |tokens, case| {
            let count = tokens.number(format_args!("the number of heaps in case {case}"), 1..=MAX_ITEMS)?;
            let mut previous = 0;
            let heaps = tokens.list(count, |tokens, index| {
                let heap = tokens.number(format_args!("heap {index} of case {case}"), 0..=MAX_NUMBER)?;
                if heap < previous {
                    return Err(tokens.error(format!("the heaps must not decrease, but {heap} follows {previous}")));
                }
                previous = heap;
                Ok(heap)
            });
            heaps.map(Self)
        })
    }

    fn write(cases: &[Self]) -> String {
        let mut text = format!("{}\n", cases.len());
        for Self(heaps) in cases {
            push_line(&mut text, [heaps.len()]);
            push_line(&mut text, heaps);
        }
        text
    }

    fn answers(cases: &[Self]) -> Vec<Answer> {
        let answer = |Ruling { winner, value, step }| Answer {
            output: winner.pick("TAK", "NIE").into(),
            reason: format!("the xor of every other gap, from the last heap back, is {}", value.unwrap_or(0)),
            winning_move: step.map(|step| format!("take {} from heap {}", counted(step.amount, "stone"), step.at + 1)),
        };
        cases.iter().map(Self::ruling).map(answer).collect()
    }
}
