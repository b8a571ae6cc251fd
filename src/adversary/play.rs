//! One game, against any choice of answers.

use super::Adversary;
use crate::game::{Answer, Game, Move, PlayError, Player, Protocol, Question};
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
    play_link(&mut InProcess(player), challenge, challenge.question_cap(), choose)
}

/// The one loop for single games. It gives at most `max_answers` answers.
pub(super) fn play_link(
    link: &mut impl Link,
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

struct InProcess<'a, P>(&'a mut P);

impl<P: Player> Link for InProcess<'_, P> {
    fn start(&mut self, game: Game) -> Result<(), PlayError> {
        self.0.new_game(game)
    }

    fn hear(&mut self) -> Result<OwnedMove, PlayError> {
        Ok(match self.0.next_move()? {
            Move::Ask(question) => OwnedMove::Ask(question.clone()),
            Move::Name(number) => OwnedMove::Name(number),
        })
    }

    fn tell(&mut self, answer: Answer) -> Result<(), PlayError> {
        self.0.answer(answer)
    }
}

/// How one game is answered: by a script, and then by the adversary, or with some chance at random.
#[derive(Default)]
pub(crate) struct Opponent<'a> {
    pub script: &'a [Answer],
    pub randomness: f64,
    pub seed: u64,
}

impl Opponent<'_> {
    pub fn play(&self, player: &mut impl Player, challenge: &Challenge, adversary: &mut Adversary) -> Played {
        let (mut script, mut random) = (self.script.iter().copied(), fastrand::Rng::with_seed(self.seed));
        play_game(player, challenge, |referee, question| match script.next() {
            Some(answer) => answer,
            None if random.f64() < self.randomness => Answer::yes_if(random.bool()),
            None => adversary.answer(referee, question).0,
        })
    }
}

/// Plays one game with these answers, and with the adversary's once they run out.
pub(crate) fn play_script(player: &mut impl Player, challenge: &Challenge, script: &[Answer]) -> Played {
    Opponent { script, ..Opponent::default() }.play(player, challenge, &mut Adversary::new())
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
