//! What an ELF file tells of whether a preloaded library would reach its clock.

use std::ffi::OsStr;
use std::path::Path;

use elf::ElfBytes;
use elf::abi::PT_INTERP;
use elf::endian::AnyEndian;

use crate::text::read_bytes;

/// Parts of the names of functions that read the time, or that lead to code which may.
const WAYS_TO_THE_CLOCK: [&str; 9] =
    ["time", "clock", "syscall", "dlsym", "dlopen", "exec", "spawn", "system", "popen"];

/// The libraries that read the time only in functions with such names.
const KNOWN_LIBRARIES: [&str; 7] = ["libc.", "libm.", "libpthread.", "libstdc++.", "libc++", "libgcc_s.", "ld-"];

const MAX_BYTES: u64 = 64 << 20;

pub(super) struct Executable {
    /// Its word size and processor.
    pub target: (elf::file::Class, u16),
    /// Whether the dynamic loader starts it, and so obeys `LD_PRELOAD`.
    pub is_dynamic: bool,
    pub may_read_clock: bool,
}

impl Executable {
    /// Nothing for a script, or for a file that cannot be read.
    pub fn read(path: &Path) -> Option<Self> {
        let bytes = read_bytes(path, MAX_BYTES).ok()?;
        let file = ElfBytes::<AnyEndian>::minimal_parse(&bytes).ok()?;
        let is_dynamic = file.segments()?.iter().any(|segment| segment.p_type == PT_INTERP);
        let may_read_clock = !is_dynamic || imports_a_clock(&file).unwrap_or(true);
        Some(Self { target: (file.ehdr.class, file.ehdr.e_machine), is_dynamic, may_read_clock })
    }

    /// The one that a command of this name starts.
    pub fn find(name: &OsStr) -> Option<Self> {
        if Path::new(name).components().count() > 1 {
            return Self::read(name.as_ref());
        }
        let folders = std::env::var_os("PATH")?;
        Self::read(&std::env::split_paths(&folders).map(|folder| folder.join(name)).find(|path| path.is_file())?)
    }
}

fn imports_a_clock(file: &ElfBytes<'_, AnyEndian>) -> Option<bool> {
    let (symbols, strings) = file.dynamic_symbol_table().ok()??;
    let name = |offset: u64| strings.get(offset as usize).unwrap_or_default();
    let mut functions = symbols.iter().filter(|symbol| symbol.is_undefined()).map(|symbol| name(symbol.st_name.into()));
    let needed = file.dynamic().ok()??.into_iter().filter(|entry| entry.d_tag == elf::abi::DT_NEEDED);
    let mut libraries = needed.map(|entry| name(entry.d_val()));
    Some(
        functions.any(|function| WAYS_TO_THE_CLOCK.iter().any(|part| function.contains(part)))
            || libraries.any(|library| !KNOWN_LIBRARIES.iter().any(|known| library.starts_with(known))),
    )
}
