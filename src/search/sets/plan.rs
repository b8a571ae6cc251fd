//! How the first position's slack is spent over the questions.
//!
//! Every node that is raised to serve a second position uses up slack. Spent early, none is left for
//! the wide layers; never spent, it lets them grow. So each translate has a floor that falls with the
//! questions. Slacks are shares of the translate's leaves here, which an even split leaves unchanged.
//!
//! The constants here and in [`super::parent`] and [`super::planned`] were tuned for the fewest nodes.
//! None decides a value, and none is delicate.

use super::bounds::binding_translates;
use super::slacks::Scales;
use crate::search::wide::Wide;

/// Of the slack above its last floor, a translate keeps this much at the first question.
const KEPT_AT_FIRST: f64 = 0.4;

/// A translate with so many lies more than the tightest is held to its floor strictly.
const DEEP: usize = 5;

/// The plan at one number of questions.
pub(super) struct Plan {
    /// The position that halving every class exactly would lead to. Nodes near it can serve each other.
    pub average: Vec<f64>,
    pub scales: Scales,
    questions: u32,
    first_questions: u32,
    first_slacks: Vec<f64>,
    tightest: usize,
    floors: Vec<f64>,
}

impl Plan {
    pub fn new<W: Wide>(position: &[W], questions: u32) -> Self {
        let scales = Scales::new(position.len() - 1, questions);
        let mut first_slacks = scales.slacks(position);
        first_slacks.truncate(binding_translates(position));
        let tightest = (0..first_slacks.len()).min_by(|&i, &j| first_slacks[i].total_cmp(&first_slacks[j]));
        Self {
            questions,
            average: position.iter().map(|count| count.float()).collect(),
            scales,
            first_questions: questions,
            floors: first_slacks.clone(),
            first_slacks,
            tightest: tightest.unwrap_or(0),
        }
    }

    /// The plan for one question fewer.
    pub fn next(&self) -> Self {
        let questions = self.questions.saturating_sub(1);
        let in_tightest = |questions: u32| f64::from(questions.saturating_sub(3 * self.tightest as u32));
        let kept = KEPT_AT_FIRST * in_tightest(questions) / in_tightest(self.first_questions).max(1.);
        let floor = |(j, &first): (usize, &f64)| {
            // Translates with more lies than the tightest outlast it. With this much, their nodes
            // fall below perfect positions within some 20 questions.
            let last = if j < self.tightest { 1. - (1. - first).max(0.).sqrt() } else { 0. };
            last + (first - last) * kept
        };
        Self {
            questions,
            average: self.average.windows(2).map(|pair| pair[0].midpoint(pair[1])).chain([0.]).collect(),
            scales: Scales::new(self.average.len() - 1, questions),
            floors: self.first_slacks.iter().enumerate().map(floor).collect(),
            first_slacks: self.first_slacks.clone(),
            ..*self
        }
    }

    /// The least slack that a step may leave in translate `j`: its floor, or the share `kept` of what it had.
    pub fn least_slack(&self, j: usize, before: f64, kept: f64) -> f64 {
        let kept = if j + DEEP <= self.tightest { 0.99 } else { kept };
        self.floors.get(j).map_or(before * kept, |floor| floor.min(before * kept))
    }

    /// How hard a node with these slacks is to split, besides what all nodes have in common.
    pub fn difficulty(&self, slacks: &[f64]) -> f64 {
        slacks.iter().enumerate().filter(|&(j, _)| j != self.tightest).map(|(_, slack)| 1. / slack).sum()
    }
}
