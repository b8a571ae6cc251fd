//! A certificate's strategy as a graph of the positions that really arise, for drawing.
//!
//! Invariant: each position is one box, and every arrow leads to a later box with fewer questions
//! left. A position that arises on several lines of play keeps the question of the longest line,
//! which has the least time to spare and so serves the others too.

use std::collections::BTreeMap;

use super::CertificateSolver;
use crate::certificate::{Certificate, Claim};
use crate::game::{Answer, Count, Player, Position};

/// The positions of a strategy, the start first.
pub(crate) struct Diagram {
    pub boxes: Vec<PositionBox>,
}

pub(crate) struct PositionBox {
    pub position: Position,
    /// The questions that remain after the longest line of play that leads here.
    pub questions_left: u32,
    pub next: Next,
}

pub(crate) enum Next {
    /// Ask about so many candidates of each class; yes and no lead to these boxes.
    Ask(Vec<Count>, [usize; 2]),
    /// One candidate is left.
    Found,
    /// The game goes on, past the diagram's limit.
    Truncated,
}

impl Diagram {
    /// Follows both answers to at most `max_questions` questions, those in the largest positions first.
    /// A claim for every number of lies has no start, and so no boxes.
    pub fn new(certificate: &Certificate, max_questions: usize) -> Self {
        let Some((_, questions)) = certificate.claim().won() else { return Self { boxes: Vec::new() } };
        let start = match certificate.claim() {
            Claim::Position { position, .. } => position.clone(),
            claim => claim.largest_game().expect("every other claim is about a new game").start(),
        };
        let mut solver = CertificateSolver::new(std::slice::from_ref(certificate));
        solver.resume(&start).expect("a certificate wins the position of its own claim");

        // Every answer lowers the cumulative counts, so no line of play can still reach the largest.
        let mut waiting = BTreeMap::from([(start.cumulative(), (start, questions, solver))]);
        let (mut visited, mut indexes) = (Vec::new(), BTreeMap::new());
        while let Some((key, (position, questions_left, solver))) = waiting.pop_last() {
            let goes_on = position.candidates() > 1 && visited.len() < max_questions;
            let question = goes_on.then(|| solver.asked_by_class(position.lies()));
            for (asked, answer) in question.iter().flat_map(|asked| Answer::BOTH.map(|answer| (asked, answer))) {
                let after = outcome(&position, asked, answer);
                if waiting.get(&after.cumulative()).is_none_or(|rival| rival.1 >= questions_left) {
                    let mut solver = solver.clone();
                    solver.answer(answer).expect("both answers are legal while two candidates are left");
                    waiting.insert(after.cumulative(), (after, questions_left - 1, solver));
                }
            }
            indexes.insert(key, visited.len());
            visited.push((position, questions_left, question));
        }

        let linked = |(position, questions_left, question): (Position, u32, Option<Vec<Count>>)| {
            let next = match question {
                Some(asked) => {
                    let links = Answer::BOTH.map(|answer| indexes[&outcome(&position, &asked, answer).cumulative()]);
                    Next::Ask(asked, links)
                }
                None if position.candidates() == 1 => Next::Found,
                None => Next::Truncated,
            };
            PositionBox { position, questions_left, next }
        };
        Self { boxes: visited.into_iter().map(linked).collect() }
    }
}

impl PositionBox {
    /// Where the answers lead, each arrow with its label. Two answers that lead to one box share an arrow.
    pub fn arrows(&self) -> Vec<(usize, &'static str)> {
        match self.next {
            Next::Ask(_, [yes, no]) if yes == no => vec![(yes, "either")],
            Next::Ask(_, [yes, no]) => vec![(yes, "yes"), (no, "no")],
            Next::Found | Next::Truncated => Vec::new(),
        }
    }
}

/// The candidates that contradict the answer move on to the next class, or out of the last.
fn outcome(position: &Position, asked: &[Count], answer: Answer) -> Position {
    let mut charged = 0;
    let class = |(&size, &asked): (&Count, &Count)| {
        let agreeing = if answer == Answer::Yes { asked } else { size - asked };
        agreeing + std::mem::replace(&mut charged, size - agreeing)
    };
    let counts: Vec<Count> = position.counts().iter().zip(asked).map(class).collect();
    Position::new(counts).expect("a question never holds all candidates or none")
}
