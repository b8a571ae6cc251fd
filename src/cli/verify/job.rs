//! From a solver's name to its report.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::ensure;
use ulam_game::game::{Count, Game};
use ulam_game::internal::{Synthesizer, Values, check_size, has_certificates, require, served_games, unplayed};
use ulam_game::verify::{Challenge, OutsideSolver, OwnSolver, Report, Verdict, Walk, WalkError};

use super::Args;
use super::row::Row;
use super::solver::{Named, NoSolver, Solver};
use crate::cli::Console;
use crate::cli::args::all_games;

pub struct Job<'a> {
    args: &'a Args,
    console: &'a Console,
    /// What `-n` and `--lies` ask for.
    games: Vec<Game>,
    /// So that a hundred files need one search.
    values: HashMap<Vec<Game>, Values>,
}

impl<'a> Job<'a> {
    pub fn new(args: &'a Args, console: &'a Console) -> anyhow::Result<Self> {
        let sizes = args.n.as_ref().map_or(Ok(vec![2048]), |list| list.expand("-n"))?;
        let lies = args.lies.as_ref().map_or(Ok(vec![1]), |list| list.expand("--lies"))?;
        Ok(Self { args, console, games: all_games(&sizes, &lies, args.solver.ask())?, values: HashMap::new() })
    }

    pub fn verify(&mut self, file: Option<&Path>) -> Row {
        let mut has_budget = false;
        let report = match self.report(file, &mut has_budget) {
            Ok(report) => Ok(report),
            Err(NoSolver::Refuted(report)) => Ok(*report),
            Err(NoSolver::Error(error)) => Err(error),
        };
        let solver = &self.args.solver;
        Row { name: solver.name(file), ask: solver.ask(), report, has_budget, transcript: None, replay: None }
    }

    fn report(&mut self, file: Option<&Path>, has_budget: &mut bool) -> Result<Report, NoSolver> {
        let Args { solver, max_games, total_timeout, .. } = self.args;
        let named = solver.find(file)?;
        let (games, default_max_games) = match &named {
            Named::BuiltIn => (self.games.clone(), Walk::DEFAULT_MAX_GAMES),
            Named::Stored(stored) => (self.games_for(stored)?, Walk::DEFAULT_MAX_GAMES),
            Named::Outside(_) => (self.games.clone(), OutsideSolver::DEFAULT_MAX_GAMES),
        };
        let max_games = max_games.unwrap_or(default_max_games);
        if let Err(error) = check_size(&games, solver.questions, max_games) {
            return refusal(error, &games, &[]);
        }
        let values = self.values.entry(games.clone()).or_insert_with_key(|games| Synthesizer::default().values(games));
        let challenges = solver.challenges(&games, values)?;
        *has_budget = true;
        let progress = self.console.progress("Playing every adversary");
        let walk = Walk::new(challenges.clone()).max_games(max_games).on_progress(&progress);
        if let Err(error) = walk.check_limits() {
            return refusal(error, &games, &challenges);
        }
        let total_time = total_timeout.unwrap_or(OutsideSolver::DEFAULT_TOTAL_TIME);
        let mut report = match solver.open(named, values, &challenges)? {
            Solver::Own(own) => own.verify(&walk)?,
            Solver::Outside(outside) => outside.with_total_time(total_time).verify(&walk)?,
        };
        report.explain_overrun(&challenges);
        Ok(report)
    }

    /// What a strategy file serves stands in for `-n` and `--lies` where they are not given.
    fn games_for(&self, stored: &OwnSolver) -> anyhow::Result<Vec<Game>> {
        let (served, ask) = (served_games(stored), self.args.solver.ask());
        let pick = |is_given: bool, part: fn(&Game) -> Count| {
            Vec::from_iter(BTreeSet::from_iter(if is_given { &self.games } else { &served }.iter().map(part)))
        };
        let games = match (self.args.n.is_some(), self.args.lies.is_some()) {
            (false, false) => served.iter().map(|game| game.with_ask(ask)).collect(),
            (has_n, has_lies) => {
                all_games(&pick(has_n, |game| game.numbers()), &pick(has_lies, |game| game.lies().into()), ask)?
            }
        };
        ensure!(!games.is_empty(), "the certificate starts in the middle of a game, so use `ulam check` on it");
        require(stored, &games)?;
        Ok(games)
    }
}

/// A walk that is too large is a verdict, with a way forward; any other refusal is bad usage.
fn refusal(error: WalkError, games: &[Game], challenges: &[Challenge]) -> Result<Report, NoSolver> {
    let (WalkError::TooLarge { .. }, Some(largest)) = (&error, games.last()) else { return Err(error.into()) };
    let (numbers, lies) = (largest.numbers(), largest.lies());
    let solve = format!("ulam solve {numbers} --lies {lies}");
    let advice = match has_certificates(largest.ask()) {
        true => format!("prove the optimum without a walk: `{solve} --certificate FILE`, then `ulam check FILE`"),
        false => format!("find the optimum without a walk: `{solve} --ask {}`", largest.ask()),
    };
    Ok(unplayed(Verdict::Undecided, challenges, format!("{error}; raise --max-games, or {advice}")))
}
