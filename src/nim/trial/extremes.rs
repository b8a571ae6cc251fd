//! Fixed inputs at the extremes of what a solution must hold, which chance would seldom reach.
//!
//! The output only tells a value of 0 from the rest. So a number that is too narrow shows only on a win
//! whose value has no bit but those that it drops, or on a loss that needs them to cancel.

use crate::nim::task::matrix::Matrix;
use crate::nim::task::{dodgeball::Rank, industrial::Groups, parcels::Tree, pebbles::Heaps, stripes::Board};

pub(super) trait Extremes: Sized {
    /// The cases of each input, within the judge's limits.
    fn extremes() -> Vec<Vec<Self>>;
}

impl Extremes for Groups {
    fn extremes() -> Vec<Vec<Self>> {
        const LIMIT: u64 = 10u64.pow(16);
        const TOP: u64 = 1 << LIMIT.ilog2();
        // One heap at the edge of each common type of number.
        let edges = [8, 16, 24, 31, 32, 53].map(|bit| vec![[1 << bit, 1]]);
        let others = [
            // The value 2^54, which no single heap reaches.
            vec![[TOP + 1, TOP], [TOP, 1]],
            // Heaps that a `double` takes for equal.
            vec![[TOP + 1, 1], [TOP, 1]],
            // The largest heap, in a win and in a loss.
            vec![[LIMIT, LIMIT - 1]],
            vec![[LIMIT, LIMIT]],
        ];
        edges.into_iter().chain(others).map(|groups| vec![Self(groups)]).collect()
    }
}

impl Extremes for Heaps {
    fn extremes() -> Vec<Vec<Self>> {
        let after_empty = |last: &[u64]| Self([&vec![0; 1000 - last.len()], last].concat());
        let one_bit = |bits: std::ops::Range<u32>| bits.map(|bit| Self(vec![1 << bit])).collect();
        vec![
            one_bit(4..14),
            // The widest gaps, alone and cancelling.
            [&[10_000][..], &[5000, 5000], &[2500, 2500, 5000], &[2048, 2048, 4096], &[]].map(after_empty).into(),
            // The most gaps; and the most heaps, of which only the first decides.
            vec![Self((1..=140).collect()), Self((1..=139).collect()), Self(vec![10; 1000]), Self(vec![10; 999])],
        ]
    }
}

impl Extremes for Matrix {
    fn extremes() -> Vec<Vec<Self>> {
        let column = |entries: &[u64]| Self { columns: 1, entries: entries.into() };
        // The rows have the same value unless the last entry counts, and it does only through equal entries.
        let twins = |entry: u64, columns: usize| {
            let row = |last: u64| [vec![entry; columns - 1], vec![last]].concat();
            Self { columns, entries: [row(entry), row(entry % 50 + 1)].concat() }
        };
        let entries = || 1..=50;
        vec![
            entries().flat_map(|one| [0, 1, 16, 32].map(|less| column(&[one, one.max(less + 1) - less]))).collect(),
            entries().flat_map(|entry| [49, 50].map(|columns| twins(entry, columns))).collect(),
            entries().flat_map(|entry| [column(&[entry; 49]), column(&[entry; 50])]).collect(),
        ]
    }
}

impl Extremes for Board {
    fn extremes() -> Vec<Vec<Self>> {
        // Found by trying all short strips. With these the values pass 255.
        let largest = [[2, 9, 12], [1, 5, 6], [2, 13, 15]];
        // With these, a solution that stops counting at 32, 64 or 100 names a wrong winner. With most, it does not.
        let telling = [[2, 4, 6], [2, 4, 8], [3, 7, 11], [2, 4, 18], [3, 9, 13]];
        let ends = [[1, 1, 1], [1, 2, 3], [1000, 1, 999], [1000; 3]];
        let every_board = |strips| (1..=1000).map(|length| Self { strips, length }).collect();
        let repeated = [1000, 1000, 1, 999, 1, 1000].map(|length| Self { strips: [1000, 2, 2], length });
        largest.into_iter().chain(telling).chain(ends).map(every_board).chain([repeated.into()]).collect()
    }
}

