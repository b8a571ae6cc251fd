//! The list of reapers and folders that must not outlive this process.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, RwLock};

use super::error::ProcessError;
use super::system;

pub(super) static REAPERS: Mutex<Vec<u32>> = Mutex::new(Vec::new());
static FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Closed for good when a signal comes. Other threads then stop at it, so they make nothing new,
/// and cannot take a child that the clean-up killed for one that crashed.
static GATE: RwLock<()> = RwLock::new(());

/// Makes or removes something, and lists or unlists it, with no clean-up in between.
pub(super) fn undisturbed<T>(step: impl FnOnce() -> T) -> T {
    let _open = GATE.read().unwrap_or_else(PoisonError::into_inner);
    step()
}

pub(super) fn edit<T>(list: &Mutex<Vec<T>>, change: impl FnOnce(&mut Vec<T>)) {
    change(&mut list.lock().unwrap_or_else(PoisonError::into_inner));
}

/// From now on Ctrl-C, `SIGTERM`, `SIGHUP` and `SIGQUIT` kill every child and remove every
/// temporary folder before they end this process. A signal that is being ignored, as under `nohup`,
/// stays ignored. Call it once; the library never does.
pub fn clean_up_on_signals() -> io::Result<()> {
    system::before_fatal_signal(|| {
        std::mem::forget(GATE.write());
        edit(&REAPERS, |reapers| reapers.drain(..).for_each(system::stop));
        edit(&FOLDERS, |folders| folders.iter().for_each(|folder| remove(folder)));
    })
}

/// A process that has been killed may still finish making a file, so one attempt can fail.
fn remove(folder: &Path) {
    let _ = (0..8).any(|_| fs::remove_dir_all(folder).is_ok());
}

/// A temporary folder, which goes when this value is dropped or a signal ends the process.
#[derive(Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// An empty folder in the system's place for temporary files.
    pub fn new() -> Result<Self, ProcessError> {
        undisturbed(|| {
            let parent = std::path::absolute(std::env::temp_dir())?;
            let path = tempfile::Builder::new().prefix("ulam-").tempdir_in(parent)?.keep();
            edit(&FOLDERS, |folders| folders.push(path.clone()));
            Ok(Self(path))
        })
        .map_err(ProcessError::Temporary)
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Puts a file into it.
    pub fn write(&self, name: &str, contents: &[u8]) -> Result<(), ProcessError> {
        undisturbed(|| fs::write(self.0.join(name), contents)).map_err(ProcessError::Temporary)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        undisturbed(|| {
            remove(&self.0);
            edit(&FOLDERS, |folders| folders.retain(|folder| *folder != self.0));
        });
    }
}
