//! Volumes as shares of the leaves, in floating point. They guide the search and decide nothing.
//!
//! Only the operations that IEEE 754 rounds exactly are used here and by all who call this, so
//! every machine finds the same strategy.

use std::sync::OnceLock;

use crate::certificate::{MAX_DEEP_QUESTIONS, MAX_DEPTH};
use crate::search::wide::Wide;

/// `C(questions, k) / 2^questions` at index `k`: the share of the leaves that one more at entry `k` takes.
pub(super) fn unit_shares(questions: u32) -> &'static [f64] {
    const ROWS: usize = MAX_DEEP_QUESTIONS as usize + 1;
    static TABLE: [OnceLock<Vec<f64>>; ROWS] = [const { OnceLock::new() }; ROWS];
    TABLE[questions as usize].get_or_init(|| {
        let mut share = (0..questions).fold(1., |share, _| share / 2.);
        let next = |k: u32| {
            let next = share * f64::from(questions.saturating_sub(k)) / f64::from(k + 1);
            std::mem::replace(&mut share, next)
        };
        (0..MAX_DEPTH as u32 + 2).map(next).collect()
    })
}

/// The share of the leaves that these counts fill.
pub(super) fn volume_share(counts: &[f64], questions: u32) -> f64 {
    // Separate sums do not wait for each other.
    let mut sums = [0.; 4];
    for (counts, shares) in counts.chunks(4).zip(unit_shares(questions).chunks(4)) {
        sums.iter_mut().zip(counts.iter().zip(shares)).for_each(|(sum, (count, share))| *sum += count * share);
    }
    sums.iter().sum()
}

/// A position's counts up to its first zero.
pub(super) fn floats<W: Wide>(position: &[W]) -> Vec<f64> {
    position.iter().take_while(|count| !count.is_zero()).map(|count| count.float()).collect()
}
