//! Decides whether a position is won in so many questions.
//!
//! The strategy is built from the first question down, a layer at a time, on the bet that a position
//! which passes the bounds is won. When a node turns out to have no good question, that is
//! recorded, as a lemma if it was proved, and the layer above chooses again. So the descent ends with
//! a strategy, or with a lemma for the first position, or out of steps.

use super::cases::{Analysis, analyse};
use super::heuristic::{SplitPolicy, guess};
use super::layer::Layer;
use super::losses::{Loss, Losses, exported};
use crate::certificate::{Level, Node, Refutation, Strategy};
use crate::search::effort::Effort;
use crate::search::wide::Wide;

/// The most nodes in a strategy. It bounds memory, and keeps it within the size of a certificate.
const MAX_NODES: usize = 1 << 18;

pub(super) enum Decision {
    Won(Strategy),
    Lost(Refutation),
    Open,
}

/// How one attempt trades speed for care.
#[derive(Clone, Copy)]
struct Style {
    policy: SplitPolicy,
    /// How many nodes may fail without proof before the attempt is given up.
    max_failures: usize,
    /// The steps allowed for the case analysis of one node.
    analysis_steps: u64,
}

impl Style {
    /// The first attempt is quick and nearly always enough. Later ones vary the policy
    /// and raise both limits, so that with enough steps every node is settled.
    fn of_attempt(attempt: u32) -> Self {
        use SplitPolicy::{Level, Middle};
        Self {
            policy: [Level(0), Level(8), Level(14), Middle, Level(12), Level(15)][attempt as usize % 6],
            max_failures: 8 << attempt.min(8),
            analysis_steps: 1024 << attempt.min(40),
        }
    }
}

/// `position` is in cumulative counts and ends with a zero.
pub(super) fn decide<W: Wide>(position: &[W], questions: u32, effort: &mut Effort<'_>) -> Decision {
    let mut losses = Losses::new(questions);
    for attempt in 0.. {
        if let Some(Loss::Proved(reason)) = losses.find(position, questions, effort) {
            return Decision::Lost(losses.refutation(reason, questions));
        } else if effort.is_used_up() {
            break;
        }
        let mut descent = Descent { style: Style::of_attempt(attempt), losses: &mut losses, effort };
        if let Some(strategy) = descent.run(position, questions) {
            return Decision::Won(strategy);
        }
        losses.forget_suspects();
    }
    Decision::Open
}

/// For each node of a layer, where its answers lead.
type Links = Vec<Option<[usize; 2]>>;

struct Descent<'a, 'e, W> {
    style: Style,
    losses: &'a mut Losses<W>,
    effort: &'a mut Effort<'e>,
}

impl<W: Wide> Descent<'_, '_, W> {
    fn run(&mut self, position: &[W], questions: u32) -> Option<Strategy> {
        let mut finished: Vec<(Layer<W>, Links)> = Vec::new();
        let mut layer = Layer::first(position, questions);
        while !layer.nodes.is_empty() {
            let nodes = finished.iter().fold(layer.nodes.len(), |sum, (done, _)| sum + done.nodes.len());
            if self.effort.is_used_up() || nodes > MAX_NODES || self.losses.suspects() > self.style.max_failures {
                return None;
            }
            layer = match self.expand(&layer) {
                Some((next, links)) => {
                    finished.push((layer, links));
                    next
                }
                None => finished.pop()?.0,
            };
        }
        let export = |(layer, links): (Layer<W>, Links)| {
            let node = |(position, links): (&Vec<W>, _)| Node { counts: exported(position), links, line: 0 };
            Level { questions: layer.questions, entries: layer.nodes.iter().zip(links).map(node).collect(), line: 0 }
        };
        Some(Strategy { levels: finished.into_iter().rev().map(export).collect(), root: 0, line: 0 })
    }

    /// The next layer, unless some node of this one has no question or the steps run out.
    fn expand(&mut self, layer: &Layer<W>) -> Option<(Layer<W>, Links)> {
        // Heavy nodes go first: theirs are the answers that lighter ones can share.
        let mut order: Vec<usize> = (0..layer.nodes.len()).filter(|&node| layer.nodes[node][1] > W::one()).collect();
        order.sort_by(|&one, &other| layer.nodes[other].iter().rev().cmp(layer.nodes[one].iter().rev()));
        // Every node is tried even after one has failed, so that one step back mends them all.
        let asked: Vec<_> = order.iter().map(|&node| self.question(&layer.nodes[node], layer.questions)).collect();
        let asked: Vec<_> = asked.into_iter().collect::<Option<_>>()?;

        let mut next = layer.next();
        let mut links = vec![None; layer.nodes.len()];
        for (node, answers) in order.into_iter().zip(asked) {
            if self.effort.is_used_up() {
                return None;
            }
            links[node] = Some(next.admit(&layer.nodes[node], answers, self.losses, self.effort));
        }
        Some((next, links))
    }

    /// The answers to a question that avoids all known losses. If none is found, that is recorded.
    fn question(&mut self, position: &[W], questions: u32) -> Option<[Vec<W>; 2]> {
        if let Some(answers) = guess(position, questions, self.style.policy, self.losses, self.effort) {
            return Some(answers);
        }
        match analyse(position, questions, self.losses, self.effort, self.style.analysis_steps) {
            Analysis::Question(answers) => return Some(answers),
            Analysis::Refuted(steps) => self.losses.add_lemma(position, questions, steps),
            Analysis::Unsettled => self.losses.add_suspect(position, questions),
        }
        None
    }
}
