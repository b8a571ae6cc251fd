//! The share of a table's jobs that one worker takes.

use std::fmt;

/// One of several shares. Which jobs it has depends on their order alone, so workers need not talk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    /// From 1.
    number: u32,
    of: u32,
}

impl Part {
    /// Nothing unless `number` is in `1..=of`.
    pub fn new(number: u32, of: u32) -> Option<Self> {
        (1..=of).contains(&number).then_some(Self { number, of })
    }

    /// Whether it has the job of this rank, where 0 is the heaviest.
    ///
    /// Jobs are dealt back and forth, 1 2 3 3 2 1 1 2 3, which evens out a column whether its costs are flat
    /// or fall steeply. Dealing by estimates is only as good as they are: on the atlas, whose hardest cells are
    /// in the middle of each column, a factor of 1.6 for each question made the heaviest share twice as large.
    pub(super) fn has(self, rank: usize) -> bool {
        let (number, of) = (u64::from(self.number), u64::from(self.of));
        [number - 1, 2 * of - number].contains(&(rank as u64 % (2 * of)))
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(of: u32) -> impl Iterator<Item = Part> {
        (1..=of).map(move |number| Part::new(number, of).unwrap())
    }

    #[test]
    fn every_job_is_in_exactly_one_part() {
        for (of, rank) in (1..12).flat_map(|of| (0..50).map(move |rank| (of, rank))) {
            assert_eq!(parts(of).filter(|part| part.has(rank)).count(), 1, "job {rank}, {of} parts");
        }
    }

    #[test]
    fn the_heaviest_share_is_near_the_best_possible_for_flat_and_for_steep_columns() {
        for (growth, of) in [1.0, 1.6f64].into_iter().flat_map(|growth| (2..=32).map(move |of| (growth, of))) {
            let column = |lies| (0..38 + 3 * lies).map(move |questions| 1.6f64.powi(lies) * growth.powi(questions));
            let costs: Vec<f64> = (1..=18).flat_map(column).rev().collect();
            let share = |part: Part| (0..costs.len()).filter(|&rank| part.has(rank)).map(|rank| costs[rank]).sum();
            let heaviest = parts(of).map(share).fold(0.0, f64::max);
            let ideal = costs[0].max(costs.iter().sum::<f64>() / f64::from(of));
            assert!(heaviest < 1.2 * ideal, "{growth}, {of} parts: {}", heaviest / ideal);
        }
    }
}
