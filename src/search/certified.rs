//! The released view of a band and of a cell for arbitrary sets: the certificate in place of the basis.

use std::convert::identity;
use std::ops::RangeInclusive;

use super::{Estimate, Search, figure};
use crate::certificate::Certificate;
use crate::game::{Classical, Count, Game};

/// Sizes of the game that have the same value, as far as it is known.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Band {
    /// How many answers may be lies.
    pub lies: u32,
    /// The sizes.
    pub numbers: RangeInclusive<Count>,
    /// The fewest questions for each of them.
    pub questions: Estimate<u32>,
    /// The proof of both bounds, if a strategy was found.
    pub certificate: Option<Certificate>,
}

/// The largest n that some number of questions can handle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cell {
    /// How many answers may be lies.
    pub lies: u32,
    /// How many questions there are.
    pub questions: u32,
    /// The largest n. It always has both bounds.
    pub largest: Estimate<Count>,
    /// The proof of both.
    pub certificate: Certificate,
}

impl Search<'_> {
    /// The value of each of these games, as bands in the order of lies and then of size. Games of
    /// equal value share one search, and the searches run in parallel.
    ///
    /// # Panics
    /// If a game does not allow every set as a question.
    pub fn values(&self, games: &[Game]) -> Vec<Band> {
        let view = |(figure::Band { lies, numbers, questions }, certificate)| Band {
            lies,
            numbers,
            questions: questions.estimate,
            certificate,
        };
        self.bands(&figure::in_order(classical(games)), None, identity).into_iter().map(view).collect()
    }

    /// For each game, the cells for its number of lies: from no questions up to the first number that
    /// is proved to handle the game, or, if the effort is too small for that, three more than the
    /// bounds ask for. Cells are searched in parallel.
    ///
    /// # Panics
    /// If a game does not allow every set as a question.
    pub fn largest_games(&self, up_to: &[Game]) -> Vec<Cell> {
        let view = |(figure::Cell { lies, questions, largest }, certificate)| Cell {
            lies,
            questions,
            largest: largest.estimate,
            certificate,
        };
        self.cells(&classical(up_to), None, identity).into_iter().map(view).collect()
    }
}

fn classical(games: &[Game]) -> Vec<Classical> {
    games.iter().map(|game| game.classical().expect("`Search` is for arbitrary sets; use `Comparisons`")).collect()
}
