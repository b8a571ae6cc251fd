//! The fewest questions for many games at once.

use super::descent::Decision;
use super::solve::certify;
use super::threshold::{first_where, lower_bound, refute_by_bounds};
use crate::certificate::{Certificate, Claim, MAX_QUESTIONS, Spelling, Strategy, read_file, to_text};
use crate::game::{Classical, Count};
use crate::jobs::{self, Job, Unfit, Work};
use crate::search::figure::{Band, Basis, Figure, list_name, take_sizes};
use crate::search::{Estimate, Search, Solution};
use crate::text::{Lines, excerpt, parse_plain};

/// A band, and its proof if a strategy was found.
type Proved = (Band, Option<Certificate>);

/// Begins the comment that stands for a band with no strategy, since a certificate needs one.
const NO_STRATEGY: &str = "# no-strategy";

/// Ascending games for which the bounds ask the same number of questions.
struct GroupJob<'a> {
    search: Search<'static>,
    games: &'a [Classical],
}

impl Job for GroupJob<'_> {
    type Outcome = Vec<Proved>;
    const IS_CERTIFIED: bool = true;

    fn name(&self) -> String {
        format!("values-{}", list_name(self.games))
    }

    fn effort(&self) -> u64 {
        self.search.effort
    }

    fn compute(&self) -> Vec<Proved> {
        self.search.settle(self.games)
    }

    fn is_exact(&self, bands: &Vec<Proved>) -> bool {
        bands.iter().all(|(band, _)| band.questions.estimate.exact().is_some())
    }

    fn write(&self, bands: &Vec<Proved>) -> String {
        let mut text = to_text(bands.iter().flat_map(|(_, certificate)| certificate), Spelling::Short);
        for (Band { numbers, questions, .. }, _) in bands.iter().filter(|(_, certificate)| certificate.is_none()) {
            text += &format!("{NO_STRATEGY} {} {} {}\n", numbers.start(), numbers.end(), questions.estimate.lower());
        }
        text
    }

    fn read(&self, text: &str) -> Result<Vec<Proved>, Unfit> {
        let comments = text.split(['\n', '\r']).filter_map(|line| line.strip_prefix(NO_STRATEGY));
        let mut bands: Vec<Proved> = comments.map(|words| self.refute_again(words)).collect::<Result<_, _>>()?;
        let is_bare_header = Lines::new(text).nth(2).is_none();
        if bands.is_empty() || !is_bare_header {
            for certificate in read_file(text)? {
                bands.push((self.band_of(certificate.claim())?, Some(certificate)));
            }
        }
        bands.sort_by_key(|(band, _)| *band.numbers.start());
        let mut rest = self.games;
        match bands.iter().all(|(band, _)| take_sizes(&mut rest, &band.numbers).is_some()) && rest.is_empty() {
            true => Ok(bands),
            false => Err(Unfit::Rejected("it is for other sizes of the game".into())),
        }
    }
}

impl GroupJob<'_> {
    fn band_of(&self, claim: &Claim) -> Result<Band, Unfit> {
        match claim {
            Claim::Numbers { numbers, lies, questions } if *lies == self.games[0].lies() => {
                let questions =
                    Figure::on(Basis::Certificate, Estimate::new(*questions.start(), Some(*questions.end())));
                Ok(Band { lies: *lies, numbers: numbers.clone(), questions })
            }
            other => Err(Unfit::Rejected(format!("it is for other games: {other}"))),
        }
    }

    /// The band of a comment. Its lower bound was saved without a proof, so one is found and checked anew.
    fn refute_again(&self, words: &str) -> Result<Proved, Unfit> {
        let band = || {
            let numbers: Vec<Count> = words.split_whitespace().map(parse_plain).collect::<Option<_>>()?;
            let [first, last, lower] = numbers.try_into().ok()?;
            let game = self.games.iter().find(|game| game.numbers() == first)?;
            let lower = u32::try_from(lower).ok().filter(|&lower| lower <= MAX_QUESTIONS + 1)?;
            if let Some(fewer) = lower.checked_sub(1) {
                let counts = game.start().cumulative();
                let Decision::Lost(refutation) = self.search.decide(&counts, fewer) else { return None };
                refutation.check(&counts, fewer).ok()?;
            }
            let questions = Figure::on(Basis::Certificate, Estimate::AtLeast(lower));
            Some((Band { lies: game.lies(), numbers: first..=last, questions }, None))
        };
        band().ok_or_else(|| Unfit::Rejected(format!("no proof is found for the bound {}", excerpt(words.trim()))))
    }
}

