//! Goes through all questions of a position, by halving ranges of them.
//!
//! This is the complete half of the search: given the steps, it finds a question whose answers are
//! not known to be lost, or the case analysis which proves that there is none. Class 0 is left out,
//! since a candidate with no lie left can be led to any unused leaf.

use super::bounds::all_charged;
use super::effort::Effort;
use super::losses::{Loss, Losses};
use super::wide::Wide;
use crate::certificate::Step;
use crate::game::Answer;

pub(super) enum Analysis<W> {
    /// The positions after yes and after no.
    Question([Vec<W>; 2]),
    Refuted(Vec<Step>),
    /// The steps ran out, or some case was closed by a mere suspicion.
    Unsettled,
}

pub(super) fn analyse<W: Wide>(
    position: &[W],
    questions: u32,
    losses: &Losses<W>,
    effort: &mut Effort<'_>,
    steps_allowed: u64,
) -> Analysis<W> {
    let deadline = effort.spent().saturating_add(steps_allowed);
    let charged = all_charged(position);
    // A case is known by the least position that each answer leaves.
    let mut cases = vec![[charged.clone(), charged.clone()]];
    let mut proof = Some(Vec::new());
    while let Some(case) = cases.pop() {
        if effort.spent() > deadline || effort.is_used_up() {
            return Analysis::Unsettled;
        }
        let loss_after = |answer| Some((answer, losses.find(&case[answer as usize], questions - 1, effort)?));
        let step = match Answer::BOTH.into_iter().find_map(loss_after) {
            Some((answer, Loss::Proved(reason))) => Step::Close(answer, reason),
            Some((_, Loss::Suspected)) => {
                proof = None;
                continue;
            }
            None => {
                let [yes, no] = case;
                let range = |class: usize| (yes[class] - charged[class], position[class] - no[class]);
                let Some(class) = (1..position.len()).rev().find(|&class| range(class).0 < range(class).1) else {
                    return Analysis::Question([yes, no]);
                };
                let taken = (range(class).0 + range(class).1) / W::of(2);
                let (mut more, mut fewer) = (yes.clone(), no.clone());
                (more[class], fewer[class]) = (charged[class] + taken + W::one(), position[class] - taken);
                cases.extend([[more, no], [yes, fewer]]);
                Step::Cut { class, taken: taken.count() }
            }
        };
        proof.iter_mut().for_each(|proof| proof.push(step));
    }
    proof.map_or(Analysis::Unsettled, Analysis::Refuted)
}
