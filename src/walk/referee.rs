//! The lying rule applied to real numbers: how many answers each one contradicts.

use std::ops::RangeInclusive;

use super::Fault;
use crate::game::{Answer, Candidate, Count, Game, Question};

/// The account of one game: which numbers are still possible, and how many lies each would mean.
///
/// Neighbours with equal charges are kept as one run, so 2^64 numbers cost no more than a few.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Referee {
    game: Game,
    /// Ascending and disjoint. A number that is charged too many lies is in no run.
    runs: Vec<Run>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Run {
    first: Candidate,
    last: Candidate,
    lies: u32,
}

impl Referee {
    /// The account before the first question.
    pub fn new(game: Game) -> Self {
        Self { game, runs: vec![Run { first: 0, last: game.last(), lies: 0 }] }
    }

    /// What is played.
    pub fn game(&self) -> Game {
        self.game
    }

    /// Whether the game allows this question.
    pub fn allows(&self, question: &Question) -> bool {
        Fault::of_question(question, self.game).is_none()
    }

    /// The account after an answer, or `None` if no number would be left: that answer is illegal.
    pub fn after(&self, question: &Question, answer: Answer) -> Option<Self> {
        let mut next = Self { game: self.game, runs: Vec::with_capacity(self.runs.len() + 4) };
        let mut ranges = question.ranges().peekable();
        for run in &self.runs {
            let mut first = run.first;
            loop {
                while ranges.next_if(|range| *range.end() < first).is_some() {}
                let (truth, last) = match ranges.peek() {
                    Some(range) if *range.start() <= first => (Answer::Yes, run.last.min(*range.end())),
                    Some(range) => (Answer::No, run.last.min(range.start() - 1)),
                    None => (Answer::No, run.last),
                };
                if let Some(lies) = self.game.charge(run.lies, truth, answer) {
                    next.keep(Run { first, last, lies });
                }
                if last == run.last {
                    break;
                }
                first = last + 1;
            }
        }
        (!next.runs.is_empty()).then_some(next)
    }

    /// This answer if it is legal, else the other one, with the account after it.
    pub(crate) fn after_preferring(&self, question: &Question, preferred: Answer) -> (Answer, Self) {
        let legal = |answer| Some((answer, self.after(question, answer)?));
        [preferred, Answer::Yes, Answer::No]
            .into_iter()
            .find_map(legal)
            .expect("the truth about any number left is legal")
    }

    fn keep(&mut self, run: Run) {
        match self.runs.last_mut() {
            Some(previous) if previous.lies == run.lies && previous.last + 1 == run.first => previous.last = run.last,
            _ => self.runs.push(run),
        }
    }

    /// The possible numbers in ascending runs, each with the lies that it is charged.
    pub fn runs(&self) -> impl Iterator<Item = (RangeInclusive<Candidate>, u32)> + '_ {
        self.runs.iter().map(|run| (run.first..=run.last, run.lies))
    }

    /// The possible numbers, as a set.
    pub fn possible(&self) -> Question {
        self.runs().map(|(numbers, _)| numbers).collect()
    }

    /// How many numbers are possible.
    pub fn count(&self) -> Count {
        self.runs.iter().map(|run| Count::from(run.last - run.first) + 1).sum()
    }

    /// The number, if only one is possible.
    pub fn sole(&self) -> Option<Candidate> {
        match self.runs[..] {
            [run] if run.first == run.last => Some(run.first),
            _ => None,
        }
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Random rounds on the numbers below `numbers`.
    pub fn rounds(numbers: u64) -> impl Strategy<Value = Vec<(Question, Answer)>> {
        let ranges = prop::collection::vec((0..numbers, 0..numbers).prop_map(|(first, last)| first..=last), 0..6);
        let answer = prop::sample::select(&Answer::BOTH[..]);
        prop::collection::vec((ranges.prop_map(Question::from_iter), answer), 0..12)
    }

    proptest! {
        #![proptest_config(crate::seeded(512))]

        #[test]
        fn runs_agree_with_a_lie_count_for_each_number(rounds in rounds(30), lies in 0..4u32) {
            let mut referee = Referee::new(Game::new(30, lies).unwrap());
            let mut plain: Vec<(Candidate, u32)> = (0..30).map(|number| (number, 0)).collect();
            for (question, answer) in rounds {
                plain.retain_mut(|(number, charged)| {
                    *charged += u32::from(question.contains(*number) != (answer == Answer::Yes));
                    *charged <= lies
                });
                let Some(next) = referee.after(&question, answer) else {
                    prop_assert!(plain.is_empty());
                    break;
                };
                referee = next;
                let spelled_out = referee.runs().flat_map(|(numbers, lies)| numbers.map(move |number| (number, lies)));
                prop_assert_eq!(&spelled_out.collect::<Vec<_>>(), &plain);
                prop_assert_eq!(referee.sole(), (plain.len() == 1).then(|| plain[0].0));
            }
        }
    }

    #[test]
    fn the_last_of_2_to_the_64_numbers_is_tracked() {
        let referee = Referee::new(Game::new(1 << 64, 0).unwrap());
        let question = Question::from_iter([u64::MAX]);
        assert_eq!(referee.after(&question, Answer::Yes).unwrap().sole(), Some(u64::MAX));
        assert_eq!(referee.after(&question, Answer::No).unwrap().count(), (1 << 64) - 1);
    }
}
