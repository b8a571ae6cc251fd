//! The closed rules of the three Nims, to which the other games reduce.

use super::Winner;

/// A move as two numbers: where it is made, counted from 0, and how large it is.
/// Each game says what they mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub at: usize,
    pub amount: u64,
}

/// What a closed rule says of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ruling {
    pub winner: Winner,
    /// The Grundy value, in normal play.
    pub value: Option<u64>,
    /// A winning move.
    pub step: Option<Step>,
}

impl Ruling {
    pub(super) fn normal(value: u64, step: Option<Step>) -> Self {
        Self { winner: Winner::first_if(value != 0), value: Some(value), step }
    }

    /// The same ruling, with its move put in the terms of another game.
    pub(super) fn map_step(self, translate: impl FnOnce(Step) -> Step) -> Self {
        Self { step: self.step.map(translate), ..self }
    }
}

/// Bouton's rule: the value is the xor of the heaps. A step takes `amount` stones from heap `at`.
pub(super) fn nim(heaps: &[u64]) -> Ruling {
    let value = heaps.iter().fold(0, |xor, heap| xor ^ heap);
    let at = heaps.iter().position(|&heap| heap ^ value < heap);
    Ruling::normal(value, at.map(|at| Step { at, amount: heaps[at] - (heaps[at] ^ value) }))
}

/// Misère Nim is played like Nim until no heap is above 1. Then the winner leaves an odd number of heaps.
pub(super) fn misere(heaps: &[u64]) -> Ruling {
    let ones_are_odd = heaps.iter().filter(|&&heap| heap == 1).count() % 2 == 1;
    let mut large = (0..heaps.len()).filter(|&at| heaps[at] > 1);
    let (winner, step) = match (large.next(), large.next()) {
        (None, _) if ones_are_odd => (Winner::Second, None),
        (None, _) => (Winner::First, heaps.iter().position(|&heap| heap == 1).map(|at| Step { at, amount: 1 })),
        (Some(at), None) => (Winner::First, Some(Step { at, amount: heaps[at] - u64::from(!ones_are_odd) })),
        (Some(_), Some(_)) => return Ruling { value: None, ..nim(heaps) },
    };
    Ruling { winner, value: None, step }
}

/// Staircase Nim is Nim on the first step, the third and so on: stones that come down to one of
/// these can be passed on at once. A step moves `amount` stones down from heap `at`.
pub(super) fn staircase(heaps: &[u64]) -> Ruling {
    let counted: Vec<u64> = heaps.iter().copied().step_by(2).collect();
    nim(&counted).map_step(|step| Step { at: 2 * step.at, ..step })
}
