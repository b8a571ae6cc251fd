//! Argument types that several commands share.

use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::ensure;
use ulam_game::search::Search;
use ulam_game::text::{CountError, grouped, parse_count, parse_count_list};

/// Counts and inclusive ranges of them, such as `1..265,10^6`.
#[derive(Clone, Debug)]
pub struct CountList(Vec<RangeInclusive<u128>>);

impl FromStr for CountList {
    type Err = CountError;

    fn from_str(text: &str) -> Result<Self, CountError> {
        parse_count_list(text).map(Self)
    }
}

impl CountList {
    /// The most counts that a list may stand for.
    const MAX_LENGTH: u128 = 1 << 20;

    /// Every count of the list, ascending and once each. `flag` is for the error message.
    pub fn expand(&self, flag: &str) -> anyhow::Result<Vec<u128>> {
        let lengths = self.0.iter().map(|range| (range.end() - range.start()).saturating_add(1));
        let length = lengths.fold(0, u128::saturating_add);
        ensure!(length <= Self::MAX_LENGTH, "{flag} lists {} values, and the limit is 2^20", grouped(length));
        let mut counts: Vec<u128> = self.0.iter().cloned().flatten().collect();
        counts.sort_unstable();
        counts.dedup();
        Ok(counts)
    }
}

#[derive(clap::Args)]
pub struct EffortArg {
    /// The steps that the search may spend on one position and one number of questions
    #[arg(long, value_name = "STEPS", value_parser = parse_count, default_value_t = Search::DEFAULT_EFFORT.into())]
    effort: u128,
}

impl EffortArg {
    pub fn search(&self) -> Search<'static> {
        Search::new().effort(self.effort.try_into().unwrap_or(u64::MAX))
    }
}
