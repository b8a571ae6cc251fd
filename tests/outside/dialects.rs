//! Compilers get the flags that judges give them, and the dialect that a source was written in.

use ulam_game::internal::{Program, Source};

use crate::process::{build, c_main, printed};
use crate::{Desk, desk_starting_with};

/// A module for 2 numbers and no lie. It is right if `one` is 1.
fn module(preamble: &str, one: &str) -> String {
    format!(
        "{preamble}\n#include \"gramod.h\"\nvoid nowa_gra(void) {{}}\n\
         void daj_pytanie(void) {{ pytanie[0] = NIE; pytanie[1] = {one}; }}\n\
         void analizuj_odpowiedz(void) {{ x = odpowiedz; wiem = TAK; }}\n"
    )
}

const VERIFY_MODULE: &str = "ulam verify gra.c -n 2 --lies 0";

/// No C++ compiler may come to the rescue.
const VERIFY_C_MODULE: &str = "CXX=no-such-c++ ulam verify gra.c -n 2 --lies 0";

#[test]
fn c_of_any_age_builds() {
    for (preamble, one) in [
        ("inline int odd(int n) { return n < 2 ? n : odd(n - 1) ^ odd(n - 2); } volatile int two = 2;", "odd(two)"),
        ("one() { for (int i = 0; i < 2; i++) if (i) return atoi(\"1\"); }", "one()"),
        ("typedef int bool; int one(); int one(n) int n; { return n; }", "one(1)"),
        ("int restrict = 1;", "restrict"),
    ] {
        Desk::new().write("gra.c", module(preamble, one)).run(VERIFY_C_MODULE).expect(0, "optimal");
    }
}

#[test]
fn borlands_random_is_there_unless_the_source_has_its_own() {
    for (preamble, one) in [
        ("#include <stdlib.h>", "(randomize(), 1 + random(1))"),
        ("", "random(1) + random(1) + random(1) + random(0) == 0"),
        ("#include <stdlib.h>", "random() >= 0"),
        ("int random(int n) { return n; }", "random(1)"),
        ("#include \"own.h\"", "random(1)"),
    ] {
        let desk = Desk::new();
        desk.write("own.h", "static int random(int n) { return n; }").write("gra.c", module(preamble, one));
        desk.run(VERIFY_C_MODULE).expect(0, "optimal");
    }
}

#[test]
fn a_module_finds_its_own_headers_in_any_case() {
    let includes = "#include \"Mine.h\"\n# include \"OTHER.H\" /* DOS */\n#include <SYS\\TYPES.H>\n\
                    #define NAME \"sub/Deep.h\"\n#include NAME\n#include \"GRAMOD.H\"";
    let desk = Desk::new();
    desk.write("Mine.h", "#define A 1").write("Other.h", "#define B 1").write("sub/Deep.h", "#define C 1");
    desk.write("GRAMOD.H", "#error the supplied one is meant").write("gra.c", module(includes, "A * B * C"));
    desk.run(VERIFY_MODULE).expect(0, "optimal");
}

