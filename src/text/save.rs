//! Writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

use super::FileError;
use super::destination::Destination;

/// Replaces a file in one step, so that a reader finds the old text or the new, never a part.
/// Missing folders are created, and a symbolic link keeps pointing at the file.
pub fn write_file(path: &Path, text: &str) -> Result<(), FileError> {
    write_files([(path.into(), text)])
}

/// [`write_file`] for files that belong together: if one cannot be written, none is changed.
pub fn write_files<'a>(files: impl IntoIterator<Item = (PathBuf, &'a str)>) -> Result<(), FileError> {
    write_files_with(files.into_iter().map(|(path, text)| (path, |out: &mut dyn Write| out.write_all(text.as_bytes()))))
}

/// [`write_files`] for texts that are too large to hold: each file comes with the function that writes it.
pub fn write_files_with(
    files: impl IntoIterator<Item = (PathBuf, impl FnOnce(&mut dyn Write) -> io::Result<()>)>,
) -> Result<(), FileError> {
    let mut batch = Batch::default();
    for (path, write) in files {
        batch.add(&path, write).map_err(|error| FileError::Write(path, error))?;
    }
    batch.commit()
}

/// Writes into the file that is there, for a reader that already holds it open. Missing folders are created.
pub fn write_in_place(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let write = |destination| match destination {
        Destination::File(file) => fs::create_dir_all(folder_of(&file)).and_then(|()| fs::write(file, bytes)),
        Destination::Descriptor(mut descriptor) => descriptor.write_all(bytes),
        Destination::Device => fs::write(path, bytes),
    };
    Destination::of(path).and_then(write).map_err(|error| FileError::Write(path.into(), error))
}

/// New texts that wait beside their files. Dropping it removes all that was not committed.
#[derive(Default)]
struct Batch {
    /// Each temporary file, and the file that it is to replace.
    drafts: Vec<(TempPath, PathBuf)>,
    new_folders: Vec<PathBuf>,
}

impl Batch {
    fn add(&mut self, path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let file = match Destination::of(path)? {
            Destination::File(file) => file,
            Destination::Descriptor(mut descriptor) => return write(&mut descriptor),
            Destination::Device => return write(&mut File::create(path)?),
        };
        let folder = folder_of(&file);
        self.new_folders.extend(folder.ancestors().take_while(|folder| !folder.exists()).map(PathBuf::from));
        fs::create_dir_all(folder)?;
        // `create_new` gives the usual permissions, where a temporary file's default is private.
        let (mut draft, name) = Builder::new().make_in(folder, |name| File::create_new(name))?.into_parts();
        write(&mut draft)?;
        if let Ok(old) = fs::metadata(&file) {
            draft.set_permissions(old.permissions())?;
        }
        // Some file systems report a full disk only now.
        draft.sync_all()?;
        self.drafts.push((name, file));
        Ok(())
    }

    /// Renames each draft. If one fails, the files before it are put back.
    fn commit(mut self) -> Result<(), FileError> {
        let mut replaced: Vec<(PathBuf, io::Result<TempPath>)> = Vec::new();
        for (draft, file) in std::mem::take(&mut self.drafts) {
            let old = Builder::new().make_in(folder_of(&file), |name| fs::hard_link(&file, name));
            if let Err(failure) = draft.persist(&file) {
                replaced.into_iter().rev().for_each(|(file, old)| restore(&file, old));
                return Err(FileError::Write(file, failure.error));
            }
            replaced.push((file, old.map(|old| old.into_temp_path())));
        }
        self.new_folders.clear();
        Ok(())
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.drafts.clear();
        self.new_folders.sort();
        self.new_folders.iter().rev().for_each(|folder| _ = fs::remove_dir(folder));
    }
}

fn restore(file: &Path, old: io::Result<TempPath>) {
    match old {
        Ok(old) => _ = old.persist(file),
        Err(error) if error.kind() == io::ErrorKind::NotFound => _ = fs::remove_file(file),
        // Without hard links the old text is gone, and the new is better than none.
        Err(_) => {}
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::read_file;

    #[test]
    fn a_file_is_replaced_whole_and_refused_past_the_limit() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new folder/file");
        write_file(&path, "an older text").unwrap();
        write_file(&path, "12345").unwrap();
        assert_eq!(read_file(&path, 5).unwrap(), "12345");
        assert!(matches!(read_file(&path, 4), Err(FileError::TooLarge(..))));
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    }

    #[test]
    fn a_rename_that_fails_undoes_those_before_it() {
        let folder = tempfile::tempdir().unwrap();
        let [old, new, blocked] = ["old", "a/b/new", "blocked"].map(|name| folder.path().join(name));
        write_file(&old, "kept").unwrap();
        let mut batch = Batch::default();
        [&old, &new, &blocked].iter().for_each(|path| batch.add(path, |out| out.write_all(b"text")).unwrap());
        fs::create_dir(&blocked).unwrap();
        assert!(matches!(batch.commit(), Err(FileError::Write(path, _)) if path.ends_with("blocked")));
        assert_eq!(fs::read_to_string(old).unwrap(), "kept");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    }
}
