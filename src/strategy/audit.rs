//! Checks each row's promise against the rows that its answers lead to.
//!
//! A walk meets only the positions that games from the start reach. This covers the rest: if every
//! answer leads to a smaller promise, then by induction every promise is kept.

use std::fmt;

use super::{Row, Table};
use crate::game::Answer;
use crate::text::counted;

/// A row whose question does not bring the end closer, as far as the table's own rows say.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BrokenPromise {
    /// The row at fault.
    pub row: Row,
    /// The smallest number of one-lie candidates for which it fails.
    pub one_lie: u32,
    /// The answer after which it fails.
    pub answer: Answer,
    /// The position after that answer, as (truthful, one-lie).
    pub outcome: (u32, u32),
    /// The row for that position, if it has one.
    pub next: Option<Row>,
}

impl Table {
    /// The rows that break their promise, in the order of positions.
    pub fn broken_promises(&self) -> impl Iterator<Item = BrokenPromise> + '_ {
        self.rows().iter().filter(|row| !self.keeps_promise(row)).filter_map(|row| self.first_breach(row))
    }

    /// As the one-lie count runs through the band, each outcome runs through an interval, so it is
    /// enough to look at the rows that overlap those two intervals.
    fn keeps_promise(&self, row: &Row) -> bool {
        let ends = std::iter::zip(row.outcomes(*row.one_lie.start()), row.outcomes(*row.one_lie.end()));
        row.questions > 0
            && ends.into_iter().all(|((truthful, least), (_, most))| {
                let rows = self.rows_for(truthful);
                let rows = &rows[rows.partition_point(|next| *next.one_lie.end() < least)..];
                rows.iter().take_while(|next| *next.one_lie.start() <= most).all(|next| next.questions < row.questions)
            })
    }

    fn first_breach(&self, row: &Row) -> Option<BrokenPromise> {
        row.one_lie.clone().find_map(|one_lie| {
            std::iter::zip(Answer::BOTH, row.outcomes(one_lie)).find_map(|(answer, outcome)| {
                let next = self.row(outcome.0, outcome.1);
                let breach = || BrokenPromise { row: row.clone(), one_lie, answer, outcome, next: next.cloned() };
                (next.map_or(0, |next| next.questions) >= row.questions).then(breach)
            })
        })
    }
}

impl fmt::Display for BrokenPromise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { row, one_lie, answer, outcome: (truthful_after, one_lie_after), next } = self;
        if let Some(line) = row.line {
            write!(f, "line {line}: ")?;
        }
        write!(f, "the position {},{one_lie} is promised {}, ", row.truthful, counted(row.questions, "question"))?;
        let Some(next) = next else {
            return write!(f, "but it has more than one candidate");
        };
        write!(f, "but {answer} leads to {truthful_after},{one_lie_after}, which takes {} more", next.questions)?;
        next.line.map_or(Ok(()), |line| write!(f, " (line {line})"))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::search::OneLieValues;

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn intervals_find_the_rows_that_trying_each_position_finds(
            edits in prop::collection::vec(any::<(prop::sample::Index, u8, u8, u8)>(), 1..4),
        ) {
            let mut rows = OneLieValues::search(24).unwrap().table().rows().to_vec();
            for (index, questions, truthful, one_lie) in edits {
                let row = index.get_mut(&mut rows);
                row.questions = u32::from(questions % 10);
                row.ask_truthful = u32::from(truthful) % (row.truthful + 1);
                row.ask_one_lie = u32::from(one_lie) % (row.one_lie.end() + 1);
            }
            let table = Table::new(24, rows);
            for row in table.rows() {
                prop_assert_eq!(table.keeps_promise(row), table.first_breach(row).is_none());
            }
        }
    }
}