impl Extremes for Tree {
    fn extremes() -> Vec<Vec<Self>> {
        let star = |leaves: Vec<u64>| {
            let edges = (1..=leaves.len() as u32).map(|leaf| [0, leaf]).collect();
            vec![Self { coins: [vec![0], leaves].concat(), edges }]
        };
        // Without the high bit this is a single coin, and lost.
        let one_bit = [8, 16, 24, 29].map(|bit| vec![1 << bit, 1]);
        // Lost, but a narrow count of the large heaps, or a narrow sum of the coins, is 0.
        let wrapping = [vec![2; 1 << 8], vec![2; 1 << 16], vec![1 << 29; 8]];
        // Single coins, where the misère rule differs from Nim's, and with two large heaps at the very end.
        let single = [vec![1; 1000], vec![1; 1001], [vec![1; 1000], vec![2, 2]].concat()];
        let largest = [vec![10u64.pow(9); 6], vec![10u64.pow(9), 10u64.pow(9) - 1]];
        one_bit.into_iter().chain(wrapping).chain(single).chain(largest).map(star).collect()
    }
}

impl Extremes for Rank {
    /// The ranks on each side of where the board gains a bit.
    fn extremes() -> Vec<Vec<Self>> {
        const LIMIT: u64 = 10u64.pow(9);
        let last_below = |board: u64| {
            let wider = |rank: u64, bit: u32| Some(rank | 1 << bit).filter(|&rank| Self(rank).board() < board);
            (0..=LIMIT.ilog2()).rev().fold(0, |rank, bit| wider(rank, bit).unwrap_or(rank))
        };
        let ranks = (8..u64::BITS).map(|bit| last_below(1 << bit)).take_while(|&rank| rank < LIMIT);
        ranks.flat_map(|rank| [rank, rank + 1]).map(|rank| vec![Self(rank)]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nim::task::Case;

    fn are_legal<C: Extremes + Case>(max_cases: usize, is_legal: impl Fn(&C) -> bool) -> bool {
        let read_back = |cases: &Vec<C>| C::parse(&C::write(cases)).unwrap();
        C::extremes().iter().map(read_back).all(|cases| cases.len() <= max_cases && cases.iter().all(&is_legal))
    }

    #[test]
    fn the_extremes_keep_to_the_judges_limits() {
        assert!(are_legal(1, |Groups(groups)| groups.iter().flatten().all(|&number| number <= 10u64.pow(16))));
        assert!(are_legal(10, |Heaps(heaps)| heaps.len() <= 1000 && heaps.iter().sum::<u64>() <= 10_000));
        let has_legal_entries = |matrix: &Matrix| matrix.entries.iter().all(|entry| (1..=50).contains(entry));
        assert!(are_legal(1000, |matrix| has_legal_entries(matrix) && matrix.rows().len().max(matrix.columns) <= 50));
        assert!(
            are_legal(1000, |board: &Board| board.length <= 1000 && board.strips.iter().all(|&strip| strip <= 1000))
        );
        assert!(are_legal(1, |tree: &Tree| tree.coins.iter().all(|&coins| coins <= 10u64.pow(9))));
        assert!(are_legal(1, |Rank(rank)| *rank <= 10u64.pow(9)));
    }

    #[test]
    fn stripes_reach_a_value_past_a_byte_and_boards_the_edge_of_32_bits() {
        let rulings = Board::extremes().into_iter().flat_map(|boards| Board::rulings(&boards));
        assert_eq!(rulings.filter_map(|ruling| ruling.value).max(), Some(258));
        let boards: Vec<u64> = Rank::extremes().iter().map(|ranks| ranks[0].board()).collect();
        assert!(boards.chunks(2).any(|pair| pair[0] < 1 << 32 && pair[1] >= 1 << 32));
    }
}
