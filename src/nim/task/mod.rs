//! Six contest tasks: for each, its judge's format and its closed rule.

pub(super) mod dodgeball;
pub(super) mod industrial;
pub(super) mod matrix;
pub(super) mod parcels;
pub(super) mod pebbles;
pub(super) mod stripes;
mod tokens;

use std::fmt::{Display, Write};
use std::str::FromStr;

use crate::text::{ParseError, excerpt};
use tokens::Tokens;

/// A contest task about an impartial game. The formats are in `docs/impartial-games.md`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Task {
    /// Nim on groups of consecutive heaps.
    IndustrialNim,
    /// Nim in which the heaps must stay in order ("Kamyki").
    Pebbles,
    /// Lower the leftmost non-zero entry of a row.
    MatrixGame,
    /// Lay strips of three lengths on a board ("Paski").
    Stripes,
    /// Carry coins to the root of a tree; who delivers the last one loses ("Przesyłki").
    Parcels,
    /// The boards on which a game of doubling pawns is lost ("Dwójkowy zbijak").
    BinaryDodgeball,
}

/// The answer to one case of an input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The line that the judge expects.
    pub output: String,
    /// Why it is so.
    pub reason: String,
    /// A winning move in words, if the first player has one.
    pub winning_move: Option<String>,
}

/// Text that names no task.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} names no task; the tasks are {names}", names = Task::ALL.iter().map(Task::to_string).collect::<Vec<_>>().join(", "))]
pub struct UnknownTask(String);

impl Task {
    /// Every task, in the order of the problem sheet.
    pub const ALL: &[Self] =
        &[Self::IndustrialNim, Self::Pebbles, Self::MatrixGame, Self::Stripes, Self::Parcels, Self::BinaryDodgeball];

    /// Answers every case of an input in the judge's format.
    pub fn solve(self, input: &str) -> Result<Vec<Answer>, ParseError> {
        fn solve<C: Case>(input: &str) -> Result<Vec<Answer>, ParseError> {
            Ok(C::answers(&C::parse(input)?))
        }
        match self {
            Self::IndustrialNim => solve::<industrial::Groups>(input),
            Self::Pebbles => solve::<pebbles::Heaps>(input),
            Self::MatrixGame => solve::<matrix::Matrix>(input),
            Self::Stripes => solve::<stripes::Board>(input),
            Self::Parcels => solve::<parcels::Tree>(input),
            Self::BinaryDodgeball => solve::<dodgeball::Rank>(input),
        }
    }
}

impl FromStr for Task {
    type Err = UnknownTask;

    fn from_str(text: &str) -> Result<Self, UnknownTask> {
        let name = text.trim().to_lowercase().replace('ł', "l");
        let polish = [
            ("kamyki", Self::Pebbles),
            ("paski", Self::Stripes),
            ("przesylki", Self::Parcels),
            ("zbijak", Self::BinaryDodgeball),
        ];
        let task = Self::ALL.iter().copied().find(|&task| task.to_string() == name || polish.contains(&(&name, task)));
        task.ok_or_else(|| UnknownTask(excerpt(text)))
    }
}

/// One case of a task. An input holds one or more.
pub(super) trait Case: Clone + Send + Sync {
    fn read(tokens: &mut Tokens) -> Result<Vec<Self>, ParseError>;

    /// The input that holds these cases, laid out as the judge does.
    fn write(cases: &[Self]) -> String;

    fn answers(cases: &[Self]) -> Vec<Answer>;

    fn parse(input: &str) -> Result<Vec<Self>, ParseError> {
        let mut tokens = Tokens::new(input);
        let cases = Self::read(&mut tokens)?;
        tokens.finish().map(|()| cases)
    }
}

/// The most cases in one input, and the most groups, heaps, rows, columns or nodes in one case.
const MAX_CASES: u64 = 100_000;
const MAX_ITEMS: u64 = 10_000_000;
/// The largest heap, entry or number of coins. Two of them still add up within 64 bits.
const MAX_NUMBER: u64 = 10u64.pow(18);

/// Appends a line of numbers.
fn push_line<T: Display>(text: &mut String, numbers: impl IntoIterator<Item = T>) {
    for (index, number) in numbers.into_iter().enumerate() {
        write!(text, "{}{number}", if index == 0 { "" } else { " " }).expect("a string takes any text");
    }
    text.push('\n');
}
