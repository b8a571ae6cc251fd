//! Texts that wait on disk until their files are written, since together they may not fit in memory.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::Mutex;

use ulam_game::internal::nameless_file;

/// The file has no name, so nothing can change a proof between its check and its copy.
pub struct Spool(Mutex<File>);

/// Where a text is. A failure to put it there waits too, so that it does not cost the result.
pub struct Spooled(io::Result<Range<u64>>);

impl Spooled {
    pub fn bytes(&self) -> u64 {
        self.0.as_ref().map_or(0, |place| place.end - place.start)
    }
}

impl Spool {
    /// Beside the files to come, as the system's place for temporary files may itself be memory.
    pub fn new(folder: &Path) -> io::Result<Self> {
        nameless_file(&Path::new(".").join(folder)).map(|file| Self(file.into()))
    }

    pub fn put(&self, text: &str) -> Spooled {
        let mut file = self.0.lock().expect("no panic holds the lock");
        let start = file.seek(SeekFrom::End(0));
        Spooled(start.and_then(|start| file.write_all(text.as_bytes()).map(|()| start..start + text.len() as u64)))
    }

    pub fn copy(&self, text: &Spooled, out: &mut dyn Write) -> io::Result<()> {
        let place = text.0.as_ref().map_err(|error| io::Error::new(error.kind(), error.to_string()))?;
        let mut file = self.0.lock().expect("no panic holds the lock");
        file.seek(SeekFrom::Start(place.start))?;
        io::copy(&mut (&*file).take(place.end - place.start), out).map(drop)
    }
}
