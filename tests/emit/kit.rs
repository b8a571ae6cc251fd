//! The organisers' files, and the limits of the olympiad's day, which today's compilers do not enforce.

use std::fs;

use ulam_game::internal::KIT;

use super::{Desk, STRICT_C, STRICT_PASCAL, ulam};

const OLYMPIAD: (&str, &str) = ("2048", "1");
const LARGEST: (&str, &str) = ("2048", "6");

/// Builds `rywal` with the optimal module, one that trusts every answer, and one that never ends.
fn tells_modules_apart(language: &str, name: &str, build: &str, endless: &str) {
    let desk = Desk::new();
    let play = || desk.run(&format!("{build} && ./rywal"));
    desk.emit(language, name, ("2048", "0"));
    play().expect(1, "was named, but the number was");
    let file = desk.emit(language, name, OLYMPIAD);
    play().expect(0, "found in 15 questions");
    // A module that is ready for more lies takes longer, and is right too.
    desk.emit(language, name, LARGEST);
    play().expect(0, "OK: ");
    fs::write(&file, endless).unwrap();
    play().expect(1, "no number was named in 10000 questions");
}

#[test]
fn the_c_supervisor_tells_right_modules_from_wrong_ones() {
    let endless = "void nowa_gra(void) {} void daj_pytanie(void) {} void analizuj_odpowiedz(void) {}\n";
    tells_modules_apart(
        "c",
        "gra.c",
        "cc -std=c89 -pedantic -Wall -Wextra -Werror -O2 -o rywal rywal.c gramod.c gra.c",
        endless,
    );
}

#[test]
#[ignore = "needs Free Pascal"]
fn the_pascal_supervisor_tells_right_modules_from_wrong_ones() {
    let skeleton = KIT.iter().find(|(name, _)| *name == "gra.pas").unwrap().1;
    tells_modules_apart("pascal", "gra.pas", &format!("fpc {STRICT_PASCAL} -B rywal.pas"), skeleton);
}

#[test]
fn the_kit_overwrites_nothing() {
    let desk = Desk::new();
    fs::write(desk.path("gra.pas"), "my work").unwrap();
    fs::remove_file(desk.path("gra.h")).unwrap();
    let json = ulam(&["emit", "kit", desk.path("").to_str().unwrap(), "--json"]).json();
    assert_eq!(json["written"], serde_json::json!(["gra.h"]));
    assert_eq!(fs::read_to_string(desk.path("gra.pas")).unwrap(), "my work");
    ulam(&["emit", "kit", desk.path("gra.pas").to_str().unwrap()]).expect(2, "cannot write");
}

/// The words of Pascal source, without its comments.
fn pascal_words(source: &str) -> Vec<String> {
    let code: String = source.split('{').map(|part| part.split_once('}').map_or(part, |(_, code)| code)).collect();
    code.to_lowercase().split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').map(Into::into).collect()
}

#[test]
fn pascal_files_keep_to_what_turbo_pascal_reads() {
    // What Free Pascal accepts even in its Turbo Pascal mode.
    let later = ["int64", "qword", "cardinal", "longword", "smallint", "result", "ansistring", "sizeint", "math"];
    let module = ulam(&["emit", "pascal", "--lies", LARGEST.1]).stdout;
    let kit = KIT.iter().filter(|(name, _)| name.ends_with(".pas")).map(|(_, text)| *text);
    for source in kit.chain([module.as_str()]) {
        assert!(source.is_ascii() && source.lines().all(|line| line.len() <= 126));
        assert!(["//", "+=", "-=", "<<", ">>", "**"].iter().all(|sign| !source.contains(sign)));
        assert!(pascal_words(source).iter().all(|word| !later.contains(&word.as_str())));
        assert!(pascal_words(source).iter().filter_map(|word| word.parse::<u64>().ok()).all(|number| number < 1 << 15));
    }
}

#[test]
#[ignore = "needs Free Pascal and binutils"]
fn the_largest_pascal_module_and_its_supervisor_fit_64_kb_of_data() {
    let desk = Desk::new();
    desk.emit("pascal", "gra.pas", LARGEST);
    let sizes = desk.run(&format!("fpc {STRICT_PASCAL} rywal.pas && size -A gra.o gramod.o rywal.o"));
    let is_data = |line: &&str| [".data", ".rodata", ".bss"].iter().any(|section| line.starts_with(section));
    let sections = sizes.expect(0, ".bss").stdout.lines().filter(is_data);
    let bytes: usize = sections.map(|line| line.split_whitespace().nth(1).unwrap().parse::<usize>().unwrap()).sum();
    // The three arrays of 2048 alone take 10 KB.
    assert!((10 << 10..64 << 10).contains(&bytes), "{bytes}");
}

#[test]
#[ignore = "needs bcc and DOSBox"]
fn the_c_module_plays_alike_on_an_8086_with_16_bit_int() {
    let desk = Desk::new();
    for game in [OLYMPIAD, LARGEST] {
        desk.emit("c", "gra.c", game);
        let native = desk.run(&format!("cc {STRICT_C} -o rywal rywal.c gramod.c gra.c && ./rywal"));
        let dos = desk.run(
            "bcc -ansi -Dconst= -Md -o RYWAL.COM rywal.c gramod.c gra.c && \
             printf '[cpu]\\ncycles=max\\n' >dosbox.conf && \
             HOME=. SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy timeout 120 \
             dosbox -conf dosbox.conf -c 'mount c .' -c c: -c 'rywal >said.txt' -c exit >&2 && cat SAID.TXT",
        );
        dos.expect(0, native.expect(0, "OK: ").stdout.trim());
    }
}
