//! Industrial Nim: Nim on groups of heaps x, x + 1, ..., x + m - 1.

use super::{Answer, Case, MAX_ITEMS, MAX_NUMBER, Tokens, push_line};
use crate::nim::classic::{Ruling, Step};
use crate::text::{ParseError, counted};

/// Each group as `[x, m]`.
#[derive(Clone, Debug)]
pub struct Groups(pub(in crate::nim) Vec<[u64; 2]>);

/// The xor of all numbers below `end`. Each aligned four of them cancels out.
fn xor_below(end: u64) -> u64 {
    (end - end % 4..end).fold(0, |xor, number| xor ^ number)
}

impl Groups {
    pub fn value(&self) -> u64 {
        self.0.iter().fold(0, |xor, &[first, count]| xor ^ xor_below(first) ^ xor_below(first + count))
    }

    /// The ruling, and the group of its move. A step takes `amount` stones from heap `at` of that group.
    pub fn ruling(&self) -> (Ruling, usize) {
        let value = self.value();
        let winning = self.0.iter().enumerate().find_map(|(group, &[first, count])| {
            // The group's first heap that has the value's top bit.
            let bit = 1 << value.checked_ilog2()?;
            let heap = if first & bit != 0 { first } else { (first | bit) & !(bit - 1) };
            (heap < first + count).then(|| (Step { at: (heap - first) as usize, amount: heap - (heap ^ value) }, group))
        });
        let (step, group) = winning.unzip();
        (Ruling::normal(value, step), group.unwrap_or(0))
    }
}

impl Case for Groups {
    fn read(tokens: &mut Tokens) -> Result<Vec<Self>, ParseError> {
        let count = tokens.number("the number of groups", 1..=MAX_ITEMS)?;
        let groups = tokens.list(count, |tokens, group| {
            let first = tokens.number(format_args!("the first heap of group {group}"), 1..=MAX_NUMBER)?;
            Ok([first, tokens.number(format_args!("the number of heaps in group {group}"), 1..=MAX_NUMBER)?])
        })?;
        Ok(vec![Self(groups)])
    }

    fn write(cases: &[Self]) -> String {
        let mut text = format!("{}\n", cases[0].0.len());
        cases[0].0.iter().for_each(|group| push_line(&mut text, group));
        text
    }

    fn answers(cases: &[Self]) -> Vec<Answer> {
        let (Ruling { winner, value, step }, group) = cases[0].ruling();
        let winning_move = step.map(|Step { at, amount }| {
            let heap = cases[0].0[group][0] + at as u64;
            format!("take {} from the heap of {heap} in group {}", counted(amount, "stone"), group + 1)
        });
        let reason = format!("the xor of all heaps is {}", value.unwrap_or(0));
        vec![Answer { output: winner.pick("tolik", "bolik").into(), reason, winning_move }]
    }
}
