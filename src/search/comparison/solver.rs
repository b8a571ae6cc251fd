//! The runtime solver for comparison questions. A strategy can have as many positions as the game
//! has numbers, so none is stored: the solver asks the search as it plays.

use std::fmt;
use std::sync::{Mutex, MutexGuard};

use super::{ComparisonSearch, OrderedPosition, Run, Span};
use crate::game::{Answer, Ask, Candidate, Count, Game, Move, PlayError, Player, Question};
use crate::search::Estimate;

/// The games that are known to be won, and in how many questions.
pub(crate) struct ComparisonStrategy {
    spans: Vec<Span>,
    /// A walk makes a solver for each shard. Handing their searches on saves each from starting cold.
    idle: Mutex<Vec<ComparisonSearch>>,
}

impl ComparisonStrategy {
    /// The spans are in the order of lies, and then of size.
    pub fn new(spans: Vec<Span>) -> Self {
        Self { spans, idle: Mutex::default() }
    }

    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// The largest game of each span.
    pub fn largest_games(&self) -> impl Iterator<Item = Game> {
        let games = self.spans.iter().filter_map(|span| Game::new(*span.numbers.end(), span.lies).ok());
        games.map(|game| game.with_ask(Ask::Comparison))
    }

    /// The bounds of the first span that reaches the game's size.
    pub fn questions(&self, game: Game) -> Option<Estimate<u32>> {
        let is_before = |span: &Span| (span.lies, *span.numbers.end()) < (game.lies(), game.numbers());
        let span = self.spans.get(self.spans.partition_point(is_before))?;
        (span.lies == game.lies() && game.ask() == Ask::Comparison).then_some(span.questions)
    }

    pub fn solver(&self) -> ComparisonSolver<'_> {
        ComparisonSolver { strategy: self, search: None, now: Default::default(), question: Question::new() }
    }

    fn lend(&self, lies: u32) -> ComparisonSearch {
        let take = |mut idle: MutexGuard<'_, Vec<ComparisonSearch>>| {
            idle.iter().position(|search| search.lies == lies).map(|index| idle.swap_remove(index))
        };
        self.idle.lock().ok().and_then(take).unwrap_or_else(|| ComparisonSearch::new(lies))
    }

    fn hand_back(&self, search: Option<ComparisonSearch>) {
        _ = self.idle.lock().map(|mut idle| idle.extend(search));
    }
}

impl fmt::Debug for ComparisonStrategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spans.fmt(f)
    }
}

/// Every question that it asks is a prefix of the numbers.
pub(crate) struct ComparisonSolver<'a> {
    strategy: &'a ComparisonStrategy,
    /// There is one once a game has been started.
    search: Option<ComparisonSearch>,
    now: ComparisonCheckpoint,
    question: Question,
}

#[derive(Clone, Default)]
pub(crate) struct ComparisonCheckpoint {
    /// All numbers of the game, those that have dropped out too.
    numbers: OrderedPosition,
    questions_left: u32,
    /// The last number of the open question, or the number found.
    last: Candidate,
    is_found: bool,
}

impl ComparisonSolver<'_> {
    fn move_to(&mut self, numbers: OrderedPosition, questions_left: u32) -> Result<(), PlayError> {
        let living: OrderedPosition = numbers.runs().iter().copied().filter(|run| run.lives > 0).collect();
        let is_found = living.size() == 1;
        let search = self.search.as_mut().ok_or(PlayError::NoGame)?;
        let cut = if is_found { Some(1) } else { search.cut(&living, questions_left) };
        let last = cut.and_then(|cut| nth_living(&numbers, cut - 1));
        let last = last.ok_or_else(|| PlayError::Failed("its strategy has no question that wins from here".into()))?;
        self.now = ComparisonCheckpoint { numbers, questions_left, last, is_found };
        Ok(())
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

impl Player for ComparisonSolver<'_> {
    type Checkpoint = ComparisonCheckpoint;

    fn new_game(&mut self, game: Game) -> Result<(), PlayError> {
        let questions = self.strategy.questions(game).and_then(Estimate::upper).ok_or(PlayError::CannotPlay(game))?;
        self.strategy.hand_back(self.search.take());
        self.search = Some(self.strategy.lend(game.lies()));
        self.move_to(OrderedPosition::of(game), questions)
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
        let ComparisonCheckpoint { numbers, questions_left, last, is_found: false } = &self.now else {
            return Err(PlayError::GameOver);
        };
        self.move_to(numbers.charged(Count::from(*last) + 1, answer).collect(), questions_left - 1)
    }

    fn save(&self) -> ComparisonCheckpoint {
        self.now.clone()
    }

    fn restore(&mut self, checkpoint: &ComparisonCheckpoint) -> Result<(), PlayError> {
        self.now.clone_from(checkpoint);
        Ok(())
    }
}

impl Drop for ComparisonSolver<'_> {
    fn drop(&mut self) {
        self.strategy.hand_back(self.search.take());
    }
}
