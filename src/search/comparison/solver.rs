//! The runtime solver for comparison questions. A strategy can have as many positions as the game
//! has numbers, so none is stored: the solver asks the search as it plays.

use std::sync::{Arc, Mutex};

use super::{ComparisonSearch, OrderedPosition, Run};
use crate::game::{Answer, Ask, Candidate, Count, Game, Move, PlayError, Player, Question};
use crate::search::figure::{Band, look_up};

/// Every question that it asks is a prefix of the numbers.
#[derive(Debug)]
pub(crate) struct ComparisonSolver {
    /// The games that are known to be won, in the order of lies and then of size.
    bands: Arc<[Band]>,
    /// A walk clones a solver for each shard. Handing their searches on saves each from starting with an empty cache.
    idle: Arc<Mutex<Vec<ComparisonSearch>>>,
    search: Option<ComparisonSearch>,
    now: ComparisonCheckpoint,
    question: Question,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ComparisonCheckpoint {
    lies: u32,
    /// All numbers of the game, those that have dropped out too.
    numbers: OrderedPosition,
    questions_left: u32,
    /// The last number of the open question, or the number found.
    last: Candidate,
    is_found: bool,
}

impl ComparisonSolver {
    pub fn new(bands: impl Into<Arc<[Band]>>) -> Self {
        let (idle, search, now, question) = Default::default();
        Self { bands: bands.into(), idle, search, now, question }
    }

    /// The most questions that it asks in this game, if it can play it. This takes no search.
    pub fn questions(&self, game: Game) -> Option<u32> {
        look_up(&self.bands, game).filter(|_| game.ask() == Ask::Comparison)?.estimate.upper()
    }

    fn move_to(&mut self, lies: u32, numbers: OrderedPosition, questions_left: u32) -> Result<(), PlayError> {
        let living: OrderedPosition = numbers.runs().iter().copied().filter(|run| run.lives > 0).collect();
        let is_found = living.size() == 1;
        let cut = if is_found { Some(1) } else { self.search(lies).cut(&living, questions_left) };
        let last = cut.and_then(|cut| nth_living(&numbers, cut - 1));
        let last = last.ok_or_else(|| PlayError::Failed("its strategy has no question that wins from here".into()))?;
        self.now = ComparisonCheckpoint { lies, numbers, questions_left, last, is_found };
        Ok(())
    }

    fn search(&mut self, lies: u32) -> &mut ComparisonSearch {
        if self.search.as_ref().is_none_or(|search| search.lies != lies)
            && let Ok(mut idle) = self.idle.lock()
        {
            idle.extend(self.search.take());
            self.search = idle.iter().position(|search| search.lies == lies).map(|index| idle.swap_remove(index));
        }
        self.search.get_or_insert_with(|| ComparisonSearch::new(lies))
    }

    fn require_game(&self) -> Result<(), PlayError> {
        if self.now.numbers.runs().is_empty() { Err(PlayError::NoGame) } else { Ok(()) }
    }
}

fn nth_living(numbers: &OrderedPosition, mut index: Count) -> Option<Candidate> {
    let mut first = 0;
    for &Run { size, lives } in numbers.runs() {
        if lives > 0 && index < size {
            return (first + index).try_into().ok();
        }
        index -= if lives > 0 { size } else { 0 };
        first += size;
    }
    None
}

impl Player for ComparisonSolver {
    type Checkpoint = ComparisonCheckpoint;

    fn new_game(&mut self, game: Game) -> Result<(), PlayError> {
        self.move_to(game.lies(), OrderedPosition::of(game), self.questions(game).ok_or(PlayError::CannotPlay(game))?)
    }

    fn next_move(&mut self) -> Result<Move<'_>, PlayError> {
        self.require_game()?;
        if self.now.is_found {
            return Ok(Move::Name(self.now.last));
        }
        self.question.clear();
        self.question.insert(0..=self.now.last);
        Ok(Move::Ask(&self.question))
    }

    /// Both answers are always legal, since a cut has candidates on either side.
    fn answer(&mut self, answer: Answer) -> Result<(), PlayError> {
        self.require_game()?;
        let ComparisonCheckpoint { lies, numbers, questions_left, last, is_found: false } = &self.now else {
            return Err(PlayError::GameOver);
        };
        self.move_to(*lies, numbers.charged(Count::from(*last) + 1, answer).collect(), questions_left - 1)
    }

    fn save(&self) -> ComparisonCheckpoint {
        self.now.clone()
    }

    fn restore(&mut self, checkpoint: &ComparisonCheckpoint) -> Result<(), PlayError> {
        self.now.clone_from(checkpoint);
        Ok(())
    }
}

impl Clone for ComparisonSolver {
    fn clone(&self) -> Self {
        let (bands, idle, now) = (self.bands.clone(), self.idle.clone(), self.now.clone());
        Self { bands, idle, search: None, now, question: Question::new() }
    }
}

impl Drop for ComparisonSolver {
    fn drop(&mut self) {
        _ = self.idle.lock().map(|mut idle| idle.extend(self.search.take()));
    }
}
