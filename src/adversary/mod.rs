//! The strongest opponent: it gives the answer that leaves the most questions to go.

mod interactor;
mod overrun;
mod play;
mod replay;
mod timed;

use std::collections::HashMap;
use std::fmt;
use std::ops::RangeInclusive;

pub use interactor::Interactor;
pub(crate) use play::play_script;
pub use play::{Played, play_game};
pub use replay::Replay;

use crate::game::{Answer, Ask, Candidate, Count, Position, Question};
use crate::search::comparison::{ComparisonSearch, OrderedPosition, Run};
use crate::search::{Estimate, Search};
use crate::walk::Referee;

/// Low enough that an answer comes within a second or so, even where a value stays open.
const EFFORT: u64 = 500_000;

/// The same for comparisons, whose search keeps what it learns from one answer to the next.
const COMPARISON_EFFORT: u64 = 4_000_000;

/// The most values that are remembered.
const MEMORY: usize = 1 << 16;

/// Chooses answers by the search's values, and by its proved bounds where a value is open.
#[derive(Default)]
pub struct Adversary {
    values: HashMap<Position, Estimate<u32>>,
    /// By number of lies.
    comparisons: HashMap<u32, ComparisonSearch>,
}

impl fmt::Debug for Adversary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Adversary").finish_non_exhaustive()
    }
}

impl Adversary {
    /// An adversary that has not looked at any position yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many more questions the best solver needs from the referee's position.
    pub fn questions_to_go(&mut self, referee: &Referee) -> Estimate<u32> {
        let game = referee.game();
        if game.ask() == Ask::Comparison {
            let search = self.comparisons.entry(game.lies()).or_insert_with(|| ComparisonSearch::new(game.lies()));
            return search.questions(&ordered(referee), &mut Search::new().effort(COMPARISON_EFFORT));
        }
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

fn ordered(referee: &Referee) -> OrderedPosition {
    let lives = referee.game().lies() + 1;
    let run = |(numbers, lies): (RangeInclusive<Candidate>, u32)| Run { size: size(&numbers), lives: lives - lies };
    referee.runs().map(run).collect()
}

fn size(numbers: &RangeInclusive<Candidate>) -> Count {
    Count::from(numbers.end() - numbers.start()) + 1
}

fn position(referee: &Referee) -> Position {
    let mut counts = vec![0; referee.game().lies() as usize + 1];
    for (numbers, lies) in referee.runs() {
        counts[lies as usize] += size(&numbers);
    }
    Position::new(counts).expect("a referee always has a possible number")
}
