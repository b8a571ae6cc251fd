//! `ulam completions`

use clap::CommandFactory;
use clap_complete::Shell;
use serde::Serialize;

use super::{Cli, Console, Status};

/// Print a script that completes commands and options in your shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ulam completions bash > ~/.local/share/bash-completion/completions/ulam
  ulam completions fish > ~/.config/fish/completions/ulam.fish")]
pub struct Args {
    /// The shell that will read the script
    shell: Shell,
}

#[derive(Serialize)]
struct Script<'a> {
    script: &'a str,
}

pub fn run(args: Args, console: &Console) -> anyhow::Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "ulam", &mut script);
    let script = String::from_utf8(script)?;
    console.result(script.trim_end(), Script { script: &script })?;
    Ok(Status::Holds)
}
