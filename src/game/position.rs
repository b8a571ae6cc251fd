//! Positions as counts of candidates.

use std::fmt;

use super::{Classical, Count, Game, GameError, MAX_LIES, MAX_NUMBERS};

/// How many candidates contradict no answer, one answer, and so on up to the number of lies.
///
/// With one lie and 8 numbers, "is it below 3?" answered yes leaves the position `3,5`:
///
/// ```text
/// number         0 1 2 3 4 5 6 7
/// lies charged   0 0 0 1 1 1 1 1
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    counts: Vec<Count>,
}

impl Position {
    /// The position with `counts[i]` candidates that are charged `i` lies.
    pub fn new(counts: impl Into<Vec<Count>>) -> Result<Self, GameError> {
        let counts = counts.into();
        if counts.len() > MAX_LIES as usize + 1 {
            return Err(GameError::TooManyLies);
        }
        match counts.iter().fold(0, |sum: Count, &count| sum.saturating_add(count)) {
            0 => Err(GameError::NoNumbers),
            1..=MAX_NUMBERS => Ok(Self { counts }),
            _ => Err(GameError::TooManyNumbers),
        }
    }

    pub(super) fn start(game: Classical) -> Self {
        let mut counts = vec![0; game.lies() as usize + 1];
        counts[0] = game.numbers();
        Self { counts }
    }

    /// The candidates by lies charged, 0 first.
    pub fn counts(&self) -> &[Count] {
        &self.counts
    }

    /// How many lies the game allows.
    pub fn lies(&self) -> u32 {
        self.counts.len() as u32 - 1
    }

    /// How many candidates are left.
    pub fn candidates(&self) -> Count {
        self.counts.iter().sum()
    }

    /// Entry `k` counts the candidates that may still be lied about at least `k` times.
    pub(crate) fn cumulative(&self) -> Vec<Count> {
        (0..self.counts.len()).rev().map(|charged| self.counts[..=charged].iter().sum()).collect()
    }

    /// The game that starts here, if no candidate is charged a lie.
    pub fn as_start(&self) -> Option<Game> {
        let game = Game::new(self.candidates(), self.lies()).ok()?;
        (self.counts[0] == game.numbers()).then_some(game)
    }
}

/// The counts with commas between them.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts: Vec<String> = self.counts.iter().map(Count::to_string).collect();
        f.pad(&counts.join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_that_overflow_are_too_many_not_few() {
        assert_eq!(Position::new([Count::MAX, 2]), Err(GameError::TooManyNumbers));
        assert_eq!(Position::new([0, 0]), Err(GameError::NoNumbers));
        assert_eq!(Position::new([]), Err(GameError::NoNumbers));
        assert_eq!(Position::new([1; 34]), Err(GameError::TooManyLies));
    }

    #[test]
    fn only_a_position_without_charges_starts_a_game() {
        let game = Game::new(7, 2).unwrap();
        assert_eq!(game.start().as_start(), Some(game));
        assert_eq!(Position::new([7, 0, 1]).unwrap().as_start(), None);
    }
}
