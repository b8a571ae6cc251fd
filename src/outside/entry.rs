//! Builds a contestant's module for the olympiad, as DOS would have, and links it with the supervisor.

use std::path::Path;

use crate::olympiad::{GRA_H, GRAMOD_H, GRAMOD_PAS};
use crate::process::{Language, Limits, Origin, ProcessError, Program, Source};

const C_FILES: [(&str, &str); 8] = [
    // As one file, which saves a run of the compiler.
    ("supervisor.c", concat!(include_str!("../olympiad/supervisor.c"), include_str!("../olympiad/gramod.c"))),
    GRAMOD_H,
    GRA_H,
    // Borland's headers, as far as an entry has any use for them.
    ("mem.h", "#include <string.h>\n"),
    ("alloc.h", "#include <stdlib.h>\n"),
    ("dos.h", ""),
    ("conio.h", "#define clrscr() ((void) 0)\n#define getch() 0\n"),
    ("iostream.h", "#include <iostream>\nusing std::cerr;\nusing std::cout;\nusing std::endl;\n"),
];

const PASCAL_FILES: [(&str, &str); 2] = [("supervisor.pas", include_str!("../olympiad/supervisor.pas")), GRAMOD_PAS];

pub(super) fn is_module(source: &Source) -> bool {
    matches!(source.language(), Some(Language::C | Language::Cpp | Language::Pascal))
        && ["nowa_gra", "daj_pytanie", "analizuj_odpowiedz"].iter().any(|name| source.mentions(name))
}

pub(super) fn build(mut entry: Source, limits: Limits) -> Result<Program, ProcessError> {
    let (name, supplied) = match entry.language() {
        Some(Language::Pascal) => ("gra.pas", &PASCAL_FILES[..]),
        Some(Language::C) => ("gra.c", &C_FILES[..]),
        _ => ("gra.cpp", &C_FILES[..]),
    };
    if entry.language() != Some(Language::Pascal) {
        // In C++ the three functions need the header's `extern "C"`, which DOS did not ask for.
        let prelude = format!("#ifdef __cplusplus\n#include \"gra.h\"\n#endif\n#line 1 \"{}\"\n", entry.name);
        let lines = entry.text.split_inclusive(|&byte| byte == b'\n');
        let respelled = lines.flat_map(|line| respell_include(line, entry.home.as_deref()).unwrap_or(line.to_vec()));
        entry.text = prelude.bytes().chain(respelled).collect();
    }
    (entry.name, entry.origin) = (name.into(), Origin::Dos);
    let sources: Vec<Source> = supplied.iter().copied().map(Source::supplied).chain([entry]).collect();
    Ok(Program::build_under(&sources, limits)?.on_private_pipes())
}

/// An `#include` line with the header's name as this system spells it: DOS did not mind the case.
fn respell_include(line: &[u8], home: Option<&Path>) -> Option<Vec<u8>> {
    let rest = line.trim_ascii_start().strip_prefix(b"#")?.trim_ascii_start().strip_prefix(b"include")?;
    let [open @ (b'"' | b'<'), rest @ ..] = rest.trim_ascii_start() else { return None };
    let (name, rest) = rest.split_at(rest.iter().position(|byte| b"\">".contains(byte))?);
    let name = str::from_utf8(name).ok()?.replace('\\', "/");
    let lowered = name.to_ascii_lowercase();
    let is_supplied = C_FILES.iter().any(|&(supplied, _)| supplied == lowered);
    let own = home.filter(|_| *open == b'"' && !is_supplied).and_then(|home| own_header(home, &name));
    Some([b"#include ", &[*open][..], own.unwrap_or(lowered).as_bytes(), rest].concat())
}

/// The name of a header that lies beside the entry, in the same case or else in any.
fn own_header(home: &Path, name: &str) -> Option<String> {
    if home.join(name).is_file() {
        return Some(name.into());
    }
    let files = home.read_dir().ok()?.flatten().filter_map(|file| file.file_name().into_string().ok());
    files.filter(|file| file.eq_ignore_ascii_case(name)).min()
}
