//! A folder of generated files, which a command either writes or checks.

mod artifact;

use std::path::{Path, PathBuf};

use anyhow::ensure;
use ulam_game::internal::write_files;

use super::Console;
use super::outputs::{Outputs, names_in};
pub use artifact::Artifact;

pub enum Folder {
    Write(PathBuf),
    Check(PathBuf),
}

impl Folder {
    /// Refuses a path that cannot work before the long job starts. `names` are the files that the job may make.
    pub fn new(
        write: Option<PathBuf>,
        check: Option<PathBuf>,
        names: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> anyhow::Result<Option<Self>> {
        if let Some(path) = &write {
            Outputs::new().folder("--write", path, names)?;
        }
        if let Some(path) = &check {
            ensure!(path.is_dir(), "there is no folder {}", path.display());
        }
        Ok(write.map(Self::Write).or(check.map(Self::Check)))
    }

    /// Writes all of the files or none, or returns the first place where the stored ones differ.
    ///
    /// `leftovers` pass for a part of the result and are none. They fail a check, but are never deleted.
    pub fn update(
        &self,
        artifacts: &[Artifact],
        leftovers: &[String],
        console: &Console,
    ) -> anyhow::Result<Option<String>> {
        let names = artifacts.iter().map(|artifact| artifact.name.as_str()).collect::<Vec<_>>().join(", ");
        let folder = self.path();
        let left_over = (!leftovers.is_empty()).then(|| {
            format!("left in {} by another run, to be deleted or moved: {}", folder.display(), leftovers.join(", "))
        });
        if let Self::Write(_) = self {
            write_files(artifacts.iter().map(|artifact| (folder.join(&artifact.name), artifact.text.as_str())))?;
            console.note(format_args!("written to {}: {names}", folder.display()));
            left_over.inspect(|left_over| console.note(format_args!("stale: {left_over}")));
            return Ok(None);
        }
        let difference = artifacts.iter().find_map(|artifact| artifact.compare(folder).transpose()).transpose()?;
        let faults = Vec::from_iter(difference.into_iter().chain(left_over));
        if faults.is_empty() {
            console.note(format_args!("up to date in {}: {names}", folder.display()));
        }
        Ok((!faults.is_empty()).then(|| faults.join("; ")))
    }

    /// The files in it that are named like `artifacts` and are not among them.
    pub fn others(&self, artifacts: &[Artifact], is_alike: impl Fn(&str) -> bool) -> Vec<String> {
        let names = names_in(self.path()).into_iter().filter_map(|name| name.into_string().ok());
        names.filter(|name| is_alike(name) && artifacts.iter().all(|artifact| artifact.name != *name)).collect()
    }

    fn path(&self) -> &Path {
        let (Self::Write(path) | Self::Check(path)) = self;
        path
    }
}
