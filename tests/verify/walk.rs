//! The walk passes the real solver and catches each way of breaking it.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use ulam_game::game::{Answer, Candidate, Game, Move, PlayError, Player, Question};
use ulam_game::search::OneLieValues;
use ulam_game::strategy::{Table, TableCheckpoint, TableSolver};
use ulam_game::verify::{Challenge, Fault, Referee, Report, Sample, Verdict, Walk, WalkError};

static TABLE: LazyLock<Table> = LazyLock::new(|| OneLieValues::search(2048).unwrap().table());

fn olympiad() -> Challenge {
    Challenge::new(Game::new(2048, 1).unwrap(), 15).with_optimum(15)
}

/// What a [`Saboteur`] does instead of the right move.
enum Sabotage {
    Name(Candidate),
    /// Ask this, and ignore the answer.
    Ask(Question),
    Fail,
    Panic,
}

/// The real solver, except where `plan` says otherwise. The plan sees the answers so far, and the
/// number if the solver has found it.
struct Saboteur<F> {
    solver: TableSolver<'static>,
    plan: F,
    answers: String,
    question: Question,
}

impl<F: Fn(&str, Option<Candidate>) -> Option<Sabotage>> Player for Saboteur<F> {
    type Checkpoint = (TableCheckpoint, usize);

    fn new_game(&mut self, game: Game) -> Result<(), PlayError> {
        self.answers.clear();
        self.solver.new_game(game)
    }

    fn next_move(&mut self) -> Result<Move<'_>, PlayError> {
        match (self.plan)(&self.answers, self.solver.result()) {
            None => self.solver.next_move(),
            Some(Sabotage::Name(number)) => Ok(Move::Name(number)),
            Some(Sabotage::Ask(question)) => {
                self.question = question;
                Ok(Move::Ask(&self.question))
            }
            Some(Sabotage::Fail) => Err(PlayError::Failed("out of ideas".into())),
            Some(Sabotage::Panic) => panic!("out of bounds"),
        }
    }

    fn answer(&mut self, answer: Answer) -> Result<(), PlayError> {
        let sabotaged = (self.plan)(&self.answers, self.solver.result()).is_some();
        self.answers.push(answer.letter());
        if sabotaged { Ok(()) } else { self.solver.answer(answer) }
    }

    fn save(&self) -> Self::Checkpoint {
        (self.solver.save(), self.answers.len())
    }

    fn restore(&mut self, (checkpoint, answers): &Self::Checkpoint) -> Result<(), PlayError> {
        self.answers.truncate(*answers);
        self.solver.restore(checkpoint)
    }
}

impl<F> Saboteur<F> {
    fn new(plan: F) -> Self {
        Self { solver: TableSolver::new(&TABLE), plan, answers: String::new(), question: Question::new() }
    }
}

fn walk_with(challenge: Challenge, plan: impl Fn(&str, Option<Candidate>) -> Option<Sabotage> + Sync) -> Report {
    Walk::new([challenge]).run(|| Saboteur::new(&plan)).unwrap()
}

#[track_caller]
fn assert_refuted(report: &Report, verdict: Verdict, answers: &str, reason: &str) {
    assert_eq!(
        (report.verdict, report.counterexample.as_ref().unwrap().answers().as_str()),
        (verdict, answers),
        "{report}"
    );
    assert!(report.reason.contains(reason), "{report}");
}

/// One of the longest games for 2048.
const LONG_GAME: &str = "NYNNYYNYNYYNNYN";

#[test]
fn the_real_solver_is_optimal_in_exactly_these_many_games() {
    let report = walk_with(olympiad(), |_, _| None);
    assert_eq!((report.verdict, report.worst_case), (Verdict::Optimal, Some(15)));
    assert_eq!((report.games, report.positions), (30_720, 61_439));
}

/// Counts games by replaying each from the start: no checkpoints, no shards, no shortlist.
fn count_by_replay(game: Game, answers: &[Answer]) -> u64 {
    let (mut solver, mut referee) = (TableSolver::new(&TABLE), Referee::new(game));
    solver.new_game(game).unwrap();
    for &answer in answers {
        let Ok(Move::Ask(question)) = solver.next_move() else { unreachable!() };
        referee = referee.after(question, answer).unwrap();
        solver.answer(answer).unwrap();
    }
    match referee.sole() {
        Some(_) => 1,
        None => Answer::BOTH.iter().map(|&next| count_by_replay(game, &[answers, &[next]].concat())).sum(),
    }
}

#[test]
fn the_walk_plays_the_games_that_plain_replays_play_however_it_is_sharded() {
    for numbers in [1, 2, 3, 64, 65, 1093] {
        let game = Game::new(numbers, 1).unwrap();
        let games = count_by_replay(game, &[]);
        // A larger budget makes more shards, whose prefixes then outlast some games.
        for budget in [15, Challenge::MAX_BUDGET] {
            let report = walk_with(Challenge::new(game, budget), |_, _| None);
            assert_eq!((report.verdict, report.games, report.positions), (Verdict::WithinBudget, games, 2 * games - 1));
        }
    }
}

