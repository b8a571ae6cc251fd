//! The values that claims show together.
//!
//! The only inference is that fewer numbers, or more questions, never make a game harder.

use super::Claim;
use crate::game::{Count, Game, MAX_LIES};

/// Whether these claims together say that `game` needs exactly `questions` questions.
///
/// Claims are about arbitrary sets, so they establish nothing for other questions.
pub fn establishes(claims: &[Claim], game: Game, questions: u32) -> bool {
    game.classical().is_some_and(|game| establishes_value(claims, game.numbers(), game.lies(), questions.into()))
}

/// [`establishes`] for any number of lies, where a [`Game`] has at most [`MAX_LIES`].
pub fn establishes_value(claims: &[Claim], numbers: Count, lies: u32, questions: u64) -> bool {
    let known = Known::new(claims, lies);
    known.upper_bound(numbers).is_some_and(|upper| upper <= questions) && known.lower_bound(numbers) >= questions
}

/// The first game of at most `max_numbers` numbers whose value these claims do not establish, as its
/// numbers and its lies. Games go by lies and then by size, and `None` speaks for every number of lies.
pub fn first_uncovered(claims: &[Claim], max_numbers: Count) -> Option<(Count, u32)> {
    // Past `MAX_LIES` the same claims apply to every e. Their 3e + c moves in step, and their 2e + 1
    // settles two numbers and nothing else, so one such e stands for all.
    (0..=MAX_LIES + 1).find_map(|lies| {
        let numbers = Known::new(claims, lies).first_open();
        (numbers <= max_numbers).then_some((numbers, lies))
    })
}

/// The new games with one number of lies that are won and lost, as numbers and questions.
struct Known {
    won: Vec<(Count, u64)>,
    lost: Vec<(Count, u64)>,
}

impl Known {
    fn new(claims: &[Claim], lies: u32) -> Self {
        let (mut won, mut lost) = (Vec::new(), Vec::new());
        let total = |extra: u32| 3 * u64::from(lies) + u64::from(extra);
        for claim in claims {
            match claim {
                Claim::Numbers { .. } | Claim::Position { .. } | Claim::Largest { .. } => {
                    won.extend(claim.new_game_won(lies).map(|(numbers, questions)| (numbers, questions.into())));
                    lost.extend(claim.new_game_lost(lies).map(|(numbers, questions)| (numbers, questions.into())));
                }
                Claim::NumbersWithEveryLie { numbers, from_lies, extra } if lies >= *from_lies => {
                    won.push((*numbers.end(), total(*extra.end())));
                    lost.extend(total(*extra.start()).checked_sub(1).map(|fewer| (*numbers.start(), fewer)));
                }
                Claim::LargestWithEveryLie { largest, from_lies, extra } if lies >= *from_lies => {
                    won.push((*largest.start(), total(*extra)));
                    lost.push((largest.end().saturating_add(1), total(*extra)));
                }
                Claim::NumbersWithEveryLie { .. } | Claim::LargestWithEveryLie { .. } => {}
                Claim::OneOrTwo => {
                    won.extend([(1, 0), (2, 2 * u64::from(lies) + 1)]);
                    lost.push((2, 2 * u64::from(lies)));
                }
            }
        }
        Self { won, lost }
    }

    fn upper_bound(&self, numbers: Count) -> Option<u64> {
        self.won.iter().filter(|&&(size, _)| size >= numbers).map(|&(_, questions)| questions).min()
    }

    fn lower_bound(&self, numbers: Count) -> u64 {
        self.lost.iter().filter(|&&(size, _)| size <= numbers).map(|&(_, questions)| questions + 1).max().unwrap_or(0)
    }

    /// The smallest game whose bounds do not meet. The lower bound never falls, so that is one
    /// number, or a size at which the upper bound has just risen.
    fn first_open(&self) -> Count {
        let sizes = self.won.iter().map(|&(size, _)| size.saturating_add(1)).chain([1]);
        let is_open =
            |&numbers: &Count| self.upper_bound(numbers).is_none_or(|upper| upper > self.lower_bound(numbers));
        sizes.filter(is_open).min().unwrap_or(Count::MAX)
    }
}
