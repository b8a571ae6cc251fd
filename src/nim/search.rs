//! Exhaustive search over any impartial game. It knows no theory beyond the definitions.

use std::fmt;
use std::hash::Hash;

use bitvec::prelude::*;
use hashbrown::HashMap;

/// A game for two in which both players have the same moves, and every play ends.
pub trait Impartial {
    /// All that decides which moves are legal.
    type Position: Clone + Eq + Hash;

    /// The positions that one move leads to.
    fn moves(&self, position: &Self::Position) -> Vec<Self::Position>;
}

/// What becomes of the player who cannot move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Play {
    /// That player loses.
    Normal,
    /// That player wins: whoever moves last loses.
    Misere,
}

/// Who wins when both play their best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Winner {
    /// The player whose turn it is.
    First,
    /// The other player.
    Second,
}

impl Winner {
    pub(super) fn first_if(first_wins: bool) -> Self {
        if first_wins { Self::First } else { Self::Second }
    }

    pub(super) fn pick<T>(self, if_first: T, if_second: T) -> T {
        if self == Self::First { if_first } else { if_second }
    }
}

/// Why a search gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// A position can be reached from itself.
    #[error("a position can be reached from itself, so the game need not end")]
    Endless,
    /// The game has more positions than the search may hold.
    #[error("the game has more than {0} positions")]
    TooManyPositions(usize),
}

#[derive(Clone, Copy)]
struct Solved {
    value: u32,
    misere_win: bool,
}

/// A position on the current line of play, and what is known so far of its moves.
struct Frame<P> {
    position: P,
    untried: Vec<P>,
    /// Which values a move reaches. With m moves the least missing value is at most m.
    reached: BitVec,
    misere_win: bool,
}

/// Solves positions of one game, and remembers every position that it meets.
///
/// The line of play is kept on the heap, so a game may be millions of moves long.
pub struct Search<G: Impartial> {
    game: G,
    /// `None` marks the positions on the current line.
    known: HashMap<G::Position, Option<Solved>>,
    limit: usize,
}

impl<G: Impartial> fmt::Debug for Search<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("positions", &self.positions())
            .field("limit", &self.limit)
            .finish_non_exhaustive()
    }
}

impl<G: Impartial> Search<G> {
    /// A search that may hold 2^25 positions.
    pub fn new(game: G) -> Self {
        Self { game, known: HashMap::new(), limit: 1 << 25 }
    }

    /// Sets how many positions the search may hold before it gives up.
    pub fn with_limit(self, positions: usize) -> Self {
        Self { limit: positions, ..self }
    }

    /// How many positions have been solved.
    pub fn positions(&self) -> usize {
        self.known.len()
    }

    /// The Grundy value in normal play: the least number that is not the value of a move.
    pub fn value(&mut self, position: &G::Position) -> Result<u64, SearchError> {
        Ok(self.solve(position)?.value.into())
    }

    /// Who wins from this position.
    pub fn winner(&mut self, position: &G::Position, play: Play) -> Result<Winner, SearchError> {
        let solved = self.solve(position)?;
        Ok(Winner::first_if(match play {
            Play::Normal => solved.value != 0,
            Play::Misere => solved.misere_win,
        }))
    }

    /// Every move that wins, in the game's order.
    pub fn winning_moves(&mut self, position: &G::Position, play: Play) -> Result<Vec<G::Position>, SearchError> {
        let mut winning = Vec::new();
        for next in self.game.moves(position) {
            if self.winner(&next, play)? == Winner::Second {
                winning.push(next);
            }
        }
        Ok(winning)
    }

    fn solve(&mut self, position: &G::Position) -> Result<Solved, SearchError> {
        if let Some(&Some(solved)) = self.known.get(position) {
            return Ok(solved);
        }
        // After a failure the marks of the abandoned line would look like cycles.
        self.explore(position.clone()).inspect_err(|_| self.known.retain(|_, solved| solved.is_some()))
    }

    fn explore(&mut self, start: G::Position) -> Result<Solved, SearchError> {
        let mut line = Vec::new();
        let mut frame = self.enter(start)?;
        loop {
            let solved = match frame.untried.pop() {
                Some(next) => match self.known.get(&next) {
                    Some(known) => known.ok_or(SearchError::Endless)?,
                    None => {
                        line.push(std::mem::replace(&mut frame, self.enter(next)?));
                        continue;
                    }
                },
                None => {
                    let value = frame.reached.leading_ones() as u32;
                    let solved = Solved { value, misere_win: frame.misere_win };
                    self.known.insert(frame.position, Some(solved));
                    let Some(parent) = line.pop() else { return Ok(solved) };
                    frame = parent;
                    solved
                }
            };
            frame.misere_win |= !solved.misere_win;
            if let Some(mut reached) = frame.reached.get_mut(solved.value as usize) {
                *reached = true;
            }
        }
    }

    fn enter(&mut self, position: G::Position) -> Result<Frame<G::Position>, SearchError> {
        if self.known.len() >= self.limit {
            return Err(SearchError::TooManyPositions(self.limit));
        }
        let untried = self.game.moves(&position);
        self.known.insert(position.clone(), None);
        Ok(Frame { position, reached: bitvec![0; untried.len()], misere_win: untried.is_empty(), untried })
    }
}
