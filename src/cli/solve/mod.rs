//! `ulam solve`

mod outcome;

use std::path::PathBuf;

use anyhow::{Context, ensure};
use ulam_game::certificate::{Spelling, to_text};
use ulam_game::emit::graphviz;
use ulam_game::game::{Count, Game, Position};
use ulam_game::internal::{counted, has_certificates, parse_count, parse_counts, write_file};

use super::args::{SearchArgs, parse_lies};
use super::outputs::Outputs;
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
    let (position, ask) = (position(&args)?, args.search.ask()?);
    if !has_certificates(ask) {
        ensure!(args.state.is_none(), "--state gives counts, which do not describe a position when order matters");
        ensure!(args.certificate.is_none(), "certificates are for arbitrary sets, so --ask {ask} has none to write");
        ensure!(args.dot.is_none(), "--dot draws a certificate's strategy, and --ask {ask} has none");
    }
    let mut outputs = Outputs::new();
    args.certificate.iter().try_for_each(|path| outputs.file("--certificate", path))?;
    args.dot.iter().try_for_each(|path| outputs.file("--dot", path))?;
    let lines = REASON_LINES[usize::from(args.explain)];
    let solved = args.search.synthesizer(&console.progress("Searching")).solve(&position, ask, lines);
    let outcome = Outcome { position, ask, solved: &solved, explain: args.explain };
    console.result(&outcome, outcome.json())?;
    if let Some(certificate) = &solved.certificate {
        if let Some(path) = &args.certificate {
            write_file(path, &to_text([certificate], Spelling::Full))?;
            let size = counted(certificate.strategy_size(), "position");
            console.note(format_args!("wrote {}; its strategy has {size}", path.display()));
        }
        if let Some(path) = &args.dot {
            write_file(path, &graphviz(certificate))?;
            console.note(format_args!("wrote {}; `dot -Tsvg` draws it", path.display()));
        }
    } else {
        for path in args.certificate.iter().chain(&args.dot) {
            console.error(format_args!("no strategy was found, so {} was not written", path.display()));
        }
    }
    Ok(if solved.questions.estimate.exact().is_some() { Status::Holds } else { Status::Undecided })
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
