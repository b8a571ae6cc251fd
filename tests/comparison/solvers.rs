//! The built-in solver and the rules, through the same walk as any other game.

use ulam_game::comparison::{Basis, Comparisons};
use ulam_game::game::{Answer, Game, Move, PlayError, Player, Question};
use ulam_game::internal::{Synthesizer, require};
use ulam_game::search::Search;
use ulam_game::verify::{Adversary, Challenge, Fault, OwnSolver, Referee, Verdict, Walk, play_game};

use crate::game;

fn with_challenges(games: &[Game]) -> (OwnSolver, Vec<Challenge>) {
    let values = Synthesizer::default().values(games);
    (values.solver(games).unwrap(), games.iter().map(|&game| values.challenge(game, None).unwrap()).collect())
}

#[test]
fn the_built_in_solver_is_optimal_up_to_64_numbers_and_3_lies() {
    let games: Vec<Game> = (0..=3).flat_map(|lies| (1..=64).map(move |numbers| game(numbers, lies))).collect();
    let (solver, challenges) = with_challenges(&games);
    let report = solver.verify(&Walk::new(challenges)).unwrap();
    assert_eq!((report.verdict, report.worst_case, report.games), (Verdict::Optimal, Some(17), 963_601), "{report}");
}

#[test]
fn the_strategies_that_take_no_search_keep_their_worst_case_in_a_walk() {
    for game in [game(3000, 1), game(200, 2), game(30, 3), game(6, 4)] {
        let search = Comparisons::new(Search::new().effort(0));
        assert_eq!(search.solve(game).upper_basis, Basis::Walk);
        assert_ne!(search.max_games(0).solve(game).upper_basis, Basis::Walk);
    }
}

#[test]
fn the_largest_games_are_won_within_their_upper_bounds() {
    for lies in [0, 1, 2, 8, 32] {
        let (solver, challenges) = with_challenges(&[game(1 << 64, lies)]);
        let mut random = fastrand::Rng::with_seed(2048);
        for yes_in_eight in (0..=8).flat_map(|chance| [chance; 3]) {
            let answer = |_: &_, _: &_| Answer::BOTH[usize::from(random.u32(..8) >= yes_in_eight)];
            assert_eq!(play_game(&mut solver.player(), &challenges[0], answer).fault, None, "{lies} lies");
        }
    }
}

#[test]
fn the_adversary_makes_the_best_solver_ask_every_question() {
    for game in [game(8, 1), game(1000, 1), game(63, 2), game(13, 3)] {
        let (solver, challenges) = with_challenges(&[game]);
        let mut adversary = Adversary::new();
        let played = play_game(&mut solver.player(), &challenges[0], |now, question| adversary.answer(now, question).0);
        assert_eq!((played.fault, Some(played.record.rounds.len() as u32)), (None, challenges[0].optimum));
    }
}

#[test]
fn exactly_the_prefixes_and_suffixes_are_allowed() {
    let referee = Referee::new(game(6, 1));
    for bits in 0..128u32 {
        let question: Question = (0..7u64).filter(|number| bits >> number & 1 == 1).collect();
        let is_comparison = (0..=6).any(|y| bits == (1 << y) - 1 || bits == 64 - (1 << y));
        assert_eq!(referee.allows(&question), is_comparison, "{question}");
    }
}

/// Plays the game as if any set could be asked.
struct Unruly<P>(P);

impl<P: Player> Player for Unruly<P> {
    type Checkpoint = P::Checkpoint;

    fn new_game(&mut self, game: Game) -> Result<(), PlayError> {
        self.0.new_game(Game::new(game.numbers(), game.lies()).unwrap())
    }

    fn next_move(&mut self) -> Result<Move<'_>, PlayError> {
        self.0.next_move()
    }

    fn answer(&mut self, answer: Answer) -> Result<(), PlayError> {
        self.0.answer(answer)
    }

    fn save(&self) -> P::Checkpoint {
        self.0.save()
    }

    fn restore(&mut self, checkpoint: &P::Checkpoint) -> Result<(), PlayError> {
        self.0.restore(checkpoint)
    }
}

#[test]
fn a_solver_for_arbitrary_sets_is_refused_or_caught() {
    for lies in [1, 2] {
        let solver = OwnSolver::built_in(&[Game::new(8, lies).unwrap()]).unwrap();
        assert!(require(&solver, &[game(8, lies)]).is_err());
        let report = Walk::new(Challenge::optimal(&[game(8, lies)]).unwrap()).run(|| Unruly(solver.player())).unwrap();
        assert_eq!(report.verdict, Verdict::ProtocolError, "{report}");
        assert!(matches!(report.counterexample.unwrap().fault, Fault::NotAComparison(_)));
    }
}

#[test]
fn each_game_of_a_mixed_list_gets_its_own_optimum() {
    let challenges = Challenge::optimal(&[game(8, 1), Game::new(8, 1).unwrap()]).unwrap();
    assert_eq!([challenges[0].optimum, challenges[1].optimum], [Some(7), Some(6)]);
}
