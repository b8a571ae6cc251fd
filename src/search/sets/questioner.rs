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
    /// How many nodes may fail without proof before the attempt is given up, and how many have.
    max_failures: usize,
    failures: usize,
    /// How many questions have been looked for.
    asked: usize,
    /// After so many setbacks a node fails, since its parents have better choices than it has.
    max_setbacks: u32,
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
        // The first attempt is small, and so the place for a refutation of many steps.
        let (max_failures, max_setbacks) = match attempt {
            0 => (8, u32::MAX),
            _ => (64 << attempt.min(5), 2u32.saturating_pow(2 * attempt - 1)),
        };
        let analysis_steps = 1024 << attempt.min(40);
        Self { effort, losses, policies, max_failures, failures: 0, asked: 0, max_setbacks, analysis_steps }
    }

    /// The answers to a question that avoids all known losses. If none is found, that is recorded.
    pub fn ask(&mut self, position: &[W], questions: u32) -> Option<[Vec<W>; 2]> {
        self.asked += 1;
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
            self.suspect(position, questions);
        }
        None
    }

    /// Whether a node has had too many setbacks. It is then avoided from now on.
    pub fn abandons(&mut self, position: &[W], questions: u32, setbacks: u32) -> bool {
        let is_abandoned = setbacks > self.max_setbacks;
        if is_abandoned {
            self.suspect(position, questions);
        }
        is_abandoned
    }

    fn suspect(&mut self, position: &[W], questions: u32) {
        self.losses.add_suspect(position, questions);
        self.failures += 1;
    }

    /// Whether the position is known or suspected to be lost.
    pub fn avoids(&mut self, position: &[W], questions: u32) -> bool {
        self.losses.find(position, questions, self.effort).is_some()
    }

    /// A large strategy may have more failures, since it is dearer to begin again.
    pub fn gives_up(&self) -> bool {
        self.effort.is_used_up() || self.failures > self.max_failures + self.asked / 16
    }
}
