//! One game, against any choice of answers.

use super::in_process::InProcess;
use super::{Adversary, Opponent};
use crate::game::{Answer, Player, Protocol, Question};
use crate::walk::{Challenge, Counterexample, Fault, Record, Referee, Round};
use crate::wire::{Link, OwnedMove};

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
    choose: impl FnMut(&Referee, &Question) -> Answer,
) -> Played {
    play_link(&mut InProcess::new(player), challenge, challenge.question_cap(), choose)
}

/// Plays one game against a member of the family.
pub(super) fn play_against(
    link: &mut (impl Link + ?Sized),
    challenge: &Challenge,
    opponent: &Opponent,
    adversary: &mut Adversary,
) -> Played {
    play_link(link, challenge, challenge.question_cap(), opponent.answers(challenge, adversary))
}

/// The one loop for single games. It gives at most `max_answers` answers.
pub(super) fn play_link(
    link: &mut (impl Link + ?Sized),
    challenge: &Challenge,
    max_answers: u32,
    mut choose: impl FnMut(&Referee, &Question) -> Answer,
) -> Played {
    let (mut record, mut referee) = (Record::new(challenge.game), Referee::new(challenge.game));
    let mut play = || {
        link.start(challenge.game).map_err(Fault::Failed)?;
        loop {
            let question = match link.hear().map_err(Fault::Failed)? {
                OwnedMove::Name(number) => return Ok(number),
                _ if record.rounds.len() == max_answers as usize => return Err(Fault::OverBudget(challenge.budget)),
                OwnedMove::Ask(question) => question,
            };
            Fault::of_question(&question, challenge.game).map_or(Ok(()), Err)?;
            let answer;
            (answer, referee) = referee.after_preferring(&question, choose(&referee, &question));
            record.rounds.push(Round { question, answer });
            link.tell(answer).map_err(Fault::Failed)?;
        }
    };
    let ending = play();
    record.named = ending.as_ref().ok().copied();
    Played { fault: ending.err().or_else(|| record.fault(challenge)), record }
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
