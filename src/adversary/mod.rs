//! Single games: the adversaries, the interactor and replay.

mod interactor;
mod overrun;
mod play;
mod replay;
mod streams;

pub use interactor::Interactor;
pub(crate) use play::{Opponent, play_script};
pub use play::{Played, play_game};
pub use replay::Replay;

use crate::game::{Answer, Question};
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

    /// How many more questions the best solver needs from the referee's position.
    pub fn questions_to_go(&mut self, referee: &Referee) -> Estimate<u32> {
        self.0.questions_to_go(referee)
    }

    /// A legal answer, and the account after it. Of two that are equally hard it takes the one that
    /// leaves more candidates with more lies to spend, and then yes.
    pub fn answer(&mut self, referee: &Referee, question: &Question) -> (Answer, Referee) {
        let legal =
            [Answer::No, Answer::Yes].into_iter().filter_map(|answer| Some((answer, referee.after(question, answer)?)));
        let hardness = |(_, after): &(Answer, Referee)| {
            let to_go = self.questions_to_go(after);
            (to_go.lower(), to_go.upper().unwrap_or(u32::MAX), Evaluator::counts(after).counts().to_vec())
        };
        legal.max_by_key(hardness).expect("each possible number agrees with one of the answers")
    }
}