impl Search<'_> {
    /// The games are in the order of lies and then of size. Those of equal value share one search.
    /// Beside a band is what `keep` makes of its proof, if a strategy was found.
    pub(crate) fn bands<T: Send>(
        &self,
        games: &[Classical],
        work: Option<&Work<'_>>,
        keep: impl Fn(Certificate) -> T + Sync,
    ) -> Vec<(Band, Option<T>)> {
        let mut groups = Vec::new();
        for mut rest in games.chunk_by(|one, other| one.lies() == other.lies()) {
            while let Some(first) = rest.first() {
                let bound = lower_bound(&first.start().cumulative());
                let passes = |game: &Classical| refute_by_bounds(&game.start().cumulative(), bound).is_none();
                let group;
                (group, rest) = rest.split_at(1 + rest[1..].partition_point(passes));
                groups.push(GroupJob { search: self.silent(), games: group });
            }
        }
        let kept = |(band, certificate): Proved| (band, certificate.map(&keep));
        let groups =
            jobs::run(groups, work, self.on_progress.0, |_, bands| Vec::from_iter(bands.into_iter().map(kept)));
        groups.into_iter().flatten().collect()
    }

    /// A strategy that meets the bound for the smallest game settles all games up to its own.
    fn settle(&self, games: &[Classical]) -> Vec<Proved> {
        let band = |games: &[Classical], questions| Band::new(games, Figure::on(Basis::Certificate, questions));
        let solution = self.solve(&games[games.len() - 1].start());
        if games.len() == 1 {
            return vec![(band(games, solution.questions()), solution.certificate().cloned())];
        }
        // With no effort the search stops at the bounds, and still has their refutation checked.
        let Solution { lower, refutation, .. } = self.effort(0).solve(&games[0].start());
        let settled = |games: &[Classical], strategy: Strategy| {
            let band = band(games, Estimate::Exact(lower));
            let claim = Claim::Numbers { numbers: band.numbers.clone(), lies: band.lies, questions: lower..=lower };
            (band, Some(certify(claim, strategy, refutation)))
        };
        let open = |games: &[Classical]| (band(games, Estimate::AtLeast(lower)), None);
        match solution.certificate() {
            Some(found) if solution.questions() == Estimate::Exact(lower) => {
                vec![settled(games, found.strategy().clone())]
            }
            Some(_) => games.chunks(games.len().div_ceil(2)).flat_map(|half| self.settle(half)).collect(),
            None => match self.longest_won_prefix(&games[..games.len() - 1], lower) {
                Some((won, strategy)) => vec![settled(&games[..won], strategy), open(&games[won..])],
                None => vec![open(games)],
            },
        }
    }

    /// How many of these ascending games one strategy is found to win in so many questions. It takes a
    /// search for the smallest, which has the most room, and only if that is won, a bisection.
    fn longest_won_prefix(&self, games: &[Classical], questions: u32) -> Option<(usize, Strategy)> {
        let win = |index: usize| match self.decide(&games[index].start().cumulative(), questions) {
            Decision::Won(strategy) => Some(strategy),
            Decision::Lost(_) | Decision::Open => None,
        };
        let mut best = win(0)?;
        let won = first_where(1, games.len() as Count, |index| win(index as usize).map(|found| best = found).is_none());
        Some((won as usize, best))
    }
}
