//! Goes through all questions of a position, by halving ranges of them.
//!
//! This is the complete half of the search: given the steps, it finds a question whose answers are
//! not known to be lost, or the case analysis which proves that there is none. Class 0 is left out,
//! since a candidate with no lie left can be led to any unused leaf.

use super::bounds::all_charged;
use super::losses::{Loss, Losses};
use crate::certificate::Step;
use crate::game::Answer;
use crate::search::effort::Effort;
use crate::search::wide::Wide;

pub(super) enum Analysis<W> {
    /// The positions after yes and after no.
    Question([Vec<W>; 2]),
    Refuted(Vec<Step>),
    /// The steps ran out, or some case was closed by a mere suspicion.
    Unsettled,
}

/// A set of questions, known by the least position that each answer leaves.
#[derive(Clone)]
pub(super) struct Case<'a, W> {
    position: &'a [W],
    pub least_after: [Vec<W>; 2],
}

impl<'a, W: Wide> Case<'a, W> {
    pub fn all_questions(position: &'a [W]) -> Self {
        Self { position, least_after: [all_charged(position), all_charged(position)] }
    }

    /// The fewest and the most of a class that these questions take.
    pub fn range(&self, class: usize) -> (W, W) {
        let [yes, no] = &self.least_after;
        (yes[class] - self.position[class + 1], self.position[class] - no[class])
    }

    /// The questions that take more than `taken` of a class, and then the others.
    pub fn split(self, class: usize, taken: W) -> [Self; 2] {
        let (mut more, mut fewer) = (self.clone(), self);
        more.least_after[0][class] = more.position[class + 1] + taken + W::one();
        fewer.least_after[1][class] = fewer.position[class] - taken;
        [more, fewer]
    }
}

pub(super) fn analyse<W: Wide>(
    position: &[W],
    questions: u32,
    losses: &Losses<W>,
    effort: &mut Effort<'_>,
    steps_allowed: u64,
) -> Analysis<W> {
    let deadline = effort.spent().saturating_add(steps_allowed);
    let mut cases = vec![Case::all_questions(position)];
    let mut proof = Some(Vec::new());
    while let Some(case) = cases.pop() {
        if effort.spent() > deadline || effort.is_used_up() {
            return Analysis::Unsettled;
        }
        let loss_after =
            |answer| Some((answer, losses.find(&case.least_after[answer as usize], questions - 1, effort)?));
        let step = match Answer::BOTH.into_iter().find_map(loss_after) {
            Some((answer, Loss::Proved(reason))) => Step::Close(answer, reason),
            Some((_, Loss::Suspected)) => {
                proof = None;
                continue;
            }
            None => {
                let mut ranges = (1..position.len() - 1).rev().map(|class| (class, case.range(class)));
                let Some((class, (least, most))) = ranges.find(|(_, (least, most))| least < most) else {
                    return Analysis::Question(case.least_after);
                };
                let taken = (least + most) / W::of(2);
                cases.extend(case.split(class, taken));
                Step::Split { class, taken: taken.count() }
            }
        };
        proof.iter_mut().for_each(|proof| proof.push(step));
    }
    proof.map_or(Analysis::Unsettled, Analysis::Refuted)
}
