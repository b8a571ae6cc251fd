//! Which solutions the files and folders of a command line stand for.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use file_id::get_file_id;
use ulam_game::internal::{Source, find_main, is_source};

use super::Console;
use crate::cli::outputs::names_in;

/// Files that are no solution, and that a solution may include.
const HEADER_EXTENSIONS: [&str; 5] = ["h", "hh", "hpp", "hxx", "inc"];

/// The files of one program, the main one first.
pub type Solution = Vec<PathBuf>;

pub struct Finder<'a> {
    /// The files that go with every solution.
    pub with: &'a [PathBuf],
    pub builds: &'a dyn Fn(&[Source]) -> bool,
    pub console: &'a Console,
}

impl Finder<'_> {
    pub fn find(&self, paths: &[PathBuf]) -> anyhow::Result<Vec<Solution>> {
        // With `--with` the helpers are known, so each file is a solution.
        let may_be_one = self.with.is_empty() && paths.len() > 1;
        if let Some(program) = may_be_one.then(|| self.one_program(paths)).flatten() {
            self.console.note(format_args!("these files are tried as one program: {}", listed(&program)));
            return Ok(vec![program]);
        }
        let mut solutions = Vec::new();
        let headers = Vec::from_iter(paths.iter().filter(|path| is_header(path)).cloned());
        for path in paths.iter().filter(|path| !is_header(path)) {
            match path.is_dir() {
                true => solutions.extend(self.in_folder(path, false)),
                false => solutions.push(vec![path.clone()]),
            }
        }
        ensure!(!solutions.is_empty(), "there is no source file in {}", listed(paths));
        Ok(solutions.into_iter().map(|solution| [&solution, &headers, self.with].concat()).collect())
    }

    /// Each source file is a solution, but those of an inner folder may make one program together.
    fn in_folder(&self, folder: &Path, is_inner: bool) -> Vec<Solution> {
        let names = names_in(folder).into_iter().filter(|name| !name.as_encoded_bytes().starts_with(b"."));
        let paths = names.map(|name| folder.join(name)).filter(|path| !self.is_given_with(path));
        // A link to a folder could lead in a circle.
        let (folders, files): (Vec<_>, Vec<_>) = paths.partition(|path| path.is_dir() && !path.is_symlink());
        let (code, mut skipped): (Vec<_>, Vec<_>) = files.into_iter().partition(|path| is_code(path));
        let (headers, sources): (Vec<_>, Vec<_>) = code.iter().cloned().partition(|path| is_header(path));
        let each_alone = || sources.iter().map(|source| [std::slice::from_ref(source), &headers].concat()).collect();
        let program = is_inner.then(|| self.one_program(&code)).flatten();
        let mut solutions: Vec<Solution> = program.map_or_else(each_alone, |program| vec![program]);
        for folder in folders {
            let inner = self.in_folder(&folder, true);
            skipped.extend(inner.is_empty().then_some(folder));
            solutions.extend(inner);
        }
        if !skipped.is_empty() {
            self.console.note(format_args!("no source file, so not graded: {}", listed(&skipped)));
        }
        solutions
    }

    fn one_program(&self, paths: &[PathBuf]) -> Option<Solution> {
        let with = read(self.with)?;
        let main = find_main(&read(paths)?, |sources| (self.builds)(&[sources, &with].concat()))?;
        let mut program = paths.to_vec();
        program[..=main].rotate_right(1);
        Some(program)
    }

    fn is_given_with(&self, path: &Path) -> bool {
        get_file_id(path).is_ok_and(|id| self.with.iter().any(|helper| get_file_id(helper).ok() == Some(id)))
    }
}

/// A file that cannot be read is reported when its solution is built.
fn read(paths: &[PathBuf]) -> Option<Vec<Source>> {
    paths.iter().map(|path| Source::read(path).ok()).collect()
}

/// Whether a solution may be built from such a file.
pub fn is_code(path: &Path) -> bool {
    is_source(path) || is_header(path)
}

fn is_header(path: &Path) -> bool {
    path.extension().is_some_and(|found| HEADER_EXTENSIONS.iter().any(|header| found.eq_ignore_ascii_case(header)))
}

fn listed(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", ")
}
