//! A program against the released library, with the types spelled out.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ulam_game::certificate::{self, Certificate, CertificateError, Claim, Spelling};
use ulam_game::comparison::{self, Basis, Comparisons, Figure};
use ulam_game::game::{Answer, Ask, Candidate, Count, Game, GameError, PlayError, Player, Position, Question};
use ulam_game::process::{Limits, ProcessError};
use ulam_game::search::{self, Estimate, OneLieValues, Search, Solution};
use ulam_game::strategy::{CertificateCheckpoint, CertificateSolver, Table, TableCheckpoint, TableSolver};
use ulam_game::text::ParseError;
use ulam_game::verify::*;
use ulam_game::{Progress, emit, nim, prove, report};

type Outcome = Result<(), Box<dyn std::error::Error>>;
type OnProgress<'a> = &'a (dyn Fn(Progress) + Sync);

#[test]
fn values_and_their_proofs() -> Outcome {
    let game: Game = (Game::new as fn(Count, u32) -> Result<Game, GameError>)(8, 1)?;
    let start: Position = game.start();
    let search: Search<'_> = Search::new().effort(Search::DEFAULT_EFFORT).on_progress(&|_| {});
    let solution: Solution = search.solve(&start);
    let text: String = certificate::to_text(solution.certificate(), Spelling::Short);
    let claims: Result<Vec<Claim>, CertificateError> = certificate::check_file(&text);
    assert!(certificate::establishes(&claims?, game, 6));
    assert!(emit::Solver::new(emit::Language::Rust, game, solution.certificate())?.is_optimal);

    let search::Band { lies, numbers, questions, certificate, .. } = search.values(&[game]).remove(0);
    let band: (u32, RangeInclusive<Count>, Estimate<u32>, Option<Certificate>) =
        (lies, numbers, questions, certificate);
    let search::Cell { lies, questions, largest, certificate, .. } = search.largest_games(&[game]).remove(6);
    let cell: (u32, u32, Estimate<Count>, Certificate) = (lies, questions, largest, certificate);
    assert_eq!((band.2, cell.2), (Estimate::Exact(6), Estimate::Exact(8)));

    // It takes any game as one of comparisons.
    let comparisons: Comparisons<'_> = Comparisons::new(search).max_games(Comparisons::DEFAULT_MAX_GAMES);
    let band: comparison::Band = comparisons.values(&[game]).remove(0);
    let cell: comparison::Cell = comparisons.largest_games(&[game])[6];
    let figures: (Figure<u32>, Figure<Count>) = (band.questions, cell.largest);
    assert_eq!(figures.0, comparisons.solve(game.with_ask(Ask::Comparison)));
    assert_eq!((figures.0.lower_basis, figures.1.estimate), (Basis::Search, Estimate::Exact(7)));

    let proof: prove::Proof = (prove::prove as fn(u128, OnProgress<'_>) -> Result<_, prove::ProveError>)(8, &|_| {})?;
    let _: (OneLieValues, Table, Report, Vec<Certificate>) =
        (proof.values, proof.table, proof.report, proof.certificates);
    let _: fn(u64, OnProgress<'_>) -> report::Page = report::Page::new;
    let solved: nim::Solution = "nim".parse::<nim::Rules>()?.solve(&[1, 2], None, &|_| {})?;
    assert_eq!(solved.value, Some(3));
    Ok(())
}

fn saved<'a>(table: &'a Table, proofs: &'a [Certificate]) -> (TableCheckpoint, CertificateCheckpoint<'a>) {
    let solvers: (TableSolver<'a>, CertificateSolver<'a>) = (TableSolver::new(table), CertificateSolver::new(proofs));
    (solvers.0.save(), solvers.1.save())
}

#[test]
fn solvers_and_their_verdicts() -> Outcome {
    saved(&OneLieValues::search(4)?.table(), &[]);
    let games = [Game::new(4, 1)?, Game::new(4, 1)?.with_ask(Ask::Comparison)];
    let challenges: Result<Vec<Challenge>, SetupError> = Challenge::for_games(&games, Some(4));
    let challenge = challenges?[0];
    let _: (Game, u32, Option<u32>, u128) =
        (challenge.game, challenge.budget, challenge.optimum, challenge.most_games());
    assert_eq!(challenge, Challenge::new(games[0], 4).with_optimum(5));
    assert!(OwnSolver::built_in(&games).is_err());

    let solver: OwnSolver = OwnSolver::built_in(&games[..1])?;
    let walk: Walk<'_> = Walk::new([challenge]).max_games(Walk::DEFAULT_MAX_GAMES);
    let report: Result<Report, WalkError> = walk.run(|| solver.player());
    let mut report = report?;
    assert_eq!(report, solver.verify(&walk)?);
    report.explain_overrun(walk.challenges());
    let Report { verdict, reason, worst_case, budget, optimum, games: won, counterexample, notes, .. } = report;
    let _: (String, Option<u32>, u32, Option<u32>, u64, Vec<String>) =
        (reason, worst_case, budget, optimum, won, notes);
    assert_eq!(verdict, Verdict::OverBudget);

    let shown: Counterexample = counterexample.unwrap();
    let text: String = shown.transcript().write(Protocol::OneBased);
    let transcript: Result<Transcript, ParseError> = Transcript::read(&text, Protocol::OneBased);
    assert_eq!(transcript?.games, [shown.record()]);
    let _: (Vec<Round>, Fault, Option<Candidate>, Vec<Record>) =
        (shown.rounds, shown.fault, shown.named, shown.earlier);

    let mut adversary = Adversary::new();
    let choose = |referee: &Referee, question: &Question| -> Answer { adversary.answer(referee, question).0 };
    let played: Played = play_game(&mut solver.player(), &challenge.with_budget(5), choose);
    assert_eq!((played.record.rounds.len(), played.counterexample(Protocol::ZeroBased)), (5, None));
    assert_eq!(solver.player().new_game(games[1]), Err(PlayError::CannotPlay(games[1])));

    let _: fn(&Path, &[PathBuf]) -> Result<OutsideSolver, ProcessError> = OutsideSolver::open;
    let limits: Limits = Limits::default().with_time(Duration::from_secs(9)).with_memory(1 << 28).with_output(99);
    let outside = OutsideSolver::command(["false"]).with_limits(limits).with_total_time(Duration::from_secs(60));
    let report: Result<Report, OutsideError> = outside.with_protocol(Protocol::OneBased).verify(&walk);
    assert_eq!(report?.verdict, Verdict::Crash);
    Ok(())
}
