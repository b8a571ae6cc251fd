//! What a path leads to when it is written, and whether it can be.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

/// As many symbolic links as Linux follows.
const MAX_LINKS: usize = 40;

/// Where the text goes that is written to a path.
#[derive(Debug)]
pub enum Destination {
    /// A regular file, which need not exist yet. The path is absolute, with no link and no `..` in it.
    File(PathBuf),
    /// A copy of a descriptor that this process was given, such as `/dev/stdout`. Opening the path
    /// anew would lose the descriptor's place in its file, and with it the earlier text of a log.
    Descriptor(File),
    /// A device or a named pipe.
    Device,
}

impl Destination {
    /// Fails if the path cannot name a file. Nothing is created.
    pub fn of(path: &Path) -> io::Result<Self> {
        // `file_name` overlooks a final `/` or `/.`.
        let text = path.as_os_str().as_encoded_bytes();
        if path.is_dir() || !path.file_name().is_some_and(|name| text.ends_with(name.as_encoded_bytes())) {
            return Err(io::Error::other("that names a folder, not a file"));
        }
        let mut target = std::path::absolute(path)?;
        for _ in 0..MAX_LINKS {
            if let Some(descriptor) = descriptor(&target) {
                return descriptor.map(Self::Descriptor);
            }
            let Ok(link) = fs::read_link(&target) else { break };
            target.pop();
            target.push(link);
        }
        match fs::metadata(path) {
            Ok(metadata) if !metadata.is_file() => Ok(Self::Device),
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            _ => resolve(&target).map(Self::File),
        }
    }
}

/// Fails unless files can be made in this folder, once it is made itself. Nothing is left behind.
pub fn check_folder(folder: &Path) -> io::Result<()> {
    nameless_file(folder).map(drop)
}

/// A file on the disk that has this folder, or will have it. It goes when it is closed, even by `SIGKILL`.
pub fn nameless_file(folder: &Path) -> io::Result<File> {
    let folder = resolve(&std::path::absolute(folder)?)?;
    let nearest = folder.ancestors().find(|folder| folder.exists()).ok_or(ErrorKind::NotFound)?;
    if !nearest.is_dir() {
        return Err(io::Error::other("that is not a folder"));
    }
    // The full error would name the temporary file.
    tempfile::tempfile_in(nearest).map_err(|error| error.kind().into())
}

/// [`fs::canonicalize`] for an absolute path whose last parts may be missing.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let is_missing = |path: &Path| path.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound);
    let existing = path.ancestors().find(|path| !is_missing(path)).ok_or(ErrorKind::NotFound)?;
    let mut resolved = existing.canonicalize()?;
    for part in path.components().skip(existing.components().count()) {
        match part {
            Component::ParentDir => _ = resolved.pop(),
            name => resolved.push(name),
        }
    }
    Ok(resolved)
}

/// A copy of the descriptor N, if the path is `/dev/fd/N` under any of that folder's names.
#[cfg(unix)]
#[allow(unsafe_code)]
fn descriptor(path: &Path) -> Option<io::Result<File>> {
    use rustix::fs::{OFlags, fcntl_getfl};

    let number: u16 = path.file_name()?.to_str()?.parse().ok()?;
    if path.parent()?.canonicalize().ok()? != fs::canonicalize("/dev/fd").ok()? {
        return None;
    }
    Some(path.symlink_metadata().and_then(|_| {
        // SAFETY: it is open, since its path exists, and it is borrowed only to be copied.
        let copy = unsafe { std::os::fd::BorrowedFd::borrow_raw(number.into()) }.try_clone_to_owned()?;
        match fcntl_getfl(&copy)?.intersects(OFlags::WRONLY | OFlags::RDWR) {
            true => Ok(copy.into()),
            false => Err(io::Error::other("it is open for reading only")),
        }
    }))
}

#[cfg(not(unix))]
fn descriptor(_: &Path) -> Option<io::Result<File>> {
    None
}
