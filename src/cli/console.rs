//! Where output goes: results to stdout, everything else to stderr.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::Value;
use ulam_game::Progress;

pub struct Console {
    /// Whether `--json` was given.
    pub json: bool,
    quiet: bool,
}

impl Console {
    pub fn new(json: bool, quiet: bool) -> Self {
        Self { json, quiet }
    }

    /// Prints a command's result in the form that was asked for.
    pub fn result(&self, text: impl Display, json: Value) -> anyhow::Result<()> {
        if self.json { self.print(json) } else { self.print(text) }
    }

    /// Prints a line. A closed pipe is no error, so the exit status still tells the result.
    pub fn print(&self, text: impl Display) -> anyhow::Result<()> {
        let mut stdout = io::BufWriter::new(io::stdout().lock());
        match writeln!(stdout, "{text}").and_then(|()| stdout.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written.context("cannot write the result"),
        }
    }

    /// A remark beside the result, which `--quiet` leaves out.
    pub fn note(&self, text: impl Display) {
        if !self.quiet {
            let _ = writeln!(io::stderr(), "note: {text}");
        }
    }

    pub fn error(&self, text: impl Display) {
        // If stderr fails too there is nowhere left to say so.
        let _ = writeln!(io::stderr(), "error: {text}");
    }

    /// A callback that draws a bar, on a terminal only, and clears it when it is dropped.
    pub fn progress(&self, doing: &'static str) -> impl Fn(Progress) + Sync + use<> {
        let bar = if self.quiet { ProgressBar::hidden() } else { ProgressBar::no_length() };
        let style = ProgressStyle::with_template("{msg} [{bar:40}] {percent}%  {elapsed}");
        let style = style.expect("the template is valid").progress_chars("=> ");
        let bar = bar.with_style(style).with_message(doing).with_finish(ProgressFinish::AndClear);
        let hidden = bar.is_hidden();
        move |progress| {
            if !hidden {
                bar.set_length(progress.total);
                bar.set_position(progress.done);
            }
        }
    }
}
