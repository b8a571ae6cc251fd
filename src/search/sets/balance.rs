//! How unevenly to split each class, so that both answers keep their half of every translate's slack.
//!
//! An odd class cannot be halved, and the lighter classes must make up for it in all translates at
//! once. That is a problem of least squares: each class's lead, as a share of its size, and each
//! translate's final imbalance, as a share of its slack, should be small.
//!
//! With `a` the weights of a class in the translates, times half its size, let `G` be the squared
//! slacks on the diagonal plus `a aᵀ` for this class and all lighter ones. If the rooms differ by
//! `b` when the class is reached, its best lead is `aᵀ G⁻¹ b` halves of its size.

use super::share::unit_shares;
use crate::search::wide::Wide;

pub(super) struct Balance {
    /// For each class, the lead for each unit by which a translate's rooms differ.
    gains: Vec<Vec<f64>>,
}

impl Balance {
    /// An imbalance of `tolerance` times a slack is as bad as a lead of half a class.
    pub fn new<W: Wide>(position: &[W], questions: u32, slacks: &[W], tolerance: f64) -> Self {
        let mut factor = Cholesky::diagonal(slacks.iter().map(|slack| (slack.float() + 0.5) * tolerance));
        let gains = |class: usize| {
            let half = (position[class] - position[class + 1]).float() / 2.;
            if class == 0 || half == 0. {
                return Vec::new();
            }
            let weight = |j: usize| {
                let shares = unit_shares(questions - 1 - 3 * j as u32);
                half * shares[class - j] / shares[0]
            };
            let weights: Vec<f64> = (0..slacks.len().min(class + 1)).map(weight).collect();
            factor.add_square(weights.clone());
            factor.solve(weights).into_iter().map(|gain| gain * half).collect()
        };
        Self { gains: (0..position.len() - 1).map(gains).collect() }
    }

    /// How many more of `class` yes should take than no, if its room in translate `j` is larger by `excess(j)`.
    pub fn lead(&self, class: usize, excess: impl Fn(usize) -> f64) -> f64 {
        self.gains[class].iter().enumerate().map(|(j, gain)| gain * excess(j)).sum()
    }
}

/// `G` as `Rᵀ R` with `R` upper triangular. Slacks differ by a factor of 10^10 and more, so `G` itself is never formed.
/// A vector may be shorter than `G` if nothing added before it was longer.
struct Cholesky {
    rows: Vec<Vec<f64>>,
}

impl Cholesky {
    fn diagonal(roots: impl ExactSizeIterator<Item = f64>) -> Self {
        let size = roots.len();
        let row = |(index, root)| std::iter::once(root).chain(std::iter::repeat_n(0., size - 1 - index)).collect();
        Self { rows: roots.enumerate().map(row).collect() }
    }

    /// Adds `a aᵀ`, by Givens rotations.
    fn add_square(&mut self, mut a: Vec<f64>) {
        for (index, row) in self.rows.iter_mut().enumerate().take(a.len()) {
            let length = (row[0] * row[0] + a[index] * a[index]).sqrt();
            let (cos, sin) = (row[0] / length, a[index] / length);
            for (r, a) in row.iter_mut().zip(&mut a[index..]) {
                (*r, *a) = (cos * *r + sin * *a, cos * *a - sin * *r);
            }
        }
    }

    fn solve(&self, mut x: Vec<f64>) -> Vec<f64> {
        let rows = self.rows.iter().enumerate().take(x.len());
        for (index, row) in rows.clone() {
            x[index] /= row[0];
            let known = x[index];
            x[index + 1..].iter_mut().zip(&row[1..]).for_each(|(x, r)| *x -= r * known);
        }
        for (index, row) in rows.rev() {
            let known: f64 = x[index + 1..].iter().zip(&row[1..]).map(|(x, r)| r * x).sum();
            x[index] = (x[index] - known) / row[0];
        }
        x
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_factor_solves_the_sum_of_its_squares() {
        let mut factor = Cholesky::diagonal([1., 2.].into_iter());
        factor.add_square(vec![3.]);
        factor.add_square(vec![1., 2.]);
        // The rows of G are 11 2 and 2 8.
        let solution = factor.solve(vec![11. - 2. * 3., 2. - 8. * 3.]);
        assert!((solution[0] - 1.).abs() + (solution[1] + 3.).abs() < 1e-12, "{solution:?}");
    }
}
