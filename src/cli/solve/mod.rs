//! `ulam solve`

mod outcome;

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use ulam_game::certificate::{Certificate, Spelling, to_text};
use ulam_game::comparison::{Basis, Figure};
use ulam_game::emit::graphviz;
use ulam_game::game::{Ask, Count, Game, Move, Player, Position, Question};
use ulam_game::internal::{counted, parse_count, parse_counts, write_file};
use ulam_game::search::{Search, Solution};
use ulam_game::strategy::CertificateSolver;

use super::args::{SearchArgs, parse_lies};
use super::{Console, Status};
use outcome::Outcome;

/// How much of the refutation is shown without and with `--explain`.
const REASON_LINES: [usize; 2] = [8, 400];

/// The fewest questions for a game or a position, and why one fewer fails
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ulam solve 2048
  ulam solve 10^6 --lies 4 --certificate million.cert
  ulam solve 10^6 --ask comparison
  ulam solve 16 --dot strategy.dot
  ulam solve --state 4,72,0 --explain")]
pub struct Args {
    /// How many numbers, at most 2^64
    #[arg(value_name = "N", value_parser = parse_count, required_unless_present_any = ["state", "n"])]
    numbers: Option<Count>,

    /// The same as N, as the other commands spell it
    #[arg(short, value_name = "N", value_parser = parse_count, conflicts_with_all = ["numbers", "state"])]
    n: Option<Count>,

    /// How many answers may be lies, at most 32 [default: 1]
    #[arg(long, value_name = "E", value_parser = parse_lies)]
    lies: Option<u32>,

    /// Start from a position: its candidates by lies charged, 0 first
    #[arg(long, value_name = "X0,X1,...", conflicts_with = "numbers")]
    state: Option<String>,

    /// Write the proof to this file
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,

    /// Write the strategy to this file, for Graphviz to draw
    #[arg(long, visible_alias = "graphviz", value_name = "FILE")]
    dot: Option<PathBuf>,

    /// Show the first question, and the refutation in full
    #[arg(long)]
    explain: bool,

    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: Args, console: &Console) -> anyhow::Result<Status> {
    let position = position(&args)?;
    if args.search.ask()? != Ask::Any {
        return print(&solve_comparisons(&args, position, console)?, console);
    }
    let solution = args.search.effort.search().on_progress(&console.progress("Searching")).solve(&position);
    let outcome = Outcome {
        ask: Ask::Any,
        questions: solution.questions(),
        lower_basis: Basis::Certificate,
        upper_basis: Basis::Certificate,
        refutation: solution.why_not_fewer(REASON_LINES[usize::from(args.explain)]),
        first_question: first_question(&solution, &position),
        explain: args.explain,
        position,
    };
    let status = print(&outcome, console)?;
    args.certificate.iter().try_for_each(|path| save(&solution, path, console))?;
    args.dot.iter().try_for_each(|path| draw(&solution, path, console))?;
    Ok(status)
}

fn print(outcome: &Outcome, console: &Console) -> anyhow::Result<Status> {
    console.result(outcome, outcome.to_json())?;
    Ok(if outcome.questions.exact().is_some() { Status::Holds } else { Status::Undecided })
}

fn solve_comparisons(args: &Args, position: Position, console: &Console) -> anyhow::Result<Outcome> {
    ensure!(args.state.is_none(), "--state gives counts, which do not describe a position when order matters");
    ensure!(args.certificate.is_none(), "certificates are for arbitrary sets, so --ask comparison has none to write");
    ensure!(args.dot.is_none(), "--dot draws a certificate's strategy, and --ask comparison has none");
    let game = Game::new(position.candidates(), position.lies())?;
    let Figure { estimate: questions, lower_basis, upper_basis, .. } =
        args.search.comparisons(&console.progress("Searching")).solve(game);
    let refutation = match lower_basis {
        Basis::Certificate => Search::new().effort(0).solve(&position).why_not_fewer(REASON_LINES[1]),
        _ => Vec::new(),
    };
    // By symmetry no first cut is better than the middle one.
    let half = game.numbers() / 2;
    let counts = [half].into_iter().chain((0..game.lies()).map(|_| 0)).collect();
    let first_question = (half > 0).then(|| (counts, Question::from_iter([0..=(half - 1) as u64]).to_string()));
    let (ask, explain) = (Ask::Comparison, args.explain);
    Ok(Outcome { position, ask, questions, lower_basis, upper_basis, refutation, first_question, explain })
}

fn save(solution: &Solution, path: &Path, console: &Console) -> anyhow::Result<()> {
    if let Some(certificate) = certificate_for(path, solution, console) {
        write_file(path, &to_text([certificate], Spelling::Full))?;
        let size = counted(certificate.strategy_size(), "position");
        console.note(format_args!("wrote {}; its strategy has {size}", path.display()));
    }
    Ok(())
}

fn draw(solution: &Solution, path: &Path, console: &Console) -> anyhow::Result<()> {
    if let Some(certificate) = certificate_for(path, solution, console) {
        write_file(path, &graphviz(certificate))?;
        console.note(format_args!("wrote {}; `dot -Tsvg` draws it", path.display()));
    }
    Ok(())
}

/// The certificate that a file is made from. If there is none, this says so.
fn certificate_for<'s>(path: &Path, solution: &'s Solution, console: &Console) -> Option<&'s Certificate> {
    if solution.certificate().is_none() {
        console.error(format_args!("no strategy was found, so {} was not written", path.display()));
    }
    solution.certificate()
}

fn position(args: &Args) -> anyhow::Result<Position> {
    let Some(state) = &args.state else {
        return Ok(Game::new(args.numbers.or(args.n).unwrap_or_default(), args.lies.unwrap_or(1))?.start());
    };
    let position = Position::new(parse_counts(state).context("--state")?).context("--state")?;
    if let Some(lies) = args.lies.filter(|&lies| lies != position.lies()) {
        let (counts, lies) = (counted(position.counts().len(), "count"), counted(lies, "lie"));
        anyhow::bail!("--state has {counts}, so it is a position for {}, not {lies}", counted(position.lies(), "lie"));
    }
    Ok(position)
}

/// What the runtime solver asks first: how many of each class, and which numbers.
fn first_question(solution: &Solution, position: &Position) -> Option<(Vec<Count>, String)> {
    let mut solver = CertificateSolver::new(std::slice::from_ref(solution.certificate()?));
    solver.resume(position).ok()?;
    let Ok(Move::Ask(question)) = solver.next_move() else { return None };
    let numbers = question.to_string();
    Some((solver.asked_by_class(position.lies()), numbers))
}
