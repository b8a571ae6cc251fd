//! Berlekamp's perfect positions, in which every translate's volume is exactly its number of leaves.
//!
//! They are won, and each answer to the right question is perfect again, so a search that can round
//! a position up to one of them has nothing left to do. With 9 questions and 3 lies, by lies charged:
//!
//! ```text
//! 1,4,14,58   yes 1,1,10,36   no 0,4,8,36
//! ```
//!
//! The checker does not take our word for them: it has a table of its own.

use std::sync::OnceLock;

use crate::certificate::MAX_DEPTH;
use crate::game::Count;

/// More than any position has candidates.
const PLENTY: Count = 1 << 100;

/// The perfect position whose heaviest candidate has so many lies left, at least a third of the questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Perfect {
    questions: u32,
    pub heaviest: usize,
}

impl Perfect {
    /// The lightest that has a candidate with so many lies left.
    pub fn reaching(class: usize, questions: u32) -> Self {
        Self { questions, heaviest: class.max(questions as usize / 3) }
    }

    /// The cumulative count at entry `k`, or [`PLENTY`] if that is less.
    pub fn count(self, k: usize) -> Count {
        self.heaviest.checked_sub(k).map_or(0, |column| 1 + table(column)[self.row()])
    }

    /// Where yes and no lead.
    pub fn answers(self) -> [Self; 2] {
        [self.heaviest, self.heaviest - 1].map(|heaviest| Self::reaching(heaviest, self.questions - 1))
    }

    /// The same with a lie taken from everyone.
    pub fn translated(self) -> Option<Self> {
        Some(Self { questions: self.questions.checked_sub(3)?, heaviest: self.heaviest.checked_sub(1)? })
    }

    fn row(self) -> usize {
        3 * self.heaviest + 2 - self.questions as usize
    }
}

/// A column of Berlekamp's table, which `docs/certificates.md` defines.
fn table(column: usize) -> &'static [Count] {
    const ROWS: usize = 3 * MAX_DEPTH + 3;
    static COLUMNS: [OnceLock<Vec<Count>>; MAX_DEPTH + 1] = [const { OnceLock::new() }; MAX_DEPTH + 1];
    COLUMNS[column].get_or_init(|| {
        let Some(before) = column.checked_sub(1).map(table) else {
            return [3, 1].into_iter().chain([0; ROWS - 2]).collect();
        };
        let sums = before.windows(2).map(|pair| pair[0] + pair[1]);
        let entries = [3 * before[0] + 2 * before[1], 2 * before[0] + before[1]].into_iter().chain(sums);
        entries.take(ROWS).map(|entry| entry.min(PLENTY - 1)).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::sets::bounds::slack;

    fn counts(perfect: Perfect) -> Vec<i128> {
        (0..perfect.heaviest + 2).map(|k| perfect.count(k) as i128).collect()
    }

    #[test]
    fn the_positions_in_the_header_are_perfect() {
        let perfect = Perfect::reaching(3, 9);
        assert_eq!(counts(perfect), [77, 19, 5, 1, 0]);
        assert_eq!(perfect.answers().map(counts), [vec![48, 12, 2, 1, 0], vec![48, 12, 4, 0]]);
    }

    #[test]
    fn no_translate_has_any_slack() {
        for (questions, class) in (0..90).flat_map(|questions| (0..32).map(move |class| (questions, class))) {
            let position = counts(Perfect::reaching(class, questions));
            assert!((0..=questions / 3).all(|j| slack(&position[j as usize..], questions - 3 * j) == 0));
        }
    }
}
