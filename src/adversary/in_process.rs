//! A [`Player`] in this process, behind the interface of the solvers outside it.

use std::convert::Infallible;
use std::ops::DerefMut;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Instance, Restartable};
use crate::game::{Answer, Game, Move, PlayError, Player};
use crate::walk::panic_message;
use crate::wire::{Link, OwnedMove};

pub(super) struct InProcess<P> {
    player: P,
    games: usize,
}

impl<P> InProcess<P> {
    pub fn new(player: P) -> Self {
        Self { player, games: 0 }
    }
}

impl<P: DerefMut<Target: Player>> Link for InProcess<P> {
    fn start(&mut self, game: Game) -> Result<(), PlayError> {
        self.games += 1;
        self.player.new_game(game)
    }

    fn hear(&mut self) -> Result<OwnedMove, PlayError> {
        Ok(match self.player.next_move()? {
            Move::Ask(question) => OwnedMove::Ask(question.clone()),
            Move::Name(number) => OwnedMove::Name(number),
        })
    }

    fn tell(&mut self, answer: Answer) -> Result<(), PlayError> {
        self.player.answer(answer)
    }
}

/// A player whose panic is a fault, as it is in a walk.
struct Guarded<P>(InProcess<Box<P>>);

fn guarded<T>(call: impl FnOnce() -> Result<T, PlayError>) -> Result<T, PlayError> {
    catch_unwind(AssertUnwindSafe(call))
        .map_err(|panic| PlayError::Failed(format!("it panicked: {}", panic_message(&*panic))))?
}

impl<P: Player> Link for Guarded<P> {
    fn start(&mut self, game: Game) -> Result<(), PlayError> {
        guarded(|| self.0.start(game))
    }

    fn hear(&mut self) -> Result<OwnedMove, PlayError> {
        guarded(|| self.0.hear())
    }

    fn tell(&mut self, answer: Answer) -> Result<(), PlayError> {
        guarded(|| self.0.tell(answer))
    }
}

impl<P: Player> Instance for Guarded<P> {
    fn games(&self) -> usize {
        self.0.games
    }

    fn close(self: Box<Self>) -> String {
        String::new()
    }
}

pub(super) struct NewPlayers<'a, P>(pub &'a (dyn Fn() -> P + Sync));

impl<P: Player> Restartable for NewPlayers<'_, P> {
    type Error = Infallible;

    fn instance(&self, _: Game) -> Result<Box<dyn Instance + '_>, Infallible> {
        Ok(Box::new(Guarded(InProcess::new(Box::new(self.0())))))
    }
}
