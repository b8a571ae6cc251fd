//! The strongest opponent: it gives the answer that leaves the most questions to go.

use std::cmp::Ordering;

use crate::game::{Answer, Count, Question};
use crate::search::Estimate;
use crate::solvers::Evaluator;
use crate::walk::Referee;

/// Chooses answers by the search's values, and by its proved bounds where a value is open.
#[derive(Debug, Default)]
pub struct Adversary(Evaluator);

impl Adversary {
    /// An adversary that has not looked at any position yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// An adversary that takes the lower bounds for the values, and so needs microseconds for an answer.
    pub(crate) fn by_bounds() -> Self {
        Self(Evaluator::by_bounds())
    }

    /// How many more questions the best solver needs from the referee's position.
    pub fn questions_to_go(&mut self, referee: &Referee) -> Estimate<u32> {
        self.0.questions_to_go(referee)
    }

    /// A legal answer, and the account after it. Of two that are equally hard it takes the one that
    /// leaves more candidates with more lies to spend, and then yes.
    pub fn answer(&mut self, referee: &Referee, question: &Question) -> (Answer, Referee) {
        self.answer_or(Answer::Yes, 0, referee, question)
    }

    /// The same, with this answer for a tie. Counts that differ by at most `tolerance` in each class are a tie too.
    pub(super) fn answer_or(
        &mut self,
        tie: Answer,
        tolerance: Count,
        referee: &Referee,
        question: &Question,
    ) -> (Answer, Referee) {
        let [Some(yes), Some(no)] = Answer::BOTH.map(|answer| referee.after(question, answer)) else {
            return referee.after_preferring(question, tie);
        };
        let [after_yes, after_no] = [&yes, &no].map(|after| {
            let to_go = self.questions_to_go(after);
            ((to_go.lower(), to_go.upper().unwrap_or(u32::MAX)), Evaluator::counts(after))
        });
        let is_even =
            after_yes.1.counts().iter().zip(after_no.1.counts()).all(|(yes, no)| yes.abs_diff(*no) <= tolerance);
        let by_counts = if is_even { Ordering::Equal } else { after_yes.1.counts().cmp(after_no.1.counts()) };
        match (after_yes.0.cmp(&after_no.0).then(by_counts), tie) {
            (Ordering::Greater, _) | (Ordering::Equal, Answer::Yes) => (Answer::Yes, yes),
            (Ordering::Less, _) | (Ordering::Equal, Answer::No) => (Answer::No, no),
        }
    }
}
