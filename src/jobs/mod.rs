//! A table as independent jobs, which threads and machines share and a work folder keeps.
//!
//! This module knows no game. A kind of cell implements [`Job`], and [`run`] does the rest.

mod checksum;
mod part;
mod work;

use rayon::prelude::*;

use crate::progress::{Progress, ProgressCounter};
pub use part::Part;
pub use work::{Incident, Tally, Work};

/// A piece of a table whose outcome depends on nothing but its name and its effort.
pub(crate) trait Job: Sized + Send + Sync {
    type Outcome;

    /// Whether its files are certificates. These need no checksum for an exact outcome, as they prove all they say.
    const IS_CERTIFIED: bool;

    /// What is computed, as the stem of a file name. Tables that share a job share its file.
    fn name(&self) -> String;

    fn effort(&self) -> u64;

    fn compute(&self) -> Self::Outcome;

    /// Whether nothing is left for more effort to settle.
    fn is_exact(&self, outcome: &Self::Outcome) -> bool;

    /// The job that has to follow, where only the outcome can tell.
    fn sequel(&self, _outcome: &Self::Outcome) -> Option<Self> {
        None
    }

    fn write(&self, outcome: &Self::Outcome) -> String;

    /// Anyone may have written the text, so this checks all that can be checked, and that it answers this very job.
    fn read(&self, text: &str) -> Result<Self::Outcome, Unfit>;
}

/// Why a saved text is not taken.
#[derive(Debug, PartialEq)]
pub(crate) enum Unfit {
    /// It is damaged, false, or the outcome of another job.
    Rejected(String),
    /// It was saved for a smaller table, and this job's outcome will include it.
    TooShort,
}

impl<E: std::error::Error> From<E> for Unfit {
    fn from(error: E) -> Self {
        Self::Rejected(error.to_string())
    }
}

/// Runs the jobs and their sequels in parallel, and returns what `keep` makes of each outcome, in the
/// order of the jobs. No outcome outlives its call of `keep`, so a thread holds one at a time.
///
/// List the jobs from light to heavy: the last start first, and the [`Part`]s are dealt by this order.
/// A run for one part only fills the work folder, and returns nothing.
pub(crate) fn run<J: Job, T: Send>(
    jobs: Vec<J>,
    work: Option<&Work<'_>>,
    on_progress: &(dyn Fn(Progress) + Sync),
    keep: impl Fn(&J, J::Outcome) -> T + Sync,
) -> Vec<T> {
    let part = work.and_then(Work::part);
    let heaviest_first = jobs.into_iter().rev().enumerate();
    let ours = Vec::from_iter(heaviest_first.filter(|&(rank, _)| part.is_none_or(|part| part.has(rank))));
    let counter = ProgressCounter::new(ours.len(), on_progress);
    let with_sequels = |(rank, first): (usize, J)| {
        let (mut next, mut kept) = (Some(first), Vec::new());
        while let Some(job) = next.filter(|_| !work.is_some_and(Work::is_in_vain)) {
            let outcome = work.map_or_else(|| job.compute(), |work| work.load_or_compute(&job));
            next = job.sequel(&outcome);
            kept.extend(part.is_none().then(|| keep(&job, outcome)));
        }
        counter.add(1);
        (rank, kept)
    };
    // The bridge hands out one job at a time, in order, where a parallel iterator would cut the list in halves.
    let mut done: Vec<_> = ours.into_iter().par_bridge().map(with_sequels).collect();
    done.sort_unstable_by_key(|&(rank, _)| rank);
    done.into_iter().rev().flat_map(|(_, kept)| kept).collect()
}

/// A word for a job's name that stands for a list too long to spell out. Lists may share it, so
/// [`Job::read`] has to hold an outcome to the list itself.
pub(crate) fn short_name(list: impl IntoIterator<Item = u128>) -> String {
    checksum::of(list.into_iter().map(u128::to_le_bytes))
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    /// Notes when it starts. Job 2 is followed by job 20.
    struct Noting<'a>(u32, &'a Mutex<Vec<u32>>);

    impl Job for Noting<'_> {
        type Outcome = u32;
        const IS_CERTIFIED: bool = false;

        fn name(&self) -> String {
            self.0.to_string()
        }

        fn effort(&self) -> u64 {
            0
        }

        fn compute(&self) -> u32 {
            self.1.lock().unwrap().push(self.0);
            self.0
        }

        fn is_exact(&self, _: &u32) -> bool {
            true
        }

        fn sequel(&self, &outcome: &u32) -> Option<Self> {
            (outcome == 2).then_some(Self(20, self.1))
        }

        fn write(&self, _: &u32) -> String {
            String::new()
        }

        fn read(&self, _: &str) -> Result<u32, Unfit> {
            Ok(self.0)
        }
    }

    #[test]
    fn heavy_jobs_start_first_and_outcomes_keep_the_order_of_the_list() {
        let started = Mutex::default();
        let jobs = (1..=4).map(|number| Noting(number, &started)).collect();
        let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        assert_eq!(one_thread.install(|| run(jobs, None, &|_| {}, |_, outcome| outcome)), [1, 2, 20, 3, 4]);
        assert_eq!(*started.lock().unwrap(), [4, 3, 2, 20, 1]);
    }
}
