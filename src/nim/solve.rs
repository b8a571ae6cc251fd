//! Who wins a row of heaps, and by which move.

use super::classic::{self, Ruling};
use super::{HeapRules, Reach, Rules, Values, ValuesError, Winner};
use crate::Progress;
use crate::text::grouped;

/// The answer for one position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Who wins.
    pub winner: Winner,
    /// The Grundy value; `None` in misère play.
    pub value: Option<u64>,
    /// `None` if the first player loses, or wins in misère play by having no move.
    pub winning_move: Option<Move>,
}

/// A move on one heap of a row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// Which heap, from 0.
    pub index: usize,
    /// How many stones leave it.
    pub take: u64,
    /// The whole row afterwards. An emptied heap stays as 0, and a split adds a heap.
    pub after: Vec<u64>,
}

/// Why a position was not solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// A heap lies past the values that were computed, and no period is proved.
    #[error("heap {} is past the values computed, to heap {}, and they prove no period", grouped(.heap), grouped(.searched))]
    Undecided {
        /// The largest heap of the position.
        heap: u64,
        /// The largest heap whose value was computed.
        searched: u64,
    },
    /// The steps of a staircase hold more stones than can be counted.
    #[error("the staircase holds 2^64 stones or more")]
    TooManyStones,
    /// The values could not be computed.
    #[error(transparent)]
    Values(#[from] ValuesError),
}

impl Rules {
    /// Solves a position. Where Grundy values are needed they are computed to heap `up_to` at most,
    /// or, without it, as far as is [affordable](Reach::Affordable).
    pub fn solve(
        &self,
        heaps: &[u64],
        up_to: Option<u64>,
        progress: &dyn Fn(Progress),
    ) -> Result<Solution, SolveError> {
        let Ruling { winner, value, step } = match self {
            Self::Heap(rules) => return solve_sum(rules, heaps, up_to, progress),
            Self::Nim => classic::nim(heaps),
            Self::Misere => classic::misere(heaps),
            Self::Staircase => {
                heaps.iter().try_fold(0u64, |sum, &heap| sum.checked_add(heap)).ok_or(SolveError::TooManyStones)?;
                classic::staircase(heaps)
            }
        };
        let winning_move = step.map(|step| {
            let mut after = heaps.to_vec();
            after[step.at] -= step.amount;
            if *self == Self::Staircase && step.at > 0 {
                after[step.at - 1] += step.amount;
            }
            Move { index: step.at, take: step.amount, after }
        });
        Ok(Solution { winner, value, winning_move })
    }
}

/// The Sprague-Grundy theorem: each heap plays like a Nim heap as large as its value.
fn solve_sum(
    rules: &HeapRules,
    heaps: &[u64],
    up_to: Option<u64>,
    progress: &dyn Fn(Progress),
) -> Result<Solution, SolveError> {
    let heap = heaps.iter().copied().max().unwrap_or(0);
    let reach = match up_to {
        Some(up_to) => Reach::Heap(up_to.min(heap)),
        // Only a period could reach this heap, and none can be proved.
        None if heap > Values::MAX_HEAP && !rules.is_octal() => Reach::Heap(0),
        None => Reach::Affordable(heap),
    };
    let values = Values::compute(rules, reach, progress)?;
    let as_nim: Option<Vec<u64>> = heaps.iter().map(|&heap| values.get(heap)).collect();
    let as_nim = as_nim.ok_or(SolveError::Undecided { heap, searched: values.searched() })?;
    let Ruling { winner, value, step } = classic::nim(&as_nim);
    let winning_move = step.map(|step| {
        let (take, parts) = move_to_value(rules, &values, heaps[step.at], as_nim[step.at] - step.amount);
        let mut after = heaps.to_vec();
        after.splice(step.at..=step.at, parts);
        Move { index: step.at, take, after }
    });
    Ok(Solution { winner, value, winning_move })
}

/// The take, and the one or two parts left, of a move from `heap` to `target`, which is below its value.
pub(super) fn move_to_value(rules: &HeapRules, values: &Values, heap: u64, target: u64) -> (u64, Vec<u64>) {
    fn below(takes: &[usize], heap: u64) -> impl Iterator<Item = u64> {
        takes.iter().map(|&take| take as u64).take_while(move |&take| take < heap)
    }
    let value = |heap| values.get(heap).expect("the values cover every smaller heap");
    if target == 0 && rules.leaving_none.iter().any(|&take| take as u64 == heap) {
        return (heap, vec![0]);
    }
    if let Some(take) = below(&rules.leaving_one, heap).find(|take| value(heap - take) == target) {
        return (take, vec![heap - take]);
    }
    // Past the preperiod and one period, larger parts bring no new pair of values.
    let enough = values.period().map_or(u64::MAX, |proved| proved.preperiod + proved.period);
    let split = below(&rules.leaving_two, heap).find_map(|take| {
        let rest = heap - take;
        let mut parts = 1..=rules.largest_smaller_part(rest).min(enough);
        parts.find(|&part| value(part) ^ value(rest - part) == target).map(|part| (take, vec![part, rest - part]))
    });
    split.expect("every value below a heap's own is reached by a move")
}
