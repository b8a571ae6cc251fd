//! Positions in which order matters.

use smallvec::SmallVec;

use crate::game::{Answer, Count, Game};
use crate::search::wide::Wide;

/// Neighbours that drop out after equally many more contradictions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub size: Count,
    /// One more than the lies that each has to spend, and 0 once it has dropped out.
    pub lives: u32,
}

/// Candidates from left to right. A question is a *cut*: "is it one of the first so many?"
///
/// With two lies and 9 numbers, yes at cut 6 and then no at cut 2 leave three runs:
///
/// ```text
/// number   0 1 2 3 4 5 6 7 8
/// lives    2 2 3 3 3 3 2 2 2
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct OrderedPosition {
    /// None is empty, and neighbours differ in lives. With e lies at most 2e + 1 are living.
    runs: SmallVec<[Run; 7]>,
}

impl OrderedPosition {
    /// A new game's position. The numbers may pass the limit of a [`Game`].
    pub fn start(numbers: Count, lies: u32) -> Self {
        [Run { size: numbers, lives: lies + 1 }].into_iter().collect()
    }

    pub fn of(game: Game) -> Self {
        Self::start(game.numbers(), game.lies())
    }

    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    pub fn size(&self) -> Count {
        self.runs.iter().map(|run| run.size).sum()
    }

    pub fn most_lives(&self) -> u32 {
        self.runs.iter().map(|run| run.lives).max().unwrap_or(0)
    }

    pub(super) fn volume<W: Wide>(&self, questions: u32) -> W {
        let volumes = W::volumes(questions);
        self.runs.iter().fold(W::zero(), |sum, &Run { size, lives }| sum + W::of(size) * volumes[lives as usize - 1])
    }

    /// The candidates that are left after an answer.
    pub fn after(&self, cut: Count, answer: Answer) -> Self {
        self.charged(cut, answer).filter(|run| run.lives > 0).collect()
    }

    /// Everyone after an answer, those who drop out too.
    pub fn charged(&self, mut cut: Count, answer: Answer) -> impl Iterator<Item = Run> {
        self.runs.iter().flat_map(move |&Run { size, lives }| {
            let before = cut.min(size);
            cut -= before;
            let part = |size, truth| Run { size, lives: lives.saturating_sub((truth != answer).into()) };
            [part(before, Answer::Yes), part(size - before, Answer::No)]
        })
    }

    /// The position as the search for arbitrary sets sees it: entry `k` counts those with more than `k` lives.
    pub fn cumulative(&self) -> Vec<Count> {
        let with_more = |spent| self.runs.iter().filter(|run| run.lives > spent).map(|run| run.size).sum();
        (0..self.most_lives()).map(with_more).collect()
    }
}

impl FromIterator<Run> for OrderedPosition {
    fn from_iter<I: IntoIterator<Item = Run>>(runs: I) -> Self {
        let mut position = Self::default();
        runs.into_iter().filter(|run| run.size > 0).for_each(|run| match position.runs.last_mut() {
            Some(last) if last.lives == run.lives => last.size += run.size,
            _ => position.runs.push(run),
        });
        position
    }
}
