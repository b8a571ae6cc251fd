//! A folder of generated files, which a command either writes or checks.

mod artifact;

use std::path::PathBuf;

use anyhow::ensure;
use ulam_game::internal::write_file;

use super::Console;
pub use artifact::Artifact;

pub enum Folder {
    Write(PathBuf),
    Check(PathBuf),
}

impl Folder {
    /// Refuses a path that cannot work before the long job starts.
    pub fn new(write: Option<PathBuf>, check: Option<PathBuf>) -> anyhow::Result<Option<Self>> {
        if let Some(path) = &write {
            ensure!(path.is_dir() || !path.exists(), "{} is not a folder", path.display());
        }
        if let Some(path) = &check {
            ensure!(path.is_dir(), "there is no folder {}", path.display());
        }
        Ok(write.map(Self::Write).or(check.map(Self::Check)))
    }

    /// Writes the files, or returns the first place where the stored ones differ.
    pub fn update(&self, artifacts: &[Artifact], console: &Console) -> anyhow::Result<Option<String>> {
        let names = artifacts.iter().map(|artifact| artifact.name.as_str()).collect::<Vec<_>>().join(", ");
        match self {
            Self::Write(folder) => {
                artifacts.iter().try_for_each(|artifact| write_file(&folder.join(&artifact.name), &artifact.text))?;
                console.note(format_args!("written to {}: {names}", folder.display()));
                Ok(None)
            }
            Self::Check(folder) => {
                let difference =
                    artifacts.iter().find_map(|artifact| artifact.compare(folder).transpose()).transpose()?;
                if difference.is_none() {
                    console.note(format_args!("up to date in {}: {names}", folder.display()));
                }
                Ok(difference)
            }
        }
    }
}
