//! The files that a command is going to write, checked before its work starts: each can be
//! written, and none is an input or another output under any name.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, bail};
use file_id::{FileId, get_file_id};
use ulam_game::internal::{Destination, check_folder};

/// File systems allow 255 bytes in a name, and a suffix needs some.
const MAX_STEM_BYTES: usize = 200;

/// A write past `ulimit -f` then fails with an error, where it would kill the process. The signal is
/// handled and not ignored, since the programs that we start would go on ignoring it.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}

pub struct Outputs {
    inputs: Vec<Claim>,
    outputs: Vec<Claim>,
}

/// A use of a file.
struct Claim {
    /// How a message names it.
    name: String,
    path: PathBuf,
    /// What all names of a file share, if it exists.
    id: Option<FileId>,
    /// Texts that go through descriptors follow each other, so they may share a file.
    is_descriptor: bool,
}

impl Outputs {
    /// For a command that reads no file.
    pub fn new() -> Self {
        Self { inputs: Vec::new(), outputs: Vec::new() }
    }

    /// For a command that reads these files.
    pub fn sparing(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let claim = |path: &Path| Claim::new(format!("the input {}", path.display()), path);
        Self { inputs: inputs.into_iter().map(|path| claim(path.as_ref())).collect(), ..Self::new() }
    }

    /// A file for `write_file`. `role` is the flag or the argument that names it.
    pub fn file(&mut self, role: &str, path: &Path) -> anyhow::Result<()> {
        // Whatever is printed would go to the old file, which has no name once it is replaced.
        let streams = ["stdout", "stderr"].map(|name| Claim {
            is_descriptor: true,
            ..Claim::new(format!("the file that {name} goes to"), &Path::new("/dev").join(name))
        });
        self.claim(role, path, &streams, |file| check_folder(file.parent().unwrap_or(file)))
    }

    /// A file for `write_in_place`.
    pub fn file_in_place(&mut self, role: &str, path: &Path) -> anyhow::Result<()> {
        self.claim(role, path, &[], |file| match file.exists() {
            true => File::options().write(true).open(file).map(drop),
            false => check_folder(file.parent().unwrap_or(file)),
        })
    }

    /// A folder for `write_files`, and the names that may be written in it.
    pub fn folder(
        &mut self,
        role: &str,
        folder: &Path,
        names: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> anyhow::Result<()> {
        // An empty path is the current folder.
        check_folder(&Path::new(".").join(folder)).with_context(|| cannot_write(role, folder))?;
        names.into_iter().try_for_each(|name| self.file(role, &folder.join(name)))
    }

    /// A folder in which any file with this extension may be written.
    pub fn folder_of_kind(&mut self, role: &str, folder: &Path, extension: &str) -> anyhow::Result<()> {
        let names = names_in(folder).into_iter().filter(|name| Path::new(name).extension() == Some(extension.as_ref()));
        self.folder(role, folder, names)
    }

    /// A folder in which the library names the files. Claim it last: it may not lie where a file is to be.
    pub fn work_folder(&mut self, role: &str, folder: &Path) -> anyhow::Result<()> {
        self.folder(role, folder, [""; 0])?;
        if let Ok(Destination::File(inside)) = Destination::of(&folder.join("file"))
            && let Some(other) = self.outputs.iter().find(|other| inside.starts_with(&other.path))
        {
            bail!("{} would overwrite {role} {}", other.name, folder.display());
        }
        Ok(())
    }

    fn claim(
        &mut self,
        role: &str,
        path: &Path,
        also_spared: &[Claim],
        check_writable: impl FnOnce(&Path) -> std::io::Result<()>,
    ) -> anyhow::Result<()> {
        let name = format!("{role} {}", path.display());
        let claim = match Destination::of(path).with_context(|| cannot_write(role, path))? {
            Destination::File(file) => {
                check_writable(&file).with_context(|| cannot_write(role, path))?;
                Claim::new(name, &file)
            }
            Destination::Descriptor(_) if path.is_file() => Claim { is_descriptor: true, ..Claim::new(name, path) },
            // A terminal, a pipe or a device holds nothing to lose.
            Destination::Descriptor(_) | Destination::Device => return Ok(()),
        };
        if let Some(other) = self.inputs.iter().chain(&self.outputs).chain(also_spared).find(|other| claim.hits(other))
        {
            bail!("{} would overwrite {}", claim.name, other.name);
        }
        self.outputs.push(claim);
        Ok(())
    }
}

impl Claim {
    fn new(name: String, path: &Path) -> Self {
        Self { name, path: path.into(), id: get_file_id(path).ok(), is_descriptor: false }
    }

    fn hits(&self, other: &Self) -> bool {
        match (self.id, other.id) {
            _ if self.is_descriptor && other.is_descriptor => false,
            // One may also be wanted as a folder of the other.
            (None, None) => self.path.starts_with(&other.path) || other.path.starts_with(&self.path),
            (one, another) => one == another,
        }
    }
}

fn cannot_write(role: &str, path: &Path) -> String {
    format!("{role}: cannot write {}", path.display())
}

/// What a folder holds, in order; nothing if it cannot be read.
pub fn names_in(folder: &Path) -> Vec<OsString> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.file_name()).collect();
    names.sort();
    names
}

/// The files that a command names: as a word, in `--option=FILE`, or in a line for `sh -c`.
pub fn files_named_in(command: &[OsString]) -> Vec<PathBuf> {
    let inner = command.iter().filter_map(|word| shlex::split(word.to_str()?)).flatten();
    let words: Vec<OsString> = command.iter().cloned().chain(inner.map(Into::into)).collect();
    let values = words.iter().filter_map(|word| Some(OsStr::new(word.to_str()?.split_once('=')?.1)));
    words.iter().map(OsString::as_os_str).chain(values).map(PathBuf::from).filter(|path| path.is_file()).collect()
}

/// Gives each input a file name of its own. Every entry may be called `kam.c`, so its folders are part of the name.
#[derive(Default)]
pub struct UniqueNames {
    /// In lower case, since some file systems ignore it.
    taken: HashSet<String>,
}

impl UniqueNames {
    pub fn after(&mut self, input: &Path, extension: &str) -> String {
        let parts = input.components().filter(|part| matches!(part, Component::Normal(_)));
        let mut stem = parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("_");
        while stem.len() > MAX_STEM_BYTES {
            stem.remove(0);
        }
        let copies = (2..).map(|copy| format!("{stem}.{copy}.{extension}"));
        let mut names = std::iter::once(format!("{stem}.{extension}")).chain(copies);
        names.find(|name| self.taken.insert(name.to_lowercase())).expect("the copies never end")
    }
}
