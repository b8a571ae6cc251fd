//! Numbers and sets as a solver writes them: from 0 or from 1.

use super::{Ask, Candidate, Game, Question};

/// How the line protocol and transcripts write the numbers of a game. Inside the crate they
/// always run from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Protocol {
    /// From 0 to N - 1.
    #[default]
    ZeroBased,
    /// From 1 to N.
    OneBased,
}

#[doc(hidden)]
impl Protocol {
    /// A number as it is written.
    pub fn write_number(self, number: Candidate) -> u128 {
        u128::from(number) + self.first()
    }

    /// Numbers and ranges with spaces between them, such as `2-5 7`.
    pub fn write_set(self, set: &Question) -> String {
        set.written_from(self.first())
    }

    /// `less than 5` or `at least 5`, if the game is one of comparisons and the set is one with a y in it.
    pub fn write_comparison(self, set: &Question, game: Game) -> Option<String> {
        let range = set.ranges().next().filter(|_| set.ranges().len() == 1 && game.ask() == Ask::Comparison)?;
        match (*range.start() == 0, *range.end() == game.last()) {
            (true, false) => Some(format!("less than {}", self.write_number(range.end() + 1))),
            (false, true) => Some(format!("at least {}", self.write_number(*range.start()))),
            _ => None,
        }
    }

    pub(crate) fn first(self) -> u128 {
        (self == Self::OneBased).into()
    }
}
