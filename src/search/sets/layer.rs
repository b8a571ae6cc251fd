//! The positions that a strategy must win with the same number of questions left.
//!
//! A strategy for a position serves every smaller one. So an answer does not get a node of its own
//! if some node can be raised to cover it and still pass the bounds. This is what keeps a strategy
//! to hundreds of nodes where remembering equal positions would need millions.

use std::cell::OnceCell;

use super::bounds::{all_charged, covers, slack};
use super::losses::Losses;
use super::perfect::perfect_positions;
use crate::search::effort::Effort;
use crate::search::wide::Wide;

/// The price of a merge is the share of the remaining slack that it uses, in so many parts.
const PARTS: u32 = 256;

pub(super) struct Layer<W> {
    pub questions: u32,
    /// Entry 0 is the most candidates that any answer brings here.
    pub nodes: Vec<Vec<W>>,
    /// The candidates of the first position. No count need be larger.
    everyone: W,
    perfect: OnceCell<Vec<Vec<W>>>,
}

/// A node that can be raised to cover a position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Offer {
    price: u32,
    node: usize,
}

impl<W: Wide> Layer<W> {
    pub fn first(position: &[W], questions: u32) -> Self {
        Self { questions, nodes: vec![position.to_vec()], everyone: position[0], perfect: OnceCell::new() }
    }

    /// An empty layer for the answers to this one's questions.
    pub fn next(&self) -> Self {
        Self { questions: self.questions.saturating_sub(1), nodes: Vec::new(), perfect: OnceCell::new(), ..*self }
    }

    /// Finds or makes nodes for the two answers to a question, and returns their numbers.
    pub fn admit(
        &mut self,
        parent: &[W],
        mut answers: [Vec<W>; 2],
        losses: &Losses<W>,
        effort: &mut Effort<'_>,
    ) -> [usize; 2] {
        answers.sort_by(|one, other| other.iter().rev().cmp(one.iter().rev()));
        let [heavier, lighter] = answers.map(|answer| self.rounded_up(answer));
        let (answer, offer) = match self.best_offer(&heavier, losses, effort) {
            Some(offer) => (heavier, Some(offer)),
            None => self.best_offer(&lighter, losses, effort).map_or((heavier, None), |offer| (lighter, Some(offer))),
        };
        let first = self.accept(answer, offer);
        // The first node may hold more than was asked of it, which lightens the second answer.
        let rest = self.rounded_up(remainder(parent, &self.nodes[first]));
        let offer = self.best_offer(&rest, losses, effort);
        [first, self.accept(rest, offer)]
    }

    /// A perfect position that covers this one, unless there is none or a node covers it already.
    fn rounded_up(&self, position: Vec<W>) -> Vec<W> {
        if position[1] <= W::one() {
            return position;
        }
        let perfect = self.perfect.get_or_init(|| perfect_positions(self.questions, position.len()));
        let cover = perfect.iter().find(|perfect| covers(perfect, &position));
        match cover.filter(|_| !self.nodes.iter().any(|node| covers(node, &position))) {
            Some(perfect) => perfect.iter().map(|&count| count.min(self.everyone)).collect(),
            None => position,
        }
    }

    fn accept(&mut self, position: Vec<W>, offer: Option<Offer>) -> usize {
        match offer {
            Some(Offer { node, .. }) => {
                self.nodes[node] = joined(&self.nodes[node], &position);
                node
            }
            None => {
                self.nodes.push(position);
                self.nodes.len() - 1
            }
        }
    }

    fn best_offer(&self, position: &[W], losses: &Losses<W>, effort: &mut Effort<'_>) -> Option<Offer> {
        effort.spend(self.nodes.len() / 4);
        if let Some(node) = self.nodes.iter().position(|node| covers(node, position)) {
            return Some(Offer { price: 0, node });
        }
        (0..self.nodes.len())
            .filter_map(|node| Some(Offer { price: self.price(node, position, losses, effort)?, node }))
            .min()
    }

    /// What it costs to raise a node until it covers `position`, if it can be done.
    fn price(&self, node: usize, position: &[W], losses: &Losses<W>, effort: &mut Effort<'_>) -> Option<u32> {
        let node = &self.nodes[node];
        // Nearly all merges fail on plain volume, which is tested first and without allocating.
        let weighted = node.iter().zip(position).zip(W::binomials(self.questions));
        if weighted.fold(W::zero(), |sum, ((&one, &other), &weight)| sum + one.max(other) * weight)
            > W::one() << self.questions
        {
            return None;
        }
        let raised = joined(node, position);
        if losses.find(&raised, self.questions, effort).is_some() {
            return None;
        }
        let share_used = |j: usize| {
            let slack_of = |position: &[W]| slack(&position[j..], self.questions - 3 * j as u32);
            let before = slack_of(node).min(slack_of(position));
            ((before - slack_of(&raised)) / (before / W::of(PARTS.into()) + W::one())).to_u32()
        };
        (0..raised.len()).take_while(|&j| j == 0 || raised[j] > W::of(2)).map(share_used).max()?
    }
}

/// The least position that covers both.
fn joined<W: Wide>(one: &[W], other: &[W]) -> Vec<W> {
    one.iter().zip(other).map(|(&one, &other)| one.max(other)).collect()
}

/// What one answer must hold if the other holds as much as `node` allows.
fn remainder<W: Wide>(parent: &[W], node: &[W]) -> Vec<W> {
    let mut rest = all_charged(parent);
    for class in 1..parent.len() {
        let spilled = (parent[class] - node[class]).max(W::zero());
        rest[class] += spilled;
    }
    rest
}
