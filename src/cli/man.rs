//! `ulam man`

use std::io;

use clap::{Command, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use serde::Serialize;

use super::{Cli, Console, Status};

/// Print the man page, which covers every command
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ulam man | man -l -\n  ulam man > ~/.local/share/man/man1/ulam.1")]
pub struct Args {}

#[derive(Serialize)]
struct Page<'a> {
    page: &'a str,
}

pub fn run(Args {}: Args, console: &Console) -> anyhow::Result<Status> {
    let page = page()?;
    console.result(page.trim_end(), Page { page: &page })?;
    Ok(Status::Holds)
}

/// A command and all below it, in the order of `--help`.
pub fn family(command: &Command) -> Vec<&Command> {
    [command].into_iter().chain(command.get_subcommands().flat_map(family)).collect()
}

/// `clap_mangen` would write a file for each command; one page is easier to install and to search.
pub fn page() -> anyhow::Result<String> {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    // An empty date must be quoted, or the fields after it move up.
    let man = Man::new(root.clone()).title("ULAM").date(r#""""#).manual("User Commands");
    let mut page = rendered(|out| man.render_title(out).and_then(|()| man.render_name_section(out)))?;
    page += &Roff::new().control("SH", ["SYNOPSIS"]).to_roff();
    page += &usage(&root);
    page += &Roff::new().control("SH", ["DESCRIPTION"]).to_roff();
    page += &remarks(&root);
    page += &rendered(|out| man.render_options_section(out))?;
    for command in &family(&root)[1..] {
        page += &section(command)?;
    }
    // Each rendered piece defines the apostrophe anew, which is needed once.
    let preamble = Roff::new().render();
    // Some formatters print a bare ^ or ~ as an accent, and then `2^11` could not be copied.
    let page = page.replace(&preamble, "").replace('^', r"\(ha").replace('~', r"\(ti");
    Ok(preamble + &page)
}

fn section(command: &Command) -> anyhow::Result<String> {
    let name = command.get_bin_name().unwrap_or_default().to_uppercase();
    let about = command.get_about().unwrap_or_default().to_string();
    let heading = Roff::new().control("SH", [name.as_str()]).text([roman(about)]).control("PP", []).render();
    // The common options are listed once, at the top.
    let own = command.clone().mut_args(|arg| match arg.is_global_set() || arg.get_id() == "help" {
        true => arg.hide(true),
        false => arg,
    });
    let options = rendered(|out| Man::new(own).render_options_section(out))?.replace("\n.SH ", "\n.SS ");
    Ok(format!("{heading}{}{options}.PP\n{}", usage(command), remarks(command)))
}

fn usage(command: &Command) -> String {
    let usage = command.clone().render_usage().to_string();
    verbatim(usage.trim_start_matches("Usage:").lines().map(str::trim))
}

/// The text after the options. A paragraph with indented lines, such as the examples, keeps its layout.
fn remarks(command: &Command) -> String {
    let paragraph = |text: &str| match text.lines().any(|line| line.starts_with(' ')) {
        true => verbatim(text.lines()),
        false => Roff::new().text([roman(text)]).render(),
    };
    let text = command.get_after_help().unwrap_or_default().to_string();
    text.split("\n\n").map(paragraph).collect::<Vec<_>>().join(".PP\n")
}

fn verbatim<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let mut roff = Roff::new();
    lines.fold(roff.control("nf", []), |roff, line| roff.text([roman(line)])).control("fi", []).render()
}

fn rendered(render: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    render(&mut bytes)?;
    Ok(String::from_utf8(bytes)?)
}
