//! The exact search for any number of lies: depth first, with the cut found by bisection.

use super::cache::{Cache, Key, scramble};
use super::cut::find_cut;
use super::halving::halving_wins;
use super::position::{OrderedPosition, Run};
use crate::game::Count;
use crate::search::effort::{Effort, Spent};
use crate::search::wide::is_narrow;

/// The steps that one new position costs.
const POSITION_STEPS: usize = 24;

pub(super) struct Minimax {
    /// It stops at 2.5 GiB.
    known: Cache<Body, Tails>,
}

/// A position and its questions, without the run at one end if that has no lie to spend: the *tail*.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Body([u64; 4]);

/// What is known of a [`Body`]. A longer tail is never easier.
#[derive(Clone, Copy, Default)]
struct Tails {
    won_below: u32,
    lost_from: u32,
}

impl Minimax {
    pub fn new() -> Self {
        Self { known: Cache::new(1 << 26) }
    }

    /// Whether the position is small enough for the integers of this search.
    pub fn admits(position: &OrderedPosition, questions: u32) -> bool {
        position.size() < u32::MAX.into() && is_narrow(position.size(), questions)
    }

    pub fn wins(&mut self, position: &OrderedPosition, questions: u32, effort: &mut Effort<'_>) -> Result<bool, Spent> {
        if position.volume::<i128>(questions) > 1 << questions {
            return Ok(false);
        } else if halving_wins(position, questions) {
            return Ok(true);
        }
        let (body, tail) = Body::of(position, questions);
        let mut tails = body.and_then(|body| self.known.get(&body)).unwrap_or(Tails { won_below: 0, lost_from: !0 });
        if !(tails.won_below..tails.lost_from).contains(&tail) {
            return Ok(tail < tails.won_below);
        }
        effort.try_spend(POSITION_STEPS)?;
        let wins = find_cut(position, questions, |next| self.wins(next, questions - 1, effort))?.is_some();
        match wins {
            true => tails.won_below = tail + 1,
            false => tails.lost_from = tail,
        }
        body.inspect(|&body| self.known.insert(body, tails));
        Ok(wins)
    }
}

impl Body {
    /// The same for a position and its mirror image, with the longer tail. There is no body if it does
    /// not fit; such a position is searched again each time.
    fn of(position: &OrderedPosition, questions: u32) -> (Option<Self>, u32) {
        let runs = position.runs().iter();
        let rank = |run: &Run| (run.lives, std::cmp::Reverse(run.size));
        match runs.clone().map(rank).le(runs.clone().rev().map(rank)) {
            true => Self::tail_first(runs, questions),
            false => Self::tail_first(runs.rev(), questions),
        }
    }

    fn tail_first<'a>(runs: impl Iterator<Item = &'a Run>, questions: u32) -> (Option<Self>, u32) {
        let mut runs = runs.peekable();
        let tail = runs.next_if(|run| run.lives == 1).map_or(0, |run| run.size as u32);
        (Self::pack(runs, questions), tail)
    }

    /// A byte for the questions, then each run in seven bits to a byte, of which the last is marked.
    fn pack<'a>(runs: impl Iterator<Item = &'a Run>, questions: u32) -> Option<Self> {
        let (mut words, mut length) = ([questions.into(), 0, 0, 0], 1);
        for run in runs {
            let mut bits = (run.size << 6 | Count::from(run.lives)) as u64;
            while bits > 0 {
                *words.get_mut(length / 8)? |= (bits & 0x7F | u64::from(bits < 0x80) << 7) << (length % 8 * 8);
                (bits, length) = (bits >> 7, length + 1);
            }
        }
        Some(Self(words))
    }
}

impl Key for Body {
    fn place(&self) -> u64 {
        self.0.iter().fold(0, |place, word| scramble(place ^ word))
    }
}