#[test]
fn the_users_flags_win_wherever_they_are_given() {
    let desk = Desk::new();
    let as_on_a_judge = "#if defined ONLINE_JUDGE && defined __OPTIMIZE__\n#define ONE 1\n#else\n#define ONE 0\n#endif";
    desk.write("gra.c", module(as_on_a_judge, "ONE")).run(VERIFY_MODULE).expect(0, "optimal");
    for flags in ["CFLAGS=-O0", "CC='cc -O0'", "CPPFLAGS=-UONLINE_JUDGE", "CC='env -u NOTHING cc -UONLINE_JUDGE'"] {
        desk.run(&format!("{flags} {VERIFY_MODULE}")).expect(1, "wrong");
    }
    desk.write("gra.c", module("", "__STDC_VERSION__ == 199901 && WORDS"));
    desk.run(&format!(r#"CFLAGS="-std=c99 '-DWORDS=2 > 1'" {VERIFY_MODULE}"#)).expect(0, "optimal");
    desk.write("gra.c", module("static int unused;", "1"));
    desk.run(&format!("CFLAGS='-Wall -Werror' {VERIFY_MODULE}")).expect(1, "unused");
    desk.run(&format!(r#"CFLAGS="'-O0" {VERIFY_MODULE}"#)).expect(2, "cannot read the variable CFLAGS");
    desk_starting_with("").run("CFLAGS=--no-such ulam verify s.c -n 2").expect(1, "no-such");
    desk_starting_with("").run("LDLIBS=-lno-such ulam verify s.c -n 2").expect(1, "no-such");
}

#[test]
fn one_file_moves_on_to_another_dialect_while_the_other_stays() {
    let first = Source::new("a.c", c_main(r#"int restrict = 5; printf("%d", twice(restrict)); return 0;"#));
    let second = Source::new("b.c", "inline int twice(int n) { return 2 * n; }");
    assert_eq!(printed(&Program::build(&[first, second]).unwrap()), "10");
}

#[test]
#[ignore = "needs C++"]
fn cpp_of_any_age_builds() {
    for text in [
        "#ifdef ONLINE_JUDGE\nint one = 1;\n#endif",
        "#include <bit>\nint one = std::popcount(4u);",
        "#include <vector>\nusing namespace std;\nint size = 1, one = size;",
        "int constexpr = 1, one = constexpr;",
        "#include <stdlib.h>\nint one = 1 + random(1);",
        "struct Die { int operator()(int n) { return n; } }; int roll() { Die random; return random(1); } int one = roll();",
    ] {
        let text = format!("#include <cstdio>\n{text}\nint main() {{ std::printf(\"%d\", one); }}");
        assert_eq!(printed(&build("a.cpp", &text)), "1", "{text}");
    }
    let desk = Desk::new();
    desk.write("gra.cpp", module("", "ONE"));
    desk.run("CXXFLAGS=-DONE=1 CFLAGS=--coverage ulam verify gra.cpp -n 2 --lies 0").expect(0, "optimal");
}

#[test]
#[ignore = "needs Free Pascal"]
fn pascal_is_built_in_the_mode_that_it_was_written_for() {
    // The function's name is its result in Free Pascal, and a call in Turbo Pascal.
    let name = "var calls: integer; function f: integer; begin inc(calls); f := 0; if calls = 1 then f := f + 1 end;
                begin f; write(calls) end.";
    let size = "begin write(sizeof(integer)) end.";
    for (file, text, expected) in [
        ("a.pas", name.into(), "1"),
        ("a.pas", format!("{{$M 16384,0,655360}} {name}"), "2"),
        ("a.pas", format!("{name}\r\n\x1A"), "2"),
        ("a.pas", format!("{{ a {{ in a comment }} {size}"), "2"),
        ("a.pas", format!("function f: integer; begin Result := 1 end; {size}"), "4"),
        ("a.pas", format!("{{$APPTYPE CONSOLE}} {size}"), "4"),
        ("a.dpr", size.into(), "4"),
        ("a.pas", "label l; begin goto l; l: {$ifdef ONLINE_JUDGE} write(1) {$endif} end.".into(), "1"),
    ] {
        assert_eq!(printed(&build(file, &text)), expected, "{text}");
    }
}

#[test]
#[ignore = "needs Free Pascal and Python"]
fn the_other_languages_take_the_users_flags_too() {
    let desk = Desk::new();
    for (file, text, flags) in [
        ("a.pas", "begin readln; writeln('! ', sizeof(integer) - 2) end.", "FPC='fpc -Mdelphi'"),
        ("a.pas", "begin readln; writeln('! ', sizeof(integer) - 2) end.", "FPCFLAGS=-Mobjfpc"),
        ("a.py", "import os; input(); print('!', int(os.environ['ONLINE_JUDGE']) - __debug__)", "PYTHONFLAGS=-O"),
        (
            "a.rs",
            r#"fn main() { println!("! {}", cfg!(debug_assertions) as u8) }"#,
            "RUSTFLAGS='-C opt-level=0 --edition 2018'",
        ),
    ] {
        let replay = format!("ulam replay --answers= -n 1 --lies 0 {file}");
        desk.write(file, text).run(&replay).expect(0, "won");
        desk.run(&format!("{flags} {replay}")).expect(1, "wrong");
    }
}
