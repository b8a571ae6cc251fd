//! The olympiad's interface.

use crate::{Desk, solver};

/// The module of `gra.c` on 32 numbers, which take 9 questions in 256 games: quick, and still optimal.
fn small(hooks: &[(&str, &str)]) -> String {
    solver("gra.c", hooks).replace("N 2048", "N 32").replace("QUESTIONS 15", "QUESTIONS 9")
}

fn desk_with(hooks: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    desk.write("gra.c", small(hooks));
    desk
}

#[test]
fn the_olympiad_is_won_in_exactly_these_many_games() {
    let json = Desk::new().write("gra.c", solver("gra.c", &[])).verdict("gra.c", "optimal", "assumes that");
    assert_eq!([&json["worst_case"], &json["games"], &json["positions"]], [15, 30_720, 61_439]);
}

/// A supervisor works out for itself which answers are legal, and the referee follows the lying rule's definition.
/// If they differed in one position, the verdict would be `crash`, or the games would not be the program's.
fn assert_supervisor_follows_the_rule(name: &str, module: &str) {
    let desk = Desk::new();
    // Bisection that asks about no number first, and repeats each question, so many answers are illegal.
    desk.write(name, module).write(
        "s.c",
        solver("bisect.c", &[("ask", r#"if (!asked) { puts("? 0"); fflush(stdout); scanf("%7s", word); }"#)]),
    );
    for lies in 0..=3 {
        let games = |file| {
            desk.verdict(&format!("{file} -n 2 --lies {lies} --questions 8"), "within-budget", "")["games"].clone()
        };
        desk.write(name, module.replace("LIES", &lies.to_string()));
        assert_eq!(games(name), games("s.c"));
    }
}

#[test]
fn the_supervisor_for_c_follows_the_lying_rule() {
    let module = "#include \"gra.h\"\nint asked, said[2];
        void nowa_gra(void) { asked = said[0] = said[1] = 0; }
        void daj_pytanie(void) { pytanie[0] = asked++ > 0; }
        void analizuj_odpowiedz(void) { if (asked > 1) wiem = ++said[x = !odpowiedz] > LIES; }";
    assert_supervisor_follows_the_rule("gra.c", module);
}

#[test]
#[ignore = "needs Free Pascal"]
fn the_supervisor_for_pascal_follows_the_lying_rule() {
    let module = "unit gra; interface uses gramod; procedure nowa_gra; procedure daj_pytanie; procedure analizuj_odpowiedz;
        implementation var asked: integer; said: array[0..1] of integer;
        procedure nowa_gra; begin asked := 0; said[0] := 0; said[1] := 0 end;
        procedure daj_pytanie; begin pytanie[0] := asked > 0; Inc(asked) end;
        procedure analizuj_odpowiedz; begin x := Ord(not odpowiedz); if asked > 1 then Inc(said[x]); wiem := said[x] > LIES end;
        end.";
    assert_supervisor_follows_the_rule("gra.pas", module);
}

#[test]
fn the_shortest_wrong_game_is_found_in_any_shard_on_any_number_of_threads() {
    let fault =
        r#"if (!strcmp(answers, "YYYYYYYNN") || !strcmp(answers, "NYNNY") || !strcmp(answers, "NNYYY")) wiem = TAK;"#;
    let desk = Desk::new();
    desk.write("gra.c", solver("gra.c", &[("answer", fault)]));
    let json = desk.verdict("gra.c --threads 1", "wrong", "384 numbers were possible");
    assert_eq!(json, desk.verdict("gra.c --threads 5", "wrong", r#""shortest":true"#));
    desk.replays(&json, "NYNNY");
}

#[test]
fn a_fault_that_the_walks_own_order_hides_is_found_afterwards() {
    // In the walk's order a first game is all yes, and so is the rest of a game that opens in a new way.
    let in_a_first_game = "if (games == 1 && odpowiedz == NIE) wiem = TAK;";
    let out_of_order = "{ static char last[64]; if (wiem == TAK) strcpy(last, answers); \
                        else if (asked == 5 && odpowiedz == NIE && last[0] && strncmp(last, answers, 3)) wiem = TAK; }";
    desk_with(&[("answer", in_a_first_game)]).verdict("gra.c -n 32", "wrong", "");
    desk_with(&[("answer", out_of_order)]).verdict("gra.c -n 32", "wrong", "");
}

#[test]
fn an_entry_from_dos_is_taken_as_it_is() {
    let text = small(&[("new", "clrscr(); { int restrict = 0, new = 1; asked = restrict * new; }")])
        .replace("\"gramod.h\"", "\"GRAMOD.H\"\n#include <CONIO.H>\n#include <mem.h>\nchar wiem;")
        .replace('\n', "\r\n");
    let text = [b"/* za\xBF\xF3\xB3\xE6 */", text.as_bytes(), b"\x1A\x1Ajunk"].concat();
    Desk::new().write("GRA.C", text).verdict("GRA.C -n 32", "optimal", "");
}

#[test]
fn only_tak_puts_a_number_in_the_question_and_the_supervisor_leaves_it_alone() {
    let check = "if (games > 1 && pytanie[2000] != 7) abort();";
    let junk =
        "pytanie[2000] = 7; for (i = 0; i < N; i++) if (lies[i] == 1 && pytanie[i] == NIE) pytanie[i] = 2 + games % 9;";
    let text =
        small(&[("new", check), ("ask", junk)]).replace("pytanie[i] != odpowiedz", "(pytanie[i] == TAK) != odpowiedz");
    Desk::new().write("gra.c", text).verdict("gra.c -n 32", "optimal", "");
}

#[test]
fn a_death_in_the_middle_of_a_batch_is_traced_to_its_game() {
    for (death, verdict, phrase) in [
        ("*(volatile int *) 0 = 1;", "crash", "SIGSEGV"),
        ("exit(0);", "crash", "exited with status 0 before it named a number"),
        ("for (;;);", "timeout", "endless loop"),
        ("for (;;) puts(answers);", "protocol-error", "a flood"),
        ("for (;;) *(volatile char *) malloc(4000) = 1;", "crash", "ran out of its 64 MiB"),
        ("{ wiem = TAK; x = -1; }", "wrong", "named -1"),
    ] {
        let desk = desk_with(&[("answer", &format!(r#"if (!strcmp(answers, "YNYYNY")) {death}"#))]);
        let timeout = if verdict == "timeout" { 0.1 } else { 9.0 };
        desk.replays(&desk.verdict(&format!("gra.c -n 32 --timeout {timeout} --memory 64"), verdict, phrase), "YNYYNY");
    }
}

#[test]
fn a_module_that_hangs_on_any_no_is_shown_hanging_on_the_first() {
    let desk = desk_with(&[("answer", "while (*(volatile char *) &odpowiedz == NIE);")]);
    desk.replays(&desk.verdict("gra.c -n 32 --timeout 0.1", "timeout", r#""shortest":true"#), "N");
}

#[test]
fn a_batch_may_take_longer_than_a_move() {
    let work = "{ volatile int spin; for (spin = 0; spin < 300000; spin++); }";
    desk_with(&[("ask", work)]).verdict("gra.c -n 32 --timeout 0.05", "optimal", "");
}

#[test]
fn debug_prints_and_reads_do_not_disturb_the_games() {
    desk_with(&[("ask", r#"printf("Y!%d\n", getchar());"#)]).verdict("gra.c -n 32", "optimal", "debug prints");
}

#[test]
fn a_stream_that_skips_a_game_is_not_believed() {
    // Two numbers and no lie: it claims the game after no, and never plays the one after yes.
    let forgery = r#"{ char bytes[264] = "G?\1"; memcpy(bytes + 258, "N!\1", 3); write(3, bytes, 264); _exit(0); }"#;
    let desk = desk_with(&[("new", forgery)]);
    desk.verdict("gra.c -n 2 --lies 0", "crash", "spoiled the supervisor's account");
    // Nor does a stream that is right as far as it goes.
    desk_with(&[("new", "if (games == 256) exit(0);")]).verdict("gra.c -n 32", "crash", "255 games before it");
}

#[test]
fn a_wrong_guess_one_time_in_four_is_caught_with_the_games_that_lead_to_it() {
    let desk = desk_with(&[("answer", "if (wiem && games % 4 == 0) x ^= 1;")]);
    let json = desk.verdict("gra.c -n 32", "wrong", "only after the 3 games before it");
    desk.replays(&json, "YYYYYNYYY");
    desk.replays(&desk.verdict("gra.c -n 32 --transcript t", "wrong", ""), "YYYYYNYYY");
    assert_eq!(desk.read("t").matches("<32 1\n").count(), 4);
}

#[test]
fn a_fault_that_needs_many_games_replays_too() {
    let desk = desk_with(&[("answer", "if (games == 100 && asked == 1) wiem = TAK;")]);
    desk.replays(&desk.verdict("gra.c -n 32", "wrong", "99 games before it"), "Y");
}

#[test]
fn a_correct_module_that_varies_its_questions_is_undecided() {
    let flip = "if (games % 2 == 0) for (i = 0; i < N; i++) pytanie[i] = !pytanie[i];";
    let json =
        desk_with(&[("ask", flip)]).verdict("gra.c -n 32", "undecided", "{0-15} in one game and asked about {16-31}");
    assert_eq!((&json["complete"], &json["worst_case"]), (&false.into(), &().into()));
}

#[test]
fn a_module_that_varies_its_questions_is_hunted() {
    let flip = "if (rand() % 2) for (i = 0; i < N; i++) pytanie[i] = !pytanie[i];";
    let desk = desk_with(&[("ask", flip), ("answer", "if (wiem && x == 21) x = 22;")]);
    desk.verdict("gra.c -n 32", "wrong", "named 22");
}

#[test]
fn a_module_that_never_ends_is_over_budget_unless_it_is_also_wrong() {
    let json = desk_with(&[("answer", "wiem = NIE;")]).verdict("gra.c -n 32", "over-budget", "more than 9 questions");
    assert_eq!(json["complete"], false);
    let desk = desk_with(&[("answer", r#"wiem = !strcmp(answers, "NNY");"#)]);
    desk.replays(&desk.verdict("gra.c -n 32", "wrong", ""), "NNY");
}

#[test]
fn the_question_that_loses_the_optimum_is_named() {
    let waste = r#"if (!strcmp(answers, "NY")) memset(pytanie, NIE, N);"#;
    let desk = desk_with(&[("ask", waste)]);
    let json = desk.verdict(
        "gra.c -n 32",
        "over-budget",
        "optimum of 9 is out of reach after question 3: if its answer is NO",
    );
    assert_eq!((&json["first_bad_question"], &json["complete"]), (&3.into(), &true.into()));
    let json = desk_with(&[]).verdict("gra.c -n 32 --questions 8", "over-budget", "No solver can keep this budget");
    assert!(json["first_bad_question"].is_null());
}

#[test]
fn a_compile_error_is_a_verdict_and_a_missing_compiler_is_not() {
    let desk = desk_with(&[("new", "undeclared = 1;")]);
    desk.verdict("gra.c", "compile-error", "gra.c:21");
    desk.write("half.c", "void nowa_gra(void) {}").verdict("half.c", "compile-error", "daj_pytanie");
    desk.run("CC=no-such-cc ulam verify gra.c").expect(2, "no C compiler `no-such-cc`");
    desk.write("gra.pas", solver("gra.pas", &[]))
        .run("FPC=no-such-fpc ulam verify gra.pas")
        .expect(2, "no Pascal compiler");
    desk.write("gra.c", small(&[])).run("ulam verify gra.c -n 2049").expect(2, "at most 2048 numbers");
}

#[test]
#[ignore = "needs C++"]
fn cpp_is_taken_under_either_name_with_or_without_the_header() {
    let text = small(&[("new", "std::vector<int> unused(3); cout << 1;")])
        .replace("#include \"gra.h\"", "#include <vector>\n#include <iostream.h>");
    let desk = Desk::new();
    for name in ["gra.c", "GRA.CPP"] {
        desk.write(name, &text).verdict(&format!("{name} -n 32"), "optimal", "");
    }
}

#[test]
#[ignore = "needs Free Pascal"]
fn turbo_pascal_plays_the_games_that_c_plays() {
    let text = solver("gra.pas", &[("uses", "uses Crt, Dos;"), ("answer", "if SizeOf(x) <> 2 then Halt;")]);
    let text = [b"{$A+,B-,R+,S+} { \xA5\x88 }", text.to_uppercase().replace('\n', "\r\n").as_bytes(), b"\x1A"].concat();
    let json = Desk::new().write("ENTRY 7.PAS", text).verdict("'ENTRY 7.PAS'", "optimal", "");
    assert_eq!([&json["games"], &json["positions"]], [30_720, 61_439]);
}

#[test]
#[ignore = "needs Free Pascal"]
fn faults_in_pascal_get_the_same_verdicts() {
    for (fault, verdict, phrase) in [
        ("wiem := TAK", "wrong", "after 3 answers"),
        ("x := x div (asked - 3)", "crash", "Runtime error 200"),
        ("repeat until false", "timeout", "endless loop"),
    ] {
        let hook = format!("if (asked = 3) and not odpowiedz then {fault};");
        let desk = Desk::new();
        desk.write("gra.pas", solver("gra.pas", &[("answer", &hook)]));
        desk.replays(&desk.verdict("gra.pas --timeout 0.2", verdict, phrase), "YYN");
    }
    Desk::new().write("gra.pas", solver("gra.pas", &[("answer", "y := 1;")])).verdict(
        "gra.pas",
        "compile-error",
        "gra.pas(",
    );
}
