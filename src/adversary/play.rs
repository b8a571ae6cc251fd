//! One game, against any choice of answers.

use super::Adversary;
use crate::game::Protocol;
use crate::game::{Answer, Move, Player, Question};
use crate::walk::{Challenge, Counterexample, Fault, Record, Referee, Round};

/// One game, and the solver's fault in it if there was one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played {
    /// The moves and the answers.
    pub record: Record,
    /// What went wrong at the end.
    pub fault: Option<Fault>,
}

/// Plays one game, which is cut off once it is far over budget. `choose` gets the account before
/// each question; if its answer would leave no number, the other one is given.
pub fn play_game(
    player: &mut impl Player,
    challenge: &Challenge,
    mut choose: impl FnMut(&Referee, &Question) -> Answer,
) -> Played {
    let mut record = Record::new(challenge.game);
    let mut play = || {
        let mut referee = Referee::new(challenge.game);
        player.new_game(challenge.game).map_err(Fault::Failed)?;
        loop {
            let question = match player.next_move().map_err(Fault::Failed)? {
                Move::Name(number) => return Ok(Some(number)),
                Move::Ask(_) if record.rounds.len() == challenge.question_cap() as usize => return Ok(None),
                Move::Ask(question) => question.clone(),
            };
            Fault::of_question(&question, challenge.game).map_or(Ok(()), Err)?;
            let answer;
            (answer, referee) = referee.after_preferring(&question, choose(&referee, &question));
            record.rounds.push(Round { question, answer });
            player.answer(answer).map_err(Fault::Failed)?;
        }
    };
    match play() {
        Ok(named) => {
            record.named = named;
            Played { fault: record.fault(challenge), record }
        }
        Err(fault) => Played { record, fault: Some(fault) },
    }
}

/// Plays one game with these answers, and with the adversary's once they run out.
pub(crate) fn play_script(player: &mut impl Player, challenge: &Challenge, script: &[Answer]) -> Played {
    let (mut script, mut adversary) = (script.iter().copied(), Adversary::new());
    play_game(player, challenge, |referee, question| {
        script.next().unwrap_or_else(|| adversary.answer(referee, question).0)
    })
}

impl Played {
    /// Whether the solver is ready for another game: it named the right number, however late.
    pub(crate) fn is_won(&self) -> bool {
        self.record.named.is_some() && matches!(self.fault, None | Some(Fault::OverBudget(_)))
    }

    /// The game as evidence, if it shows a fault.
    pub fn counterexample(&self, protocol: Protocol) -> Option<Counterexample> {
        let shown = Counterexample::new(self.record.clone(), self.fault.clone()?);
        Some(Counterexample { is_shortest: false, protocol, ..shown })
    }
}
