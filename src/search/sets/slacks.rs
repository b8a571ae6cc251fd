//! Weighs a position in all its translates at once.

use super::bounds::{first_exact_translate, slack};
use super::share::unit_shares;
use crate::search::wide::Wide;

/// Floats leave too few digits of a smaller slack.
const LEAST_ROUGH_SLACK: f64 = 1e-11;

/// The weights for one number of questions, as shares of each translate's leaves.
pub(super) struct Scales {
    questions: u32,
    /// For each entry in turn, its weights in the translates.
    weights: Vec<f64>,
    leeway: Vec<f64>,
}

impl Scales {
    pub fn new(entries: usize, questions: u32) -> Self {
        let translates = entries.min(questions as usize / 3 + 1);
        let (mut weights, mut leeway) = (vec![0.; entries * translates], Vec::with_capacity(translates));
        for j in 0..translates {
            let shares = unit_shares(questions - 3 * j as u32);
            (j..entries).for_each(|k| weights[k * translates + j] = shares[k - j]);
            leeway.push(shares[0] / 4.);
        }
        Self { questions, weights, leeway }
    }

    /// What one more at entry `k` takes from each translate that it counts in.
    pub fn weights(&self, k: usize) -> &[f64] {
        &self.weights[k * self.leeway.len()..][..self.leeway.len().min(k + 1)]
    }

    /// A quarter of a leaf of each translate. It is added to every slack, so that we can divide by that of a full one.
    pub fn leeway(&self) -> &[f64] {
        &self.leeway
    }

    /// Changes these slacks as `count` more at entry `k` do.
    pub fn add(&self, slacks: &mut [f64], k: usize, count: f64) {
        slacks.iter_mut().zip(self.weights(k)).for_each(|(slack, weight)| *slack -= count * weight);
    }

    /// The slack of each translate that has questions, with its leeway.
    pub fn slacks<W: Wide>(&self, position: &[W]) -> Vec<f64> {
        let mut slacks = vec![1.; self.leeway.len()];
        for (k, count) in position.iter().take_while(|count| !count.is_zero()).enumerate() {
            self.add(&mut slacks, k, count.float());
        }
        let first_exact = first_exact_translate(position, self.questions);
        for (j, (share, leeway)) in slacks.iter_mut().zip(&self.leeway).enumerate() {
            if share.abs() < LEAST_ROUGH_SLACK && j >= first_exact {
                *share = slack(&position[j..], self.questions - 3 * j as u32).float() * 4. * leeway;
            }
            *share += leeway;
        }
        slacks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slacks_are_those_of_the_integers_even_when_tiny() {
        // The largest game that the volume allows for 100 questions and 8 lies.
        let position = [vec![(1i128 << 100) / i128::volumes(100)[8]; 9], vec![0]].concat();
        let slacks = Scales::new(9, 100).slacks(&position);
        assert!(slacks.len() == 9 && slacks[0] < 1e-18);
        for (j, share) in slacks.into_iter().enumerate() {
            let left = 100 - 3 * j as u32;
            let exact = (slack(&position[j..], left) as f64 + 0.25) / (1u128 << left) as f64;
            assert!((share / exact - 1.).abs() < 1e-9, "translate {j}: {share} for {exact}");
        }
    }
}
