//! Parse, call, print: one file a command.

mod args;
mod check;
mod console;
mod emit;
mod judge;
mod nim;
mod play;
mod prove;
mod replay;
mod solve;
mod stored;
mod table;
mod verify;

use std::num::NonZeroU16;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use console::Console;

const AFTER_HELP: &str = "\
Counts may be written 2048, 2^11, 2**11, 1e6, 10^6 or 1_000_000.

Exit status: 0 it holds, 1 refuted, 2 bad usage or input, 3 undecided within the limits.";

/// Ulam's game: find a number by yes/no questions when some answers may be lies.
#[derive(Parser)]
#[command(name = "ulam", version, after_help = AFTER_HELP, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Print the result as one JSON object
    #[arg(long, global = true, help_heading = "Common options")]
    json: bool,

    /// Print the result and errors only: no progress, no notes
    #[arg(long, short, global = true, help_heading = "Common options")]
    quiet: bool,

    /// Use this many threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", help_heading = "Common options")]
    threads: Option<NonZeroU16>,
}

#[derive(Subcommand)]
enum Command {
    Prove(prove::Args),
    Solve(solve::Args),
    Table(table::Args),
    Check(check::Args),
    Verify(verify::Args),
    Replay(replay::Args),
    Emit(emit::Args),
    Play(play::Args),
    Judge(judge::Args),
    Nim(nim::Args),
}

/// How a command ended, if its input was sound. The later variants are the worse news.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Holds,
    Undecided,
    Refuted,
}

pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let console = Console::new(cli.json, cli.quiet);
    ExitCode::from(match dispatch(cli, &console) {
        Ok(Status::Holds) => 0,
        Ok(Status::Refuted) => 1,
        Ok(Status::Undecided) => 3,
        Err(error) => {
            console.error(format_args!("{error:#}"));
            2
        }
    })
}

fn dispatch(cli: Cli, console: &Console) -> anyhow::Result<Status> {
    if let Some(threads) = cli.threads {
        rayon::ThreadPoolBuilder::new().num_threads(threads.get().into()).build_global()?;
    }
    match cli.command {
        Command::Prove(args) => prove::run(args, console),
        Command::Solve(args) => solve::run(args, console),
        Command::Table(args) => table::run(args, console),
        Command::Check(args) => check::run(args, console),
        Command::Verify(args) => verify::run(args, console),
        Command::Replay(args) => replay::run(args, console),
        Command::Emit(args) => emit::run(args, console),
        Command::Play(args) => play::run(args, console),
        Command::Judge(args) => judge::run(args, console),
        Command::Nim(args) => nim::run(args, console),
    }
}
