//! Checks a solver of your own from `cargo test`. Copy this file into your `tests` folder.
//!
//! The solver here bisects, and repeats each question until one answer has come twice. That is
//! correct with one lie, and far from optimal.

use ulam_game::game::{Answer, Candidate, Game, Move, PlayError, Player, Question};
use ulam_game::verify::{Challenge, Report, Walk};

#[derive(Clone, Default)]
struct AskTwice {
    first: Candidate,
    last: Candidate,
    answers: Vec<Answer>,
    question: Question,
}

impl Player for AskTwice {
    type Checkpoint = Self;

    fn new_game(&mut self, game: Game) -> Result<(), PlayError> {
        *self = Self { last: game.last(), ..Self::default() };
        Ok(())
    }

    fn next_move(&mut self) -> Result<Move<'_>, PlayError> {
        if self.first == self.last {
            return Ok(Move::Name(self.first));
        }
        self.question.clear();
        self.question.insert(self.first..=self.first.midpoint(self.last));
        Ok(Move::Ask(&self.question))
    }

    fn answer(&mut self, answer: Answer) -> Result<(), PlayError> {
        if !self.answers.contains(&answer) {
            self.answers.push(answer);
            return Ok(());
        }
        self.answers.clear();
        match answer {
            Answer::Yes => self.last = self.first.midpoint(self.last),
            Answer::No => self.first = self.first.midpoint(self.last) + 1,
        }
        Ok(())
    }

    fn save(&self) -> Self {
        self.clone()
    }

    fn restore(&mut self, checkpoint: &Self) -> Result<(), PlayError> {
        self.clone_from(checkpoint);
        Ok(())
    }
}

/// Plays every adversary on 2048 numbers.
fn verify(lies: u32, budget: u32) -> Result<Report, Box<dyn std::error::Error>> {
    let challenge = Challenge::new(Game::new(2048, lies)?, budget);
    Ok(Walk::new([challenge]).run(AskTwice::default)?)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("{}", verify(1, 15)?);
    Ok(())
}

#[test]
fn it_finds_the_number_within_23_questions() {
    let report = verify(1, 23).unwrap();
    assert!(report.verdict.is_verified(), "{report}");
}

#[test]
fn it_is_fooled_by_two_lies() {
    assert_eq!(verify(2, 23).unwrap().verdict, ulam_game::verify::Verdict::Wrong);
}
