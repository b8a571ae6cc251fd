//! One game that shows a solver's fault.

use std::fmt;

use super::Referee;
use crate::game::{Answer, Candidate, Game, PlayError, Question};
use crate::text::counted;

/// A game, as it was played, and what went wrong at its end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample {
    /// What was played.
    pub game: Game,
    /// The questions and their answers.
    pub rounds: Vec<Round>,
    /// What the solver did after the last answer.
    pub fault: Fault,
}

/// A question and its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    /// What the solver asked.
    pub question: Question,
    /// What the adversary said.
    pub answer: Answer,
}

/// What a solver did wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// It named this number, which was not the only one possible, or not possible at all.
    Wrong(Candidate),
    /// It took more questions than this budget.
    OverBudget(u32),
    /// Its question held this number, which is not in the game.
    OutOfRange(Candidate),
    /// It returned an error although every answer was legal.
    Failed(PlayError),
    /// It panicked with this message.
    Panicked(String),
}

impl Counterexample {
    /// The answers as a string of `Y` and `N`.
    pub fn answers(&self) -> String {
        self.rounds.iter().map(|round| round.answer.letter()).collect()
    }

    /// The numbers that fit the answers.
    pub fn possible(&self) -> Question {
        let play = |referee: Referee, round: &Round| referee.after(&round.question, round.answer);
        self.rounds.iter().try_fold(Referee::new(self.game), play).map(|end| end.possible()).unwrap_or_default()
    }

    /// The answers, counted from 1, that are lies if the secret is this number.
    pub fn lies_against(&self, secret: Candidate) -> Vec<usize> {
        let is_lie = |round: &Round| round.question.contains(secret) != (round.answer == Answer::Yes);
        (1..).zip(&self.rounds).filter(|(_, round)| is_lie(round)).map(|(number, _)| number).collect()
    }

    /// The fault in one sentence.
    pub fn reason(&self) -> String {
        let after = counted(self.rounds.len(), "answer");
        match &self.fault {
            Fault::Wrong(named) if self.possible().contains(*named) => {
                format!(
                    "the solver named {named} after {after}, while {} numbers were possible",
                    self.possible().count()
                )
            }
            Fault::Wrong(named) => format!("the solver named {named} after {after}, but it cannot be the number"),
            Fault::OverBudget(budget) => format!("the solver asked more than {}", counted(budget, "question")),
            Fault::OutOfRange(number) => {
                format!("after {after} the solver asked about {number}, but the numbers end at {}", self.game.last())
            }
            Fault::Failed(error) => format!("the solver failed after {after}: {error}"),
            Fault::Panicked(message) => format!("the solver panicked after {after}: {message}"),
        }
    }

    /// Orders counterexamples: the shortest first, then the smallest game, then by answers.
    pub(super) fn rank(&self) -> impl Ord + use<> {
        let answers: Vec<Answer> = self.rounds.iter().map(|round| round.answer).collect();
        (answers.len(), self.game.lies(), self.game.numbers(), answers)
    }
}

/// A set for people to read: its first few ranges.
fn abridged(set: &Question) -> String {
    const SHOWN: usize = 8;
    let shown: Question = set.ranges().take(SHOWN).collect();
    match set.ranges().len() {
        0 => "{}".to_owned(),
        1..=SHOWN => format!("{{{shown}}}"),
        _ => format!("{{{shown} and {} more}}", set.count() - shown.count()),
    }
}

/// The game round by round, then the numbers that fit it and where the lies fell for each.
impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SECRETS_SHOWN: usize = 4;
        let questions: Vec<String> = self.rounds.iter().map(|round| abridged(&round.question) + "?").collect();
        let width = questions.iter().map(String::len).max().unwrap_or(0);
        for ((number, round), question) in (1..).zip(&self.rounds).zip(&questions) {
            writeln!(f, "{number:>4}. in {question:width$}  {}", round.answer)?;
        }
        if let Fault::Wrong(named) = self.fault {
            writeln!(f, "      the solver names {named}")?;
        }
        let possible = self.possible();
        write!(f, "Still possible: {}", abridged(&possible))?;
        for secret in possible.ranges().flatten().take(SECRETS_SHOWN) {
            let lies: Vec<String> = self.lies_against(secret).iter().map(usize::to_string).collect();
            match &lies[..] {
                [] => write!(f, "\n  {secret}, if no answer was a lie")?,
                [lie] => write!(f, "\n  {secret}, if answer {lie} was a lie")?,
                _ => write!(f, "\n  {secret}, if answers {} were lies", lies.join(", "))?,
            }
        }
        Ok(())
    }
}
