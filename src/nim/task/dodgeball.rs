//! Binary Dodgeball: a pawn on each of 1..n moves from x to 2^k x, and two pawns that meet vanish.
//!
//! A pawn that can be doubled j times is a Nim heap of j; two equal heaps cancel, as the pawns do.
//! There are (n >> j) - (n >> j + 1) such pawns, an odd number exactly when bits j and j + 1 of n
//! differ. So the board's value is the xor of all such j.

use super::{Answer, Case, Tokens};
use crate::nim::classic::{Ruling, Step};
use crate::text::ParseError;

/// One board in 64 is lost, so the answers stay within 64 bits.
const MAX_RANK: u64 = 10u64.pow(17);
const BITS: usize = u64::BITS as usize;

/// The k of "the k-th smallest board on which the first player loses".
#[derive(Clone, Debug)]
pub struct Rank(pub(in crate::nim) u64);

/// A step doubles the pawn on square `at + 1` so many times.
pub fn ruling(squares: u64) -> Ruling {
    let differing = squares ^ squares >> 1;
    let heaps = || (0..u64::from(u64::BITS)).filter(|heap| differing >> heap & 1 == 1);
    let value = heaps().fold(0, |xor, heap| xor ^ heap);
    let heap = heaps().rfind(|&heap| heap ^ value < heap);
    Ruling::normal(value, heap.map(|heap| Step { at: (squares >> heap) as usize - 1, amount: heap - (heap ^ value) }))
}

impl Rank {
    /// Finds the board bit by bit, from the top, by counting the lost boards that begin alike.
    pub fn board(&self) -> u64 {
        // Each choice of the low j bits is one choice of which heaps below j count.
        // `ways[j][value]` is the number of those choices whose xor is `value`.
        let mut ways = [[0u64; BITS]; BITS];
        ways[0][0] = 1;
        for j in 1..BITS {
            ways[j] = std::array::from_fn(|value| ways[j - 1][value] + ways[j - 1][value ^ (j - 1)]);
        }
        // The empty board is lost too, so k lost boards come before the answer.
        let (mut before, mut board, mut value) = (self.0, 0u64, 0);
        for j in (0..BITS).rev() {
            let value_with = |bit| if bit == board & 1 { value } else { value ^ j };
            let bit = u64::from(before >= ways[j][value_with(0)]);
            before -= bit * ways[j][value_with(0)];
            (board, value) = (board << 1 | bit, value_with(bit));
        }
        board
    }
}

impl Case for Rank {
    fn read(tokens: &mut Tokens) -> Result<Vec<Self>, ParseError> {
        Ok(vec![Self(tokens.number("k", 1..=MAX_RANK)?)])
    }

    fn write(cases: &[Self]) -> String {
        format!("{}\n", cases[0].0)
    }

    fn answers(cases: &[Self]) -> Vec<Answer> {
        let (Self(rank), board) = (&cases[0], cases[0].board());
        let reason =
            format!("the pawns' Grundy values xor to 0 on this board, and on {} of the smaller ones", rank - 1);
        // The board itself has no winning move, so show one on the next board that has.
        let winning_move = (board..u64::MAX).find_map(|won| {
            let Step { at, amount } = ruling(won).step?;
            let from = at as u64 + 1;
            Some(format!("none here; on the board of {won}, move the pawn from {from} to {}", from << amount))
        });
        vec![Answer { output: board.to_string(), reason, winning_move }]
    }
}
