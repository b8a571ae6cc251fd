//! Builds a contestant's module for the olympiad, as DOS would have, and links it with the supervisor.

use crate::olympiad::{GRA_H, GRAMOD_C, GRAMOD_H, GRAMOD_PAS};
use crate::process::{Language, ProcessError, Program, Source};

const C_FILES: [(&str, &str); 8] = [
    ("supervisor.c", include_str!("../olympiad/supervisor.c")),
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

/// Whether the text holds a word, in upper or lower case.
pub(super) fn mentions(source: &Source, word: &str) -> bool {
    source.text.windows(word.len()).any(|window| window.eq_ignore_ascii_case(word.as_bytes()))
}

pub(super) fn is_module(source: &Source) -> bool {
    matches!(source.language(), Some(Language::C | Language::Cpp | Language::Pascal))
        && ["nowa_gra", "daj_pytanie", "analizuj_odpowiedz"].iter().any(|name| mentions(source, name))
}

pub(super) fn build(mut entry: Source) -> Result<Program, ProcessError> {
    let mut sources: Vec<Source>;
    if entry.language() == Some(Language::Pascal) {
        sources = PASCAL_FILES.map(|(name, text)| Source::new(name, text)).into();
        entry.name = "gra.pas".into();
    } else {
        sources = C_FILES.map(|(name, text)| Source::new(name, text)).into();
        sources.push(Source::new(GRAMOD_C.0, GRAMOD_C.1));
        // In C++ the three functions need the header's `extern "C"`, which DOS did not ask for.
        let prelude = format!("#ifdef __cplusplus\n#include \"gra.h\"\n#endif\n#line 1 \"{}\"\n", entry.name);
        // Nor did DOS mind the case of a file's name.
        let lines = entry.text.split_inclusive(|&byte| byte == b'\n');
        let lowered = lines.flat_map(|line| match line.trim_ascii_start().starts_with(b"#include") {
            true => line.to_ascii_lowercase(),
            false => line.to_vec(),
        });
        entry.text = prelude.bytes().chain(lowered).collect();
        entry.name = if entry.language() == Some(Language::C) { "gra.c" } else { "gra.cpp" }.into();
    }
    sources.push(entry);
    Ok(Program::build(&sources)?.on_private_pipes())
}
