//! The checker's own volumes. The search has others, so that a slip in one shows up in the other.
//!
//! Nothing here overflows: a count is at most 2^80, and a binomial at most C(250, 32) < 2^135.

use std::sync::LazyLock;

use bnum::cast::As;
use bnum::types::U256;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::{MAX_QUESTIONS, at};
use crate::game::{Count, MAX_LIES};

type Row = [U256; MAX_LIES as usize + 1];

static PASCAL: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let first: Row = std::array::from_fn(|k| (k == 0).as_());
    let next = |row: &Row| Some(std::array::from_fn(|k| if k == 0 { U256::one() } else { row[k - 1] + row[k] }));
    std::iter::successors(Some(first), next).take(MAX_QUESTIONS as usize + 1).collect()
});

/// How many sequences of answers there are.
pub(super) fn leaves(questions: u32) -> U256 {
    U256::one() << questions
}

/// The volume that cumulative counts add, when the first of them is entry `first`.
pub(crate) fn volume(counts: &[Count], first: usize, questions: u32) -> U256 {
    counts.iter().zip(&PASCAL[questions as usize][first..]).map(|(&count, weight)| weight * count.as_::<U256>()).sum()
}

/// Whether the position's volume does not fit, or the adversary can make that of the candidates
/// with a lie left outgrow the leaves.
pub(super) fn is_too_heavy(position: &[Count], questions: u32) -> bool {
    volume(position, 0, questions) > leaves(questions)
        || at(position, 1) >= 2 && outgrows_the_leaves(&[&position[1..2], &position[1..]].concat(), questions)
}

/// The adversary takes the heavier answer each time. While every candidate has a lie left, that
/// answer's volume is more than just half: it is a known sum, plus multiples of the weights of the
/// occupied classes.
fn outgrows_the_leaves(position: &[Count], mut questions: u32) -> bool {
    let everyone = position[0];
    let mut lightest = position.iter().take_while(|&&count| count == everyone).count() - 1;
    let heaviest = position.iter().take_while(|&&count| count > 0).count() - 1;
    let mut volume = volume(position, 0, questions);
    while volume <= leaves(questions) && (1..questions as usize).contains(&lightest) {
        questions -= 1;
        let weights = &PASCAL[questions as usize];
        let stride = weights[lightest..=heaviest].iter().fold(U256::zero(), |divisor, weight| divisor.gcd(weight));
        let known = weights[..lightest].iter().sum::<U256>() * everyone.as_::<U256>();
        let half = (volume + U256::one()) >> 1;
        volume = half + (known % stride + stride - half % stride) % stride;
        lightest -= 1;
    }
    volume > leaves(questions)
}
