//! Generated files that are committed, and the check that they are up to date.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{FileError, excerpt, write_file};

/// A generated file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Artifact {
    /// Its name within its folder.
    pub name: String,
    /// What it holds.
    pub text: String,
}

/// The first place where a stored file is not what would be generated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Difference {
    /// The file is not there.
    #[error("{} is missing", .0.display())]
    Missing(PathBuf),
    /// The file says something else.
    #[error("{}, line {line}: expected {expected}, found {found}", .path.display())]
    Line {
        /// The stored file.
        path: PathBuf,
        /// The line's number, from 1.
        line: usize,
        /// A description of what would be generated there.
        expected: String,
        /// A description of what is stored there.
        found: String,
    },
}

impl Artifact {
    /// A file of this name and text.
    pub fn new(name: impl Into<String>, text: String) -> Self {
        Self { name: name.into(), text }
    }

    /// Writes the file into `folder`.
    pub fn write(&self, folder: &Path) -> Result<(), FileError> {
        write_file(&folder.join(&self.name), &self.text)
    }

    /// Compares the file in `folder` with this one, byte for byte.
    pub fn compare(&self, folder: &Path) -> Result<Option<Difference>, FileError> {
        // A longer file differs within this much, with room left to quote the line.
        let enough = self.text.len() as u64 + 256;
        let path = folder.join(&self.name);
        let mut stored = Vec::new();
        match File::open(&path).and_then(|file| file.take(enough).read_to_end(&mut stored)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Some(Difference::Missing(path))),
            Err(error) => Err(FileError::Read(path, error)),
            Ok(_) => Ok(first_difference(path, &self.text, &String::from_utf8_lossy(&stored))),
        }
    }
}

fn first_difference(path: PathBuf, expected: &str, found: &str) -> Option<Difference> {
    let (mut expected, mut found) = (expected.split_inclusive('\n'), found.split_inclusive('\n'));
    let pairs = std::iter::repeat_with(|| [expected.next(), found.next()]).take_while(|pair| pair != &[None, None]);
    let (line, pair) = (1..).zip(pairs).find(|(_, [expected, found])| expected != found)?;
    let words = pair.map(|line| line.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")));
    let [expected, mut found] =
        words.clone().map(|line| line.map_or("the end of the file".into(), |line| excerpt(&line)));
    if words[0] == words[1] {
        found = "the same words with other spacing or another line ending".into();
    }
    Some(Difference::Line { path, line, expected, found })
}
