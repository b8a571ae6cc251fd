//! Matrix Game: lower the leftmost non-zero entry of a row. The rows are independent games.

use super::{Answer, Case, MAX_CASES, MAX_ITEMS, MAX_NUMBER, Tokens, push_line};
use crate::nim::classic::{Ruling, Step, nim};
use crate::text::ParseError;

#[derive(Clone, Debug)]
pub struct Matrix {
    pub columns: usize,
    /// Row after row.
    pub entries: Vec<u64>,
}

/// As the first entry goes 0, 1, 2, ..., the row's value starts at that of the rest of the row and
/// then runs through all other numbers in order.
pub fn row_value(row: &[u64]) -> u64 {
    row.iter().rfold(0, |rest, &entry| if entry == 0 { rest } else { entry - u64::from(entry <= rest) })
}

impl Matrix {
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u64]> {
        self.entries.chunks(self.columns)
    }

    /// A step lowers entry `at` by `amount`.
    pub fn ruling(&self) -> Ruling {
        let values: Vec<u64> = self.rows().map(row_value).collect();
        nim(&values).map_step(|Step { at: row, amount }| {
            let (start, end) = (row * self.columns, (row + 1) * self.columns);
            let at = start + self.entries[start..end].iter().take_while(|&&entry| entry == 0).count();
            let (target, rest) = (values[row] - amount, row_value(&self.entries[at + 1..end]));
            let entry = if target == rest { 0 } else { target + u64::from(target < rest) };
            Step { at, amount: self.entries[at] - entry }
        })
    }

    fn answer(&self) -> Answer {
        let Ruling { winner, value, step } = self.ruling();
        let winning_move = step.map(|Step { at, amount }| {
            let (row, column, entry) = (at / self.columns + 1, at % self.columns + 1, self.entries[at]);
            format!("lower the {entry} in row {row}, column {column} to {}", entry - amount)
        });
        let reason = format!("the xor of the rows' Grundy values is {}", value.unwrap_or(0));
        Answer { output: winner.pick("FIRST", "SECOND").into(), reason, winning_move }
    }
}

impl Case for Matrix {
    fn read(tokens: &mut Tokens) -> Result<Vec<Self>, ParseError> {
        let cases = tokens.number("the number of cases", 1..=MAX_CASES)?;
        tokens.list(cases, |tokens, case| {
            let rows = tokens.number(format_args!("the number of rows in case {case}"), 1..=MAX_ITEMS)?;
            let columns = tokens.number(format_args!("the number of columns in case {case}"), 1..=MAX_ITEMS)?;
            let entries = tokens.list(rows * columns, |tokens, index| {
                let row = index.div_ceil(columns);
                tokens.number(format_args!("an entry of row {row} in case {case}"), 0..=MAX_NUMBER)
            })?;
            Ok(Self { columns: columns as usize, entries })
        })
    }

    fn write(cases: &[Self]) -> String {
        let mut text = cases.len().to_string();
        for case in cases {
            text.push('\n');
            push_line(&mut text, [case.rows().len(), case.columns]);
            case.rows().for_each(|row| push_line(&mut text, row));
        }
        text
    }

    fn answers(cases: &[Self]) -> Vec<Answer> {
        cases.iter().map(Self::answer).collect()
    }
}
