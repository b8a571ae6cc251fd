//! Berlekamp's perfect positions, in which every translate's volume is exactly its number of leaves.
//!
//! They are won, and each answer to the right question is perfect again, so a few for each number
//! of questions make up a whole strategy. A search that can round a position up to one of them has
//! nothing left to branch on. With 9 questions and 3 lies, by lies charged:
//!
//! ```text
//! 1,4,14,58   yes 1,1,10,36   no 0,4,8,36
//! ```
//!
//! The search does not take them on trust: they become nodes like any other.

use super::bounds::slack;
use crate::search::wide::Wide;

/// The perfect positions for so many questions that fit lists of this length, lightest first.
///
/// Each is fixed by the lies left to its heaviest candidate, which are at least a third of the
/// questions; every class below is then as full as its translate allows.
pub(super) fn perfect_positions<W: Wide>(questions: u32, length: usize) -> Vec<Vec<W>> {
    let lightest = questions as usize / 3;
    let with_heaviest = |heaviest: usize| {
        let mut position = vec![W::zero(); length];
        position[..=heaviest].fill(W::one());
        for j in (0..=lightest).rev() {
            let room = slack(&position[j..], questions - 3 * j as u32);
            position[..=j].iter_mut().for_each(|count| *count += room);
        }
        position
    };
    (lightest..(length - 1).min(questions as usize + 1)).map(with_heaviest).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_positions_in_the_header_are_perfect() {
        assert_eq!(perfect_positions::<i128>(9, 5), [[77, 19, 5, 1, 0]]);
        assert_eq!(perfect_positions::<i128>(8, 5), [[48, 12, 4, 0, 0], [48, 12, 2, 1, 0]]);
    }
}
