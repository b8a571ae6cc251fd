//! The strongest opponent: it gives the answer that leaves the most questions to go.

mod interactor;
mod timed;

use std::collections::HashMap;

pub use interactor::Interactor;

use super::Referee;
use crate::game::{Answer, Count, Position, Question};
use crate::search::{Estimate, Search};

/// Low enough that an answer comes within a second or so, even where a value stays open.
const EFFORT: u64 = 500_000;

/// The most values that are remembered.
const MEMORY: usize = 1 << 16;

/// Chooses answers by the search's values, and by its proved bounds where a value is open.
#[derive(Debug, Default)]
pub struct Adversary {
    values: HashMap<Position, Estimate<u32>>,
}

impl Adversary {
    /// An adversary that has not looked at any position yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many more questions the best solver needs from the referee's position.
    pub fn questions_to_go(&mut self, referee: &Referee) -> Estimate<u32> {
        if self.values.len() >= MEMORY {
            self.values.clear();
        }
        let solve = |position: &Position| Search::new().effort(EFFORT).solve(position).questions();
        *self.values.entry(position(referee)).or_insert_with_key(solve)
    }

    /// A legal answer, and the account after it. Of two that are equally hard it takes the one that
    /// leaves more candidates with more lies to spend, and then yes.
    pub fn answer(&mut self, referee: &Referee, question: &Question) -> (Answer, Referee) {
        let legal =
            [Answer::No, Answer::Yes].into_iter().filter_map(|answer| Some((answer, referee.after(question, answer)?)));
        let hardness = |(_, after): &(Answer, Referee)| {
            let to_go = self.questions_to_go(after);
            (to_go.lower(), to_go.upper().unwrap_or(u32::MAX), position(after).counts().to_vec())
        };
        legal.max_by_key(hardness).expect("each possible number agrees with one of the answers")
    }
}

fn position(referee: &Referee) -> Position {
    let mut counts = vec![0; referee.game().lies() as usize + 1];
    for (numbers, lies) in referee.runs() {
        counts[lies as usize] += Count::from(numbers.end() - numbers.start()) + 1;
    }
    Position::new(counts).expect("a referee always has a possible number")
}
