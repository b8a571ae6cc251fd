//! The work folder: a file for each finished job. `docs/formats.md` specifies it.
//!
//! A file appears whole or not at all, and any two outcomes that may have the same name are equally
//! good. So there are no locks, and any number of runs can share a folder.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{fmt, fs, io};

use super::{Job, Part, Unfit, checksum};
use crate::text::save::write_file;
use crate::text::{FileError, MAX_FILE_BYTES, read_file};

/// What was saved must load again, and a million nodes can pass the usual limit.
const MAX_SAVED_BYTES: u64 = 8 * MAX_FILE_BYTES;

/// A work folder, as one run uses it.
pub struct Work<'a> {
    folder: &'a Path,
    part: Option<Part>,
    on_incident: &'a (dyn Fn(Incident) + Sync),
    loaded: AtomicU64,
    computed: AtomicU64,
    unsaved: AtomicU64,
}

/// What is reported at once, since the run may go on for hours.
#[derive(Debug)]
pub enum Incident {
    /// A file did not pass, and its job is computed again.
    Rejected {
        /// Where it was.
        file: PathBuf,
        /// What is wrong with it.
        reason: String,
        /// Where it is now.
        moved_to: PathBuf,
    },
    /// An outcome is not in the folder. This run still has it.
    Unsaved(FileError),
}

/// How a run came by its outcomes.
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    /// Taken from the folder.
    pub loaded: u64,
    /// Found by this run.
    pub computed: u64,
    /// Those of the computed that could not be saved.
    pub unsaved: u64,
}

/// One of the two files that may hold a job's outcome.
struct Slot {
    name: String,
    is_exact: bool,
    has_checksum: bool,
}

impl Slot {
    /// An exact outcome serves every effort, and an open one only its own.
    fn of<J: Job>(job: &J, is_exact: bool) -> Self {
        let effort = if is_exact { String::new() } else { format!(".effort-{}", job.effort()) };
        let name = format!("{}{effort}.{}", job.name(), if J::IS_CERTIFIED { "cert" } else { "rows" });
        Self { name, is_exact, has_checksum: !(is_exact && J::IS_CERTIFIED) }
    }
}

impl<'a> Work<'a> {
    /// The folder is made with its first file. With a part, the run takes only that share of the jobs.
    pub fn new(folder: &'a Path, part: Option<Part>, on_incident: &'a (dyn Fn(Incident) + Sync)) -> Self {
        Self { folder, part, on_incident, loaded: 0.into(), computed: 0.into(), unsaved: 0.into() }
    }

    /// The jobs so far.
    pub fn tally(&self) -> Tally {
        let [loaded, computed, unsaved] = [&self.loaded, &self.computed, &self.unsaved].map(|n| n.load(Relaxed));
        Tally { loaded, computed, unsaved }
    }

    pub(super) fn part(&self) -> Option<Part> {
        self.part
    }

    /// A part has no result but its files, so it stops once it cannot save them.
    pub(super) fn is_in_vain(&self) -> bool {
        self.part.is_some() && self.tally().unsaved > 0
    }

    pub(super) fn load_or_compute<J: Job>(&self, job: &J) -> J::Outcome {
        let saved = [true, false].into_iter().find_map(|is_exact| self.load(job, &Slot::of(job, is_exact)).transpose());
        let is_clear = match saved {
            Some(Ok(outcome)) => {
                self.loaded.fetch_add(1, Relaxed);
                return outcome;
            }
            Some(Err(blocked)) => Err(blocked),
            None => Ok(()),
        };
        let outcome = job.compute();
        self.computed.fetch_add(1, Relaxed);
        if let Err(error) = is_clear.and_then(|()| self.save(job, &outcome)) {
            self.unsaved.fetch_add(1, Relaxed);
            (self.on_incident)(Incident::Unsaved(error));
        }
        outcome
    }

    /// Fails if the slot holds something that can be neither taken nor moved away.
    fn load<J: Job>(&self, job: &J, slot: &Slot) -> Result<Option<J::Outcome>, FileError> {
        let file = self.folder.join(&slot.name);
        if file.symlink_metadata().is_err() {
            return Ok(None);
        }
        match read(job, slot, &file) {
            Ok(outcome) => return Ok(Some(outcome)),
            Err(Unfit::TooShort) => {}
            Err(Unfit::Rejected(reason)) => match self.set_aside(&slot.name) {
                Ok(moved_to) => (self.on_incident)(Incident::Rejected { file, reason, moved_to }),
                // Another run was first.
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => return Err(FileError::Write(file, error)),
            },
        }
        Ok(None)
    }

    fn set_aside(&self, name: &str) -> io::Result<PathBuf> {
        let unique: String = std::iter::repeat_with(fastrand::lowercase).take(10).collect();
        let place = self.folder.join(format!("{name}.rejected-{unique}"));
        fs::rename(self.folder.join(name), &place).map(|()| place)
    }

    fn save<J: Job>(&self, job: &J, outcome: &J::Outcome) -> Result<(), FileError> {
        let (slot, mut text) = (Slot::of(job, job.is_exact(outcome)), job.write(outcome));
        if slot.has_checksum {
            checksum::append(&slot.name, &mut text);
        }
        write_file(&self.folder.join(slot.name), &text)
    }
}

fn read<J: Job>(job: &J, slot: &Slot, file: &Path) -> Result<J::Outcome, Unfit> {
    // Opening a named pipe would wait for ever.
    if !file.is_file() {
        return Err(Unfit::Rejected("it is not a regular file".into()));
    }
    let text = read_file(file, MAX_SAVED_BYTES)?;
    let outcome = job.read(if slot.has_checksum { checksum::verified(&slot.name, &text)? } else { &text })?;
    if slot.is_exact && !job.is_exact(&outcome) {
        return Err(Unfit::Rejected("it is filed as exact, and leaves a value open".into()));
    }
    Ok(outcome)
}

impl fmt::Debug for Work<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Work").field("folder", &self.folder).field("part", &self.part).finish_non_exhaustive()
    }
}
