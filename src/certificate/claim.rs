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
    /// For every n in `numbers` and every e from `from_lies` on, the fewest questions less 3e lies in `extra`.
    NumbersWithEveryLie {
        /// The sizes of the game, from 3 up.
        numbers: RangeInclusive<Count>,
        /// The fewest lies that the claim speaks of.
        from_lies: u32,
        /// The bounds on the c of 3e + c.
        extra: RangeInclusive<u32>,
    },
    /// For every e from `from_lies` on, the largest n that 3e + `extra` questions can handle lies in `largest`.
    LargestWithEveryLie {
        /// The bounds on that n, from 3 up.
        largest: RangeInclusive<Count>,
        /// The fewest lies that the claim speaks of.
        from_lies: u32,
        /// The c of 3e + c.
        extra: u32,
    },
    /// With e lies, one number needs no question, and two need 2e + 1.
    OneOrTwo,
}

/// What a claim's strategy must win.
pub(crate) enum Goal {
    /// A position in cumulative counts, in so many questions.
    Position(Vec<Count>, u32),
    /// So many numbers in 3e + `extra` questions, for every e.
    EveryLie { numbers: Count, extra: u32 },
    /// The claim is a theorem.
    Nothing,
}

impl Claim {
    /// The largest new game that the claim's strategy wins, unless it starts in the middle of one,
    /// or the claim is for every number of lies.
    pub fn largest_game(&self) -> Option<Game> {
        let (position, _) = self.won()?;
        let game = Game::new(position[0].min(MAX_NUMBERS), position.len() as u32 - 1).ok();
        game.filter(|_| position.first() == position.last())
    }

    /// The first version of the file format that has this claim.
    pub(super) fn version(&self) -> u32 {
        if self.won().is_some() { 1 } else { 2 }
    }

    pub(crate) fn goal(&self) -> Goal {
        match self {
            Self::Numbers { numbers, lies, questions } => {
                Goal::Position(start(*numbers.end(), *lies), *questions.end())
            }
            Self::Position { position, questions } => Goal::Position(position.cumulative(), *questions.end()),
            Self::Largest { largest, lies, questions } => Goal::Position(start(*largest.start(), *lies), *questions),
            Self::NumbersWithEveryLie { numbers, extra, .. } => {
                Goal::EveryLie { numbers: *numbers.end(), extra: *extra.end() }
            }
            Self::LargestWithEveryLie { largest, extra, .. } => {
                Goal::EveryLie { numbers: *largest.start(), extra: *extra }
            }
            Self::OneOrTwo => Goal::Nothing,
        }
    }

    /// The goal, if it is one position: only such a claim has a strategy that can be played.
    pub(crate) fn won(&self) -> Option<(Vec<Count>, u32)> {
        if let Goal::Position(position, questions) = self.goal() { Some((position, questions)) } else { None }
    }

    /// A position in cumulative counts, and a number of questions that must not win it.
    pub(crate) fn lost(&self) -> Option<(Vec<Count>, u32)> {
        Some(match self {
            Self::Numbers { numbers, lies, questions } => {
                (start(*numbers.start(), *lies), questions.start().checked_sub(1)?)
            }
            Self::Position { position, questions } => (position.cumulative(), questions.start().checked_sub(1)?),
            Self::Largest { largest, lies, questions } => (start(largest.end().saturating_add(1), *lies), *questions),
            // By translation each further lie costs three questions more, so the first loss gives the rest.
            Self::NumbersWithEveryLie { numbers, from_lies, extra } => {
                (start(*numbers.start(), *from_lies), (3 * from_lies + extra.start()).checked_sub(1)?)
            }
            Self::LargestWithEveryLie { largest, from_lies, extra } => {
                (start(largest.end().saturating_add(1), *from_lies), 3 * from_lies + extra)
            }
            Self::OneOrTwo => return None,
        })
    }

    /// [`Self::won`] as numbers and questions, if it is a new game with so many lies.
    pub(crate) fn new_game_won(&self, lies: u32) -> Option<(Count, u32)> {
        as_new_game(self.won()?, lies)
    }

    /// [`Self::lost`] as numbers and questions, if it is a new game with so many lies.
    pub(crate) fn new_game_lost(&self, lies: u32) -> Option<(Count, u32)> {
        as_new_game(self.lost()?, lies)
    }
}

fn as_new_game((position, questions): (Vec<Count>, u32), lies: u32) -> Option<(Count, u32)> {
    (position.len() - 1 == lies as usize && position.first() == position.last()).then(|| (position[0], questions))
}

fn start(numbers: Count, lies: u32) -> Vec<Count> {
    vec![numbers; lies as usize + 1]
}

/// The ends of a range of constants, each as `3e+C`.
pub(super) fn formulas(extra: &RangeInclusive<u32>) -> RangeInclusive<String> {
    format!("3e+{}", extra.start())..=format!("3e+{}", extra.end())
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
            Self::NumbersWithEveryLie { numbers, from_lies, extra } => {
                let (numbers, questions) = (span(numbers, " to "), between(&formulas(extra), "question"));
                write!(f, "for every e >= {from_lies}, {numbers} numbers with e lies need {questions}")
            }
            Self::LargestWithEveryLie { largest, from_lies, extra } => {
                let game = format!("the largest game for 3e+{extra} questions and e lies");
                write!(f, "for every e >= {from_lies}, {game} has {}", between(largest, "number"))
            }
            Self::OneOrTwo => {
                write!(f, "for every e, 1 number with e lies needs no question, and 2 numbers need exactly 2e+1")
            }
        }
    }
}
