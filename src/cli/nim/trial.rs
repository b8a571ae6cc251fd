//! `ulam nim verify` with other people's solutions of a task.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::ArgGroup;
use serde::Serialize;
use ulam_game::internal::{Program, Source, Trial, VerifyError, write_file};
use ulam_game::nim::Task;
use ulam_game::process::{ProcessError, clean_up_on_signals};

use super::grade::{CSV_HEADER, Grade, Row};
use super::solutions::{Finder, Solution, is_code};
use super::{Console, Status, parse_u64};
use crate::cli::args::LimitArgs;
use crate::cli::console::{Format, fail_on};
use crate::cli::outputs::{Outputs, UniqueNames, files_named_in};

#[derive(clap::Args)]
#[group(skip)]
#[command(group(ArgGroup::new("solution").args(["sources", "command"])))]
#[command(group(ArgGroup::new("limited").args(["timeout", "memory", "sandbox"]).multiple(true).requires("solution")))]
pub struct Args {
    /// Solutions in C, C++, Java, Pascal, Python or Rust, or folders of them; a main file and its helpers are one
    #[arg(value_name = "FILE")]
    sources: Vec<PathBuf>,

    /// A command that runs a solution. Solutions run with your rights, unless --sandbox
    #[arg(last = true, requires = "name")]
    command: Vec<OsString>,

    /// Build each solution together with this helper or header; may be repeated
    #[arg(long, value_name = "FILE", requires = "sources", conflicts_with = "command")]
    with: Vec<PathBuf>,

    /// The files that the solution reads and writes, instead of stdin and stdout
    #[arg(long, value_name = "IN,OUT", value_parser = parse_files, requires = "solution")]
    files: Option<(String, String)>,

    #[command(flatten)]
    limits: LimitArgs,

    /// The seed of the large inputs [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_u64, requires = "solution")]
    seed: Option<u64>,

    /// Write the input on which the solution fails to this file
    #[arg(long, value_name = "FILE", requires = "solution")]
    save: Option<PathBuf>,

    /// Write such a file in this folder for each solution that fails
    #[arg(long, value_name = "DIR", requires = "solution", conflicts_with = "save")]
    save_each: Option<PathBuf>,

    /// How to print the results [default: text]
    #[arg(long, value_enum, requires = "solution")]
    format: Option<Format>,
}

#[derive(Serialize)]
struct Batch<'a> {
    solutions: Vec<Row<'a>>,
}

fn parse_files(text: &str) -> anyhow::Result<(String, String)> {
    let (input, output) =
        text.split_once(',').context("write two names with a comma between, such as PAS.IN,PAS.OUT")?;
    Ok((input.trim().into(), output.trim().into()))
}

pub fn run(task: Task, size: Option<u64>, args: &Args, console: &Console) -> anyhow::Result<Status> {
    let format = console.format(args.format.unwrap_or_default())?;
    let mut trial = Trial::new(task);
    (trial.size, trial.files, trial.seed) = (size, args.files.clone(), args.seed.unwrap_or(trial.seed));
    trial.limits = args.limits.limits();
    clean_up_on_signals()?;
    let solutions = args.solutions(console)?;
    let is_batch = solutions.len() > 1 || args.sources.iter().any(|path| path.is_dir());
    let saves = args.saves(&solutions)?;
    if format == Format::Csv {
        console.print(CSV_HEADER)?;
    }
    let (mut grades, mut errors) = (Vec::new(), Vec::new());
    for (solution, save) in solutions.iter().zip(&saves) {
        let mut grade = args.grade(&trial, solution, console)?;
        errors.extend(grade.error().map(ToString::to_string));
        if let Some((failure, path)) = grade.failure().zip(save.as_deref()) {
            match write_file(path, &failure.input) {
                Ok(()) => grade.saved = Some(path),
                Err(error) => errors.push(error.to_string()),
            }
        }
        match (format, is_batch) {
            (Format::Csv, _) => console.print(grade.csv())?,
            (Format::Text, true) => console.print(format_args!("== {}\n{grade}\n", grade.name))?,
            (Format::Json, true) => {}
            (_, false) if grade.error().is_some() => {}
            (Format::Text, false) => console.print(&grade)?,
            (Format::Json, false) => console.print(serde_json::to_string(&grade.json())?)?,
        }
        grades.push(grade);
    }
    let passed = grades.iter().filter(|grade| grade.has_passed()).count();
    match format {
        Format::Text if is_batch => console.print(format_args!("Passed: {passed} of {}.", grades.len()))?,
        Format::Json if is_batch => {
            console.print(serde_json::to_string(&Batch { solutions: grades.iter().map(Grade::row).collect() })?)?;
        }
        _ => {}
    }
    fail_on(&errors)?;
    Ok(if passed == grades.len() { Status::Holds } else { Status::Refuted })
}