#[test]
fn a_wrong_guess_on_one_path_in_30_000_is_found() {
    let report =
        walk_with(olympiad(), |answers, found| (answers == LONG_GAME).then(|| Sabotage::Name(found.unwrap() ^ 1)));
    assert_refuted(&report, Verdict::Wrong, LONG_GAME, "after 15 answers, but it cannot be the number");
    assert_eq!(report.worst_case, None);
}

#[test]
fn an_early_guess_is_wrong_even_if_the_number_is_possible() {
    let report = walk_with(olympiad(), |answers, _| (answers == "YN").then_some(Sabotage::Name(1024)));
    assert_refuted(&report, Verdict::Wrong, "YN", "named 1024 after 2 answers, while 1536 numbers were possible");
}

#[test]
fn one_question_too_many_is_over_budget_with_the_true_worst_case() {
    let plan = |answers: &str, _| (answers == LONG_GAME).then(|| Sabotage::Ask(Question::new()));
    let report = walk_with(olympiad(), plan);
    assert_refuted(&report, Verdict::OverBudget, &format!("{LONG_GAME}N"), "asked more than 15 questions");
    assert_eq!(report.worst_case, Some(16));
    assert_eq!(walk_with(olympiad().with_budget(16), plan).verdict, Verdict::WithinBudget);
}

#[test]
fn a_solver_that_never_stops_is_cut_off() {
    let report = walk_with(olympiad(), |_, _| Some(Sabotage::Ask(Question::new())));
    assert_refuted(&report, Verdict::OverBudget, &format!("Y{}", "N".repeat(15)), "asked more than 15 questions");
    assert_eq!(report.worst_case, None);
}

#[test]
fn a_wrong_guess_past_the_budget_is_wrong_not_just_slow() {
    let report = walk_with(olympiad().with_budget(3), |answers, _| {
        matches!(answers, "YYYYYYYYY" | "YYNNNNN").then_some(Sabotage::Name(5000))
    });
    assert_refuted(&report, Verdict::Wrong, "YYNNNNN", "named 5000");
}

#[test]
fn a_question_outside_the_game_is_a_protocol_error() {
    let report =
        walk_with(olympiad(), |answers, _| (answers == "N").then(|| Sabotage::Ask(Question::from_iter([2048]))));
    assert_refuted(&report, Verdict::ProtocolError, "N", "asked about 2048, but the numbers end at 2047");
}

#[test]
fn errors_and_panics_are_crashes_with_the_shortest_game() {
    let at = |answers: &str| matches!(answers, "YYYYYYYY" | "YYYNN" | "YYNYY" | "NNNNN");
    let report = walk_with(olympiad(), |answers, _| at(answers).then_some(Sabotage::Fail));
    assert_refuted(&report, Verdict::Crash, "YYYNN", "failed after 5 answers: out of ideas");
    let report = walk_with(olympiad(), |answers, _| at(answers).then_some(Sabotage::Panic));
    assert_refuted(&report, Verdict::Crash, "YYYNN", "panicked after 5 answers: out of bounds");
}

#[test]
fn a_report_is_the_same_on_any_number_of_threads() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            walk_with(olympiad(), |_, found| found.filter(|number| number % 97 == 5).map(|_| Sabotage::Name(0)))
        })
    };
    assert_eq!(on(1).counterexample.unwrap().fault, Fault::Wrong(0));
    assert_eq!(on(1), on(5));
}

#[test]
fn players_that_open_differently_are_not_verified_together() {
    let first = AtomicBool::new(true);
    let saboteur = || {
        let stalls = first.swap(false, Ordering::Relaxed);
        let plan = move |answers: &str, _| (stalls && answers.is_empty()).then(|| Sabotage::Ask(Question::new()));
        Saboteur { solver: TableSolver::new(&TABLE), plan, answers: String::new(), question: Question::new() }
    };
    let report = Walk::new([olympiad().with_budget(16)]).run(saboteur).unwrap();
    assert_eq!((report.verdict, report.worst_case), (Verdict::Undecided, None), "{report}");
}

#[test]
fn a_walk_that_cannot_give_a_verdict_says_why() {
    let run = |walk: Walk<'_>| walk.run(|| TableSolver::new(&TABLE)).unwrap_err();
    assert_eq!(run(Walk::new([])), WalkError::NoChallenge);
    assert_eq!(run(Walk::new([olympiad().with_budget(u32::MAX)])), WalkError::BudgetTooLarge(u32::MAX));
    assert_eq!(run(Walk::new([olympiad()]).max_games(32_767)), WalkError::TooLarge { games: 32_768, limit: 32_767 });
    let beaten = WalkError::OptimumBeaten { game: olympiad().game, optimum: 16, worst_case: 15 };
    assert_eq!(run(Walk::new([olympiad().with_optimum(16)])), beaten);
}

#[test]
fn a_sample_passes_the_real_solver_and_catches_a_fault_at_either_end() {
    let sample = |end: Candidate, sabotage: fn() -> Option<Sabotage>| {
        let plan = |_: &str, found: Option<Candidate>| sabotage().filter(|_| found == Some(end));
        Sample::new([olympiad()]).games(40).run(|| Saboteur::new(&plan)).unwrap().verdict
    };
    assert_eq!(sample(0, || None), Verdict::Passed);
    assert_eq!(sample(0, || Some(Sabotage::Panic)), Verdict::Crash);
    assert_eq!(sample(2047, || Some(Sabotage::Name(2046))), Verdict::Wrong);
}
