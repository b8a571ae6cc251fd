//! The challenges that the search sets: for each game, to match its optimum.

use std::collections::HashMap;

use super::SetupError;
use crate::game::{Ask, Game};
use crate::search::comparison::{ComparisonSearch, ComparisonStrategy};
use crate::search::{Band, Estimate, OneLieValues, Search};
use crate::walk::Challenge;

impl Challenge {
    /// For each game, the challenge to match the optimum. Where the search leaves the optimum
    /// open, the budget is its upper bound.
    pub fn optimal(games: &[Game]) -> Result<Vec<Self>, SetupError> {
        Self::for_games(games, None)
    }

    /// [`Self::optimal`], but with this budget if one is given. Then the search need not find a strategy.
    pub fn for_games(games: &[Game], budget: Option<u32>) -> Result<Vec<Self>, SetupError> {
        let mut by_ask: HashMap<Ask, Vec<Game>> = HashMap::new();
        games.iter().for_each(|&game| by_ask.entry(game.ask()).or_default().push(game));
        let values: HashMap<Ask, Values> = by_ask.iter().map(|(&ask, games)| (ask, Values::search(games))).collect();
        games.iter().map(|&game| values[&game.ask()].challenge(game, budget)).collect()
    }
}

/// What the search that suits some games has found.
pub(super) enum Values {
    OneLie(OneLieValues),
    Bands(Vec<Band>),
    Comparisons(ComparisonStrategy),
}

impl Values {
    pub fn search(games: &[Game]) -> Self {
        if games.iter().any(|game| game.ask() == Ask::Comparison) {
            return Self::Comparisons(ComparisonStrategy::new(ComparisonSearch::values(games, Search::new())));
        }
        let largest = games.iter().try_fold(1, |largest, game| (game.lies() == 1).then(|| game.numbers().max(largest)));
        let one_lie = largest.and_then(|largest| OneLieValues::search(largest).ok());
        one_lie.map_or_else(|| Self::Bands(Search::new().values(games)), Self::OneLie)
    }

    pub fn challenge(&self, game: Game, budget: Option<u32>) -> Result<Challenge, SetupError> {
        let questions = match self {
            Self::OneLie(values) => values.questions(game.numbers() as u32, 0).map(Estimate::Exact),
            Self::Bands(bands) => {
                let is_before = |band: &Band| (band.lies, *band.numbers.end()) < (game.lies(), game.numbers());
                Some(bands[bands.partition_point(is_before)].questions)
            }
            Self::Comparisons(strategy) => strategy.questions(game),
        };
        let budget = budget.or(questions.and_then(Estimate::upper)).ok_or(SetupError::NoStrategy(game))?;
        Ok(Challenge { optimum: questions.and_then(Estimate::exact), ..Challenge::new(game, budget) })
    }
}
