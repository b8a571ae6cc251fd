//! Source files, as editors since DOS have saved them.

use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::text::{FileError, read_bytes};

const MAX_SOURCE_BYTES: u64 = 16 << 20;

/// A language that can be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[non_exhaustive]
pub enum Language {
    /// `.c`: C of any standard, else C++.
    C,
    /// `.cpp`, `.cc`, `.cxx` or `.c++`.
    #[strum(to_string = "C++")]
    Cpp,
    /// `.pas`, `.pp` or `.dpr`: Free Pascal, Turbo Pascal or Delphi.
    Pascal,
    /// `.py`: Python 3.
    Python,
    /// `.rs`.
    Rust,
    /// `.java`.
    Java,
}

impl Language {
    /// The language that a file's name tells, in upper or lower case.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" | "c++" => Some(Self::Cpp),
            "java" => Some(Self::Java),
            "pas" | "pp" | "dpr" => Some(Self::Pascal),
            "py" => Some(Self::Python),
            "rs" => Some(Self::Rust),
            _ => None,
        }
    }
}

/// A file for [`Program::build`](super::Program::build). One in no language, such as a header, is
/// only laid beside the others.
#[derive(Clone, Debug)]
pub struct Source {
    /// Its name in the build folder.
    pub(crate) name: String,
    pub(crate) text: Vec<u8>,
    /// Where the headers that it includes may be.
    pub(crate) home: Option<PathBuf>,
    pub(crate) origin: Origin,
}

/// Who wrote a source, which settles the dialects to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// Someone who had today's judges in mind.
    Modern,
    /// Someone under DOS.
    Dos,
    /// This crate. Its C is C11, whatever standard the user asks of the rest.
    Supplied,
}

impl Source {
    /// A file with this name and text. Characters that a compiler could misread in a name become `_`.
    pub fn new(name: &str, text: impl Into<Vec<u8>>) -> Self {
        let is_plain = |at, letter: char| letter.is_ascii_alphanumeric() || at > 0 && ".+-".contains(letter);
        let name = name.char_indices().map(|(at, letter)| if is_plain(at, letter) { letter } else { '_' }).collect();
        Self { name, text: text.into(), home: None, origin: Origin::Modern }
    }

    /// Reads a file of at most 16 MiB, without its byte order mark and up to its first Ctrl-Z.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let (bytes, mut text) = (read_bytes(path, MAX_SOURCE_BYTES)?, Vec::new());
        // Without a mark the bytes stay as they are: an 8-bit letter may be a character constant.
        let mut decoder = DecodeReaderBytesBuilder::new().strip_bom(true).build(&bytes[..]);
        decoder.read_to_end(&mut text).map_err(|error| FileError::Read(path.into(), error))?;
        let ctrl_z = text.iter().position(|&byte| byte == 0x1A);
        text.truncate(ctrl_z.unwrap_or(text.len()));
        let origin = if ctrl_z.is_some() { Origin::Dos } else { Origin::Modern };
        let home = std::path::absolute(path).ok().and_then(|path| Some(path.parent()?.into()));
        Ok(Self { home, origin, ..Self::new(&path.file_name().unwrap_or_default().to_string_lossy(), text) })
    }

    /// A file that comes with this crate, by its name and text.
    pub(crate) fn supplied((name, text): (&str, &str)) -> Self {
        Self { origin: Origin::Supplied, ..Self::new(name, text) }
    }

    /// Whether the text holds a word, in upper or lower case.
    pub(crate) fn mentions(&self, word: &str) -> bool {
        self.text.windows(word.len()).any(|window| window.eq_ignore_ascii_case(word.as_bytes()))
    }

    /// The language that its name tells.
    pub(crate) fn language(&self) -> Option<Language> {
        Language::of(Path::new(&self.name))
    }
}
