//! What the search has learned not to enter: positions that it has refuted, and positions that it
//! merely failed to win. Only the first kind can reach a certificate.

use std::collections::BTreeMap;

use super::bounds::{covers, failed_bound};
use super::export::listed;
use crate::certificate::{Lemma, Level, Reason, Refutation, Step};
use crate::search::effort::Effort;
use crate::search::wide::Wide;

/// The most lemmas and steps that are kept. It bounds memory, and keeps a refutation within the
/// size of a certificate. Later refutations count as mere failures.
const MAX_LINES: usize = 1 << 18;

/// Positions for each number of questions. Each stands for all that are no smaller from entry 1 on.
pub(super) struct Losses<W> {
    lemmas: Vec<Vec<(Vec<W>, Vec<Step>)>>,
    suspects: Vec<Vec<Vec<W>>>,
    lines: usize,
}

/// Why a position is to be avoided.
pub(super) enum Loss {
    Proved(Reason),
    Suspected,
}

impl<W: Wide> Losses<W> {
    pub fn new(questions: u32) -> Self {
        let levels = questions as usize + 1;
        Self { lemmas: vec![Vec::new(); levels], suspects: vec![Vec::new(); levels], lines: 0 }
    }

    pub fn find(&self, position: &[W], questions: u32, effort: &mut Effort<'_>) -> Option<Loss> {
        let (lemmas, suspects) = (&self.lemmas[questions as usize], &self.suspects[questions as usize]);
        effort.spend(1 + (lemmas.len() + suspects.len()) / 16);
        let is_reached = |lost: &[W]| covers(&position[1..], &lost[1..]);
        let bound = failed_bound(position, questions).map(Reason::Bound);
        let proved = bound.or_else(|| lemmas.iter().position(|(lost, _)| is_reached(lost)).map(Reason::Lemma));
        proved.map(Loss::Proved).or_else(|| suspects.iter().any(|lost| is_reached(lost)).then_some(Loss::Suspected))
    }

    /// Whether there was room for it.
    pub fn add_lemma(&mut self, position: &[W], questions: u32, steps: Vec<Step>) -> bool {
        let has_room = self.lines + steps.len() < MAX_LINES;
        if has_room {
            self.lines += 1 + steps.len();
            self.lemmas[questions as usize].push((position.to_vec(), steps));
        }
        has_room
    }

    pub fn add_suspect(&mut self, position: &[W], questions: u32) {
        self.suspects[questions as usize].push(position.to_vec());
    }

    pub fn forget_suspects(&mut self) {
        self.suspects.iter_mut().for_each(Vec::clear);
    }

    /// The refutation that `reason` starts, with only the lemmas that it needs, numbered afresh.
    pub fn refutation(&self, mut reason: Reason, questions: u32) -> Refutation {
        let mut levels = Vec::new();
        let mut needed = Renumbering::default();
        needed.apply(&mut reason);
        for questions in (1..=questions).rev() {
            let lemmas = std::mem::take(&mut needed).old_numbers;
            if lemmas.is_empty() {
                break;
            }
            let export = |number: usize| {
                let (position, steps) = &self.lemmas[questions as usize][number];
                let steps = steps.iter().map(|&(mut step)| {
                    if let Step::Close(_, reason) = &mut step {
                        needed.apply(reason);
                    }
                    (step, 0)
                });
                let counts = listed(position[1..].iter().map(|count| count.count()));
                Lemma { counts, steps: steps.collect(), line: 0 }
            };
            levels.push(Level { questions, entries: lemmas.into_iter().map(export).collect(), line: 0 });
        }
        levels.reverse();
        Refutation { levels, reason, line: 0 }
    }
}

/// Numbers the lemmas of one level in the order of their first use.
#[derive(Default)]
struct Renumbering {
    old_numbers: Vec<usize>,
    new_numbers: BTreeMap<usize, usize>,
}

impl Renumbering {
    fn apply(&mut self, reason: &mut Reason) {
        if let Reason::Lemma(number) = reason {
            *number = *self.new_numbers.entry(*number).or_insert_with(|| {
                self.old_numbers.push(*number);
                self.old_numbers.len() - 1
            });
        }
    }
}
