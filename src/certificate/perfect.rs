//! Berlekamp's perfect positions, which end a strategy for every number of lies.
//!
//! `Perfect(q,h)` has `1 + B(3h+2-q, h-k)` at each entry `k <= h`: one row of this table, read
//! backwards, and one more candidate with `h` lies left.
//!
//! ```text
//! B(c,i)   i = 0    1    2    3
//! c = 0        3   11   47  199
//!     1        1    7   29  123
//!     2        0    4   18   76      Perfect(9,3) = 77 19 5 1
//!     3        0    1   11   47
//! ```

use std::sync::LazyLock;

use super::{MAX_DEPTH, Node};
use crate::game::Count;

/// `B(c,i)` at `[i][c]`. The sums saturate, far above any count that they are compared with.
static TABLE: LazyLock<Vec<Vec<Count>>> = LazyLock::new(|| {
    let sum = |terms: &[Count]| terms.iter().copied().fold(0, Count::saturating_add);
    let next = |column: &Vec<Count>| {
        let (a, b) = (column[0], column[1]);
        Some([sum(&[a, a, a, b, b]), sum(&[a, a, b])].into_iter().chain(column.windows(2).map(sum)).collect())
    };
    let first = [vec![3, 1], vec![0; 3 * MAX_DEPTH + 1]].concat();
    std::iter::successors(Some(first), next).take(MAX_DEPTH + 1).collect()
});

/// `Perfect(questions, lies)` from entry 0 on, if there is one.
pub(super) fn perfect_position(questions: u32, lies: usize) -> Option<Vec<Count>> {
    let columns = TABLE.get(..=lies)?;
    let row = (3 * lies + 2).checked_sub(questions as usize)?;
    Some(columns.iter().rev().map(|column| column[row].saturating_add(1)).collect())
}

impl Node {
    /// The node `perfect lies` in a strategy for so many numbers, if the rules allow it on this level.
    pub(crate) fn perfect(questions: u32, lies: usize, numbers: Count) -> Option<Self> {
        let position = perfect_position(questions, lies).filter(|position| numbers <= position[0])?;
        Some(Self { counts: position[1..].iter().map(|&count| count.min(numbers)).collect(), links: None, line: 0 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::certificate::arithmetic::{leaves, volume};

    #[test]
    fn the_position_in_the_header_is_perfect() {
        assert_eq!(perfect_position(9, 3).unwrap(), [77, 19, 5, 1]);
    }

    #[test]
    fn every_translate_of_a_perfect_position_fills_its_leaves_exactly() {
        for lies in 0..=32 {
            for questions in 0..=3 * lies as u32 + 2 {
                let position = perfect_position(questions, lies).unwrap();
                for taken in 0..=questions / 3 {
                    let left = questions - 3 * taken;
                    assert_eq!(volume(&position[taken as usize..], 0, left), leaves(left), "{questions}, {lies}");
                }
            }
        }
    }

    #[test]
    fn the_table_ends_where_the_rules_do() {
        assert_eq!(perfect_position(12, 3), None);
        assert_eq!(perfect_position(0, MAX_DEPTH + 1), None);
        assert_eq!(perfect_position(0, MAX_DEPTH).unwrap(), [1; MAX_DEPTH + 1]);
        assert_eq!(perfect_position(3 * MAX_DEPTH as u32 + 2, MAX_DEPTH).unwrap()[0], Count::MAX);
    }
}
