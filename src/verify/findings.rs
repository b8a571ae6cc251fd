//! What a part of the walk has seen. Merging is associative and commutative, so the total does not
//! depend on how the threads shared the work.

use super::Counterexample;

#[derive(Debug, Default)]
pub(super) struct Findings {
    pub games: u64,
    pub positions: u64,
    /// The most questions in any game that was played to its end.
    pub worst_case: u32,
    /// Some legal answers were not tried.
    pub incomplete: bool,
    /// The solver made different moves after the same answers.
    pub inconsistent: bool,
    /// The first by rank of the games that end in a fault other than length.
    pub fault: Option<Counterexample>,
    /// The first by rank of the games that are over budget.
    pub overrun: Option<Counterexample>,
}

impl Findings {
    pub fn merge(self, other: Self) -> Self {
        let first = |one: Option<Counterexample>, other| one.into_iter().chain(other).min_by_key(Counterexample::rank);
        Self {
            games: self.games + other.games,
            positions: self.positions + other.positions,
            worst_case: self.worst_case.max(other.worst_case),
            incomplete: self.incomplete || other.incomplete,
            inconsistent: self.inconsistent || other.inconsistent,
            fault: first(self.fault, other.fault),
            overrun: first(self.overrun, other.overrun),
        }
    }
}
