//! Checks a conjectured formula for a game of your own. Copy this file into your `tests` folder.
//!
//! In Wythoff's game a move takes stones from one of two heaps, or equally many from both.

use ulam_game::nim::{Impartial, Play, Search, SearchError, Winner};

struct Wythoff;

impl Impartial for Wythoff {
    type Position = (u64, u64);

    fn moves(&self, &(a, b): &(u64, u64)) -> Vec<(u64, u64)> {
        let from_both = (1..=a.min(b)).map(|take| (a - take, b - take));
        (0..a).map(|left| (left, b)).chain((0..b).map(|left| (a, left))).chain(from_both).collect()
    }
}

/// The first pair of heaps below 100 about which `is_lost` is mistaken.
fn counterexample(is_lost: fn(u64, u64) -> bool) -> Result<Option<(u64, u64)>, SearchError> {
    let mut search = Search::new(Wythoff);
    for (a, b) in (0..100).flat_map(|b| (0..=b).map(move |a| (a, b))) {
        if is_lost(a, b) != (search.winner(&(a, b), Play::Normal)? == Winner::Second) {
            return Ok(Some((a, b)));
        }
    }
    Ok(None)
}

/// The smaller heap is the difference times the golden ratio, rounded down.
fn golden(a: u64, b: u64) -> bool {
    a == (b - a + (5 * (b - a).pow(2)).isqrt()) / 2
}

/// A guess that fits the first thirteen lost positions.
fn eight_fifths(a: u64, b: u64) -> bool {
    a == (b - a) * 8 / 5
}

fn main() -> Result<(), SearchError> {
    println!("counterexample to the golden ratio: {:?}", counterexample(golden)?);
    println!("counterexample to 8/5: {:?}", counterexample(eight_fifths)?);
    println!("winning moves from (10, 12): {:?}", Search::new(Wythoff).winning_moves(&(10, 12), Play::Normal)?);
    Ok(())
}

#[test]
fn the_golden_ratio_gives_the_lost_positions() {
    assert_eq!(counterexample(golden), Ok(None));
}

#[test]
fn a_close_fraction_is_refuted() {
    assert_eq!(counterexample(eight_fifths), Ok(Some((20, 33))));
}
