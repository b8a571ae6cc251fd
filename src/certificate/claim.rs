//! What a certificate says, and the win and the loss that it therefore has to prove.

use std::fmt;
use std::ops::RangeInclusive;

use crate::game::{Count, Game, MAX_NUMBERS, Position};
use crate::text::{counted, span};

/// A statement about the game with arbitrary sets as questions. Ranges include both ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Claim {
    /// For every n in `numbers`, the fewest questions that suffice lies in `questions`.
    Numbers {
        /// The sizes of the game.
        numbers: RangeInclusive<Count>,
        /// How many answers may be lies.
        lies: u32,
        /// The bounds on the value.
        questions: RangeInclusive<u32>,
    },
    /// The fewest questions that suffice from `position` lies in `questions`.
    Position {
        /// Where play starts.
        position: Position,
        /// The bounds on the value.
        questions: RangeInclusive<u32>,
    },
    /// The largest n that `questions` questions can handle lies in `largest`.
    Largest {
        /// The bounds on that n.
        largest: RangeInclusive<Count>,
        /// How many answers may be lies.
        lies: u32,
        /// How many questions there are.
        questions: u32,
    },
}

impl Claim {
    /// The largest new game that the claim's strategy wins, unless it starts in the middle of one.
    pub fn largest_game(&self) -> Option<Game> {
        let (position, _) = self.won();
        let game = Game::new(position[0].min(MAX_NUMBERS), position.len() as u32 - 1).ok();
        game.filter(|_| position.first() == position.last())
    }

    /// A position in cumulative counts, and a number of questions that must win it.
    pub(crate) fn won(&self) -> (Vec<Count>, u32) {
        match self {
            Self::Numbers { numbers, lies, questions } => (start(*numbers.end(), *lies), *questions.end()),
            Self::Position { position, questions } => (position.cumulative(), *questions.end()),
            Self::Largest { largest, lies, questions } => (start(*largest.start(), *lies), *questions),
        }
    }

    /// A position in cumulative counts, and a number of questions that must not win it.
    pub(crate) fn lost(&self) -> Option<(Vec<Count>, u32)> {
        Some(match self {
            Self::Numbers { numbers, lies, questions } => {
                (start(*numbers.start(), *lies), questions.start().checked_sub(1)?)
            }
            Self::Position { position, questions } => (position.cumulative(), questions.start().checked_sub(1)?),
            Self::Largest { largest, lies, questions } => (start(largest.end().saturating_add(1), *lies), *questions),
        })
    }

    /// [`Self::won`] as numbers and questions, if it is a new game with so many lies.
    pub(crate) fn new_game_won(&self, lies: u32) -> Option<(Count, u32)> {
        as_new_game(self.won(), lies)
    }

    /// [`Self::lost`] as numbers and questions, if it is a new game with so many lies.
    pub(crate) fn new_game_lost(&self, lies: u32) -> Option<(Count, u32)> {
        as_new_game(self.lost()?, lies)
    }
}

fn as_new_game((position, questions): (Vec<Count>, u32), lies: u32) -> Option<(Count, u32)> {
    (position == start(position[0], lies)).then(|| (position[0], questions))
}

fn start(numbers: Count, lies: u32) -> Vec<Count> {
    vec![numbers; lies as usize + 1]
}

/// Whether these claims together say that `game` needs exactly `questions` questions.
///
/// The only inference is that fewer numbers, or more questions, never make a game harder. Claims
/// are about arbitrary sets, so they establish nothing for other questions.
pub fn establishes(claims: &[Claim], game: Game, questions: u32) -> bool {
    let Some(game) = game.classical() else { return false };
    let mut wins = claims.iter().filter_map(|claim| claim.new_game_won(game.lies()));
    let mut losses = claims.iter().filter_map(|claim| claim.new_game_lost(game.lies()));
    wins.any(|(numbers, won)| numbers >= game.numbers() && won <= questions)
        && (questions == 0 || losses.any(|(numbers, lost)| numbers <= game.numbers() && lost + 1 >= questions))
}

/// The claim as a sentence.
impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn between<T: PartialEq + fmt::Display>(range: &RangeInclusive<T>, noun: &str) -> String {
            match range.start() == range.end() {
                true => format!("exactly {}", counted(range.end(), noun)),
                false => format!("between {} and {}", range.start(), counted(range.end(), noun)),
            }
        }
        match self {
            Self::Numbers { numbers, lies, questions } => {
                let verb = if *numbers.end() == 1 { "needs" } else { "need" };
                let (numbers, lies) = (counted(span(numbers, " to "), "number"), counted(lies, "lie"));
                write!(f, "{numbers} with {lies} {verb} {}", between(questions, "question"))
            }
            Self::Position { position, questions } => {
                write!(f, "the position {position} needs {}", between(questions, "question"))
            }
            Self::Largest { largest, lies, questions } => {
                let (questions, lies) = (counted(questions, "question"), counted(lies, "lie"));
                write!(f, "the largest game for {questions} and {lies} has {}", between(largest, "number"))
            }
        }
    }
}
