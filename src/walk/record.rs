//! One game as it was played, and how it is shown to people.

use std::fmt::Write;

use super::{Challenge, Fault, Referee};
use crate::game::numbering::write_comparison;
use crate::game::{Answer, Candidate, Game, Protocol, Question};

/// One game, as it was played.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Record {
    /// What was played.
    pub game: Game,
    /// The questions and their answers.
    pub rounds: Vec<Round>,
    /// The number that the solver named, if it got that far.
    pub named: Option<Candidate>,
    /// A last question that got no answer.
    pub unanswered: Option<Question>,
}

/// A question and its answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Round {
    /// What the solver asked.
    pub question: Question,
    /// What the adversary said.
    pub answer: Answer,
}

impl Round {
    pub(crate) fn answers(rounds: &[Self]) -> Vec<Answer> {
        rounds.iter().map(|round| round.answer).collect()
    }
}

impl Record {
    /// A game before its first move.
    pub fn new(game: Game) -> Self {
        Self { game, rounds: Vec::new(), named: None, unanswered: None }
    }

    /// The answers alone.
    pub fn answers(&self) -> Vec<Answer> {
        Round::answers(&self.rounds)
    }

    /// The numbers that fit the answers.
    pub fn possible(&self) -> Question {
        let play = |referee: Referee, round: &Round| referee.after(&round.question, round.answer);
        self.rounds.iter().try_fold(Referee::new(self.game), play).map(|end| end.possible()).unwrap_or_default()
    }

    /// The answers, counted from 1, that are lies if the secret is this number.
    pub fn lies_against(&self, secret: Candidate) -> Vec<usize> {
        let is_lie = |round: &Round| {
            self.game.charge(0, Answer::yes_if(round.question.contains(secret)), round.answer) != Some(0)
        };
        (1..).zip(&self.rounds).filter(|(_, round)| is_lie(round)).map(|(number, _)| number).collect()
    }

    /// The fault that the record itself shows, if any: a question that the game does not allow, else a
    /// wrong number, else too many questions.
    pub(crate) fn fault(&self, challenge: &Challenge) -> Option<Fault> {
        let wrong = self.named.filter(|&named| self.possible() != Question::from_iter([named]));
        let overrun = (self.rounds.len() > challenge.budget as usize).then_some(Fault::OverBudget(challenge.budget));
        self.illegal_question().map(|(_, fault)| fault).or(wrong.map(Fault::Wrong)).or(overrun)
    }

    /// The first question that the game does not allow, with the number of rounds before it.
    pub(crate) fn illegal_question(&self) -> Option<(usize, Fault)> {
        let questions = self.rounds.iter().map(|round| &round.question).chain(&self.unanswered);
        questions.enumerate().find_map(|(index, question)| Some((index, Fault::of_question(question, self.game)?)))
    }

    /// The game round by round, then the numbers that fit it and where the lies fell for each.
    pub fn describe(&self, protocol: Protocol) -> String {
        const SECRETS_SHOWN: usize = 4;
        let mut text = String::new();
        let spoken = |Round { question, .. }: &Round| {
            write_comparison(protocol, question, self.game)
                .unwrap_or_else(|| format!("in {}", abridged(question, protocol)))
                + "?"
        };
        let questions: Vec<String> = self.rounds.iter().map(spoken).collect();
        let width = questions.iter().map(String::len).max().unwrap_or(0);
        for ((number, round), question) in (1..).zip(&self.rounds).zip(&questions) {
            _ = writeln!(text, "{number:>4}. {question:width$}  {}", round.answer);
        }
        if let Some(named) = self.named {
            _ = writeln!(text, "      the solver names {}", protocol.write_number(named));
        }
        let possible = self.possible();
        _ = write!(text, "Still possible: {}", abridged(&possible, protocol));
        for secret in possible.ranges().flatten().take(if self.rounds.is_empty() { 0 } else { SECRETS_SHOWN }) {
            let lies: Vec<String> = self.lies_against(secret).iter().map(usize::to_string).collect();
            let secret = protocol.write_number(secret);
            _ = match &lies[..] {
                [] => write!(text, "\n  {secret}, if no answer was a lie"),
                [lie] => write!(text, "\n  {secret}, if answer {lie} was a lie"),
                _ => write!(text, "\n  {secret}, if answers {} were lies", lies.join(", ")),
            };
        }
        text
    }
}

/// A set for people to read: its first few ranges.
pub(crate) fn abridged(set: &Question, protocol: Protocol) -> String {
    const SHOWN: usize = 8;
    let shown: Question = set.ranges().take(SHOWN).collect();
    match set.count() - shown.count() {
        0 => format!("{{{}}}", protocol.write_set(&shown)),
        more => format!("{{{} and {more} more}}", protocol.write_set(&shown)),
    }
}