impl Args {
    pub fn is_absent(&self) -> bool {
        self.sources.is_empty() && self.command.is_empty()
    }

    /// A command is one solution with no files.
    fn solutions(&self, console: &Console) -> anyhow::Result<Vec<Solution>> {
        if self.sources.is_empty() {
            return Ok(vec![Solution::new()]);
        }
        Finder { with: &self.with, builds: &|sources| self.build(sources).is_ok(), console }.find(&self.sources)
    }

    /// Where each solution's failing input is to go. Fails unless it can, at no cost to any other file.
    fn saves(&self, solutions: &[Solution]) -> anyhow::Result<Vec<Option<PathBuf>>> {
        let mut outputs = Outputs::sparing(solutions.iter().flatten().chain(&files_named_in(&self.command)));
        if let Some(folder) = &self.save_each {
            let mut unique = UniqueNames::default();
            let name = |files: &Solution| unique.after(files.first().map_or("solution".as_ref(), |main| main), "in");
            let names: Vec<String> = solutions.iter().map(name).collect();
            outputs.folder("--save-each", folder, &names)?;
            return Ok(names.iter().map(|name| Some(folder.join(name))).collect());
        }
        if let Some(path) = &self.save {
            ensure!(solutions.len() == 1, "--save holds one solution's input; for several, use --save-each DIR");
            // `--save *.c`, with the input's name forgotten, must not cost the first source.
            ensure!(!(is_code(path) && path.exists()), "--save would overwrite the source {}", path.display());
            outputs.file("--save", path)?;
        }
        Ok(vec![self.save.clone(); solutions.len()])
    }

    /// Fails only for a reason that holds for every solution.
    fn grade<'a>(&self, trial: &'a Trial, solution: &[PathBuf], console: &Console) -> Result<Grade<'a>, VerifyError> {
        let progress = console.progress("Running the solution");
        let tried = self.program(solution).map_err(Into::into).and_then(|program| trial.run(&program, &progress));
        let report = match tried {
            Err(VerifyError::Process(error)) => Err(error),
            tried => Ok(tried?),
        };
        let command = || self.command.join(" ".as_ref()).display().to_string();
        let name = solution.first().map_or_else(command, |main| main.display().to_string());
        Ok(Grade { trial, name, report, saved: None })
    }

    fn program(&self, solution: &[PathBuf]) -> Result<Program, ProcessError> {
        let Some((name, arguments)) = self.command.split_first() else {
            return self.build(&solution.iter().map(|path| Source::read(path)).collect::<Result<Vec<_>, _>>()?);
        };
        // With --files the command runs in a folder of its own, where `python3 pas.py` must still find its script.
        let is_own_file = |word: &OsString| {
            let is_data =
                |(input, output): &(String, String)| [input, output].iter().any(|name| word.eq_ignore_ascii_case(name));
            self.files.as_ref().is_some_and(|files| !is_data(files)) && Path::new(word).is_file()
        };
        let anchored = |word: &OsString| match is_own_file(word) {
            true => std::path::absolute(word).map_or(word.clone(), Into::into),
            false => word.clone(),
        };
        Ok(Program::command([name.clone()].into_iter().chain(arguments.iter().map(anchored))))
    }

    fn build(&self, sources: &[Source]) -> Result<Program, ProcessError> {
        Program::build_under(sources, self.limits.limits())
    }
}
