//! Finds a question for one node, or learns that there is none.

use super::cases::{Analysis, analyse};
use super::heuristic::{SplitPolicy, guess};
use super::losses::Losses;
use crate::search::effort::Effort;
use crate::search::wide::Wide;

/// What one attempt at a strategy knows, prefers and may spend.
pub(super) struct Questioner<'a, 'e, W> {
    pub effort: &'a mut Effort<'e>,
    losses: &'a mut Losses<W>,
    /// A node takes the first of these that finds it a question.
    policies: [SplitPolicy; 5],
    /// How many more nodes may fail without proof before the attempt is given up.
    failures_left: usize,
    /// The steps allowed for the case analysis of one node.
    analysis_steps: u64,
}

impl<'a, 'e, W: Wide> Questioner<'a, 'e, W> {
    /// Later attempts vary the policy and raise both limits, so that with enough steps every node is settled.
    pub fn new(attempt: u32, losses: &'a mut Losses<W>, effort: &'a mut Effort<'e>) -> Self {
        use SplitPolicy::{Balanced, Middle, Tightest};
        let mut policies = [Tightest, Balanced(1.5), Balanced(0.1), Balanced(0.01), Middle];
        policies.rotate_left(attempt as usize % 5);
        losses.forget_suspects();
        let failures_left = if attempt == 0 { 8 } else { 64 << attempt.min(5) };
        Self { effort, losses, policies, failures_left, analysis_steps: 1024 << attempt.min(40) }
    }

    /// The answers to a question that avoids all known losses. If none is found, that is recorded.
    pub fn ask(&mut self, position: &[W], questions: u32) -> Option<[Vec<W>; 2]> {
        let mut policies = self.policies.into_iter();
        if let Some(answers) = policies.find_map(|policy| guess(position, questions, policy, self.losses, self.effort))
        {
            return Some(answers);
        }
        let is_proved = match analyse(position, questions, self.losses, self.effort, self.analysis_steps) {
            Analysis::Question(answers) => return Some(answers),
            Analysis::Refuted(steps) => self.losses.add_lemma(position, questions, steps),
            Analysis::Unsettled => false,
        };
        if !is_proved {
            self.losses.add_suspect(position, questions);
            self.failures_left = self.failures_left.saturating_sub(1);
        }
        None
    }

    /// Whether the position is known or suspected to be lost.
    pub fn avoids(&mut self, position: &[W], questions: u32) -> bool {
        self.losses.find(position, questions, self.effort).is_some()
    }

    pub fn gives_up(&self) -> bool {
        self.effort.is_used_up() || self.failures_left == 0
    }
}
