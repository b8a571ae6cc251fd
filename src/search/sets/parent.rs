//! A node that needs a question, and which nodes of the next layer would suit it as an answer.
//!
//! As a point for [`super::nearest`], a node is its counts and then the slack of each translate.

use super::bounds::{binding_translates, heaviest_class};
use super::nearest::Target;
use super::plan::Plan;
use crate::search::wide::Wide;

/// How far from a half an answer is whose slack differs by all of it. A class that it takes whole is 1 away.
const SLACK_DISTANCE: f64 = 0.15;

/// How far from a half a light class is, at most, if to mend it would use up a slack.
const MENDING_DISTANCE: f64 = 4.5;

/// How far a host is that would use up a slack: if it is raised, and if the answer is.
const HOST_DISTANCES: [f64; 2] = [1.5, 0.55];

/// The share of a slack that may be spent on raising one entry of a node to half.
const CHEAP: f64 = 0.025;

/// The share of each slack that the other answer must keep, once it is below its floor.
const KEPT_BY_THE_REST: f64 = 0.6;

/// The trouble of an answer for its squared distance from the average. Slacks that it merely keeps count 1 each.
const ECCENTRICITY: f64 = 2.5;

/// How much that squared distance may exceed the one after an even question.
const MAX_DRIFT: f64 = 2.;

/// Smaller counts cannot be near their average.
const LEAST_AVERAGE: f64 = 4.;

pub(super) struct Parent<W> {
    /// Without class 0, which goes wherever there is room.
    pub counts: Vec<W>,
    /// The counts as floats.
    rough: Vec<f64>,
    /// For each translate that binds the answers.
    slacks: Vec<f64>,
    /// For each entry of an answer, the largest share of a slack that one more there takes.
    costs: Vec<f64>,
    /// Where the answers to an even question lie.
    pub halves: Vec<Target>,
}

impl<W: Wide> Parent<W> {
    pub fn new(counts: &[W], plan: &Plan, next: &Plan) -> Self {
        let counts = [&counts[1..2], &counts[1..]].concat();
        let mut slacks = plan.scales.slacks(&counts);
        slacks.truncate(binding_translates(&counts));
        let scarcities: Vec<f64> = slacks.iter().map(|slack| 1. / slack).collect();
        let cost = |k| next.scales.weights(k).iter().zip(&scarcities).map(|(weight, scarcity)| weight * scarcity);
        let costs = (0..counts.len() - 1).map(|k| cost(k).fold(0., f64::max)).collect();
        let rough = counts.iter().map(|count| count.float()).collect();
        let mut parent = Self { counts, rough, slacks, costs, halves: Vec::new() };
        parent.halves = parent.halves();
        parent
    }

    fn halves(&self) -> Vec<Target> {
        let count = |k: usize| {
            let (half, size) = (self.half(k), self.rough[k] - self.rough[k + 1]);
            let odd = if (self.counts[k] - self.counts[k + 1]).is_odd() { 0.5 } else { 0. };
            Target { axis: k, least: half - odd, most: half + odd, weights: [self.weight(k, size); 2] }
        };
        let slack = |(j, &slack): (usize, &f64)| {
            let weights = [SLACK_DISTANCE / slack; 2];
            Target { axis: self.costs.len() + j, least: slack, most: slack, weights }
        };
        let counts = self.entries(heaviest_class(&self.counts)).map(count).filter(matters);
        counts.chain(self.slacks.iter().enumerate().map(slack)).collect()
    }

    /// Where the nodes lie that little slack would raise to cover this answer.
    pub fn hosts(&self, answer: &[W]) -> Vec<Target> {
        let target = |k: usize| {
            let (count, cost) = (answer[k].float(), self.costs[k]);
            Target { axis: k, least: count, most: count, weights: HOST_DISTANCES.map(|distance| cost * distance) }
        };
        self.entries(heaviest_class(answer)).map(target).filter(matters).collect()
    }

    /// Whether an answer with `count` at entry `k` is better raised to half, than made up for by the other answer.
    #[inline]
    pub fn is_cheap_to_halve(&self, k: usize, count: f64) -> bool {
        (self.half(k) - count) * self.costs[k] < CHEAP
    }

    /// How much trouble the other answer promises, if one is the node at `point`, unless it is too much.
    pub fn trouble(&self, point: &[f64], plan: &Plan) -> Option<f64> {
        let (counts, slacks) = point.split_at(self.costs.len());
        let pairs = self.slacks.iter().zip(slacks).zip(plan.scales.leeway());
        let mut rest_slacks: Vec<f64> = pairs.map(|((own, node), leeway)| 2. * own - node + leeway).collect();
        let (mut eccentricity, mut if_even) = (0., 0.);
        for (k, &count) in counts.iter().enumerate() {
            let least = if k > 0 && self.is_cheap_to_halve(k, count) { self.half(k) } else { self.rough[k + 1] };
            let taken = count.max(least).min(self.rough[k]);
            if taken != count {
                plan.scales.add(&mut rest_slacks, k, count - taken);
            }
            let average = plan.average[k];
            if k > 0 && average > LEAST_AVERAGE {
                let weight = self.weight(k, average - plan.average[k + 1]);
                let squared_distance = |count: f64| (count - average) * weight * (count - average) * weight;
                eccentricity += squared_distance(2. * self.half(k) - taken);
                if_even += squared_distance(self.half(k));
            }
        }
        let tightening = |(j, (&before, &after)): (usize, (&f64, &f64))| {
            (after >= plan.least_slack(j, before, KEPT_BY_THE_REST)).then(|| before / after)
        };
        let tightening: Option<f64> = self.slacks.iter().zip(&rest_slacks).enumerate().map(tightening).sum();
        (eccentricity <= if_even + MAX_DRIFT).then_some(tightening? + ECCENTRICITY * eccentricity)
    }

    /// The entries that tell answers apart, heaviest first since those rule out most.
    fn entries(&self, heaviest: usize) -> impl Iterator<Item = usize> {
        (1..self.costs.len().min(heaviest + 2)).rev()
    }

    fn half(&self, k: usize) -> f64 {
        self.rough[k].midpoint(self.rough[k + 1])
    }

    /// How much one more at entry `k` matters. It is lost in a large class, and cheap in a light one.
    fn weight(&self, k: usize, size: f64) -> f64 {
        (2. / (size + 1.)).min(self.costs[k] * MENDING_DISTANCE)
    }
}

/// Whether any count on this axis is far enough from the target to be worth the time.
fn matters(target: &Target) -> bool {
    target.weights[0] * target.most.max(1.) > 0.01
}
