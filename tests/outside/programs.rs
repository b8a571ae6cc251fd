//! The line protocol, and what has bitten other judges.

use crate::common::repository;
use crate::{Desk, program, solver};

/// `bisect.c` needs 9 questions for 16 numbers.
const SMALL: &str = "s.c -n 16 --questions 9";

/// Verifies a shell script on 2 numbers and no lie, under a short limit.
#[track_caller]
fn script(text: &str, verdict: &str, phrase: &str) -> serde_json::Value {
    Desk::new().write("s.sh", text).verdict("-n 2 --lies 0 --timeout 0.2 -- sh s.sh", verdict, phrase)
}

#[test]
fn a_program_is_walked_for_any_n_and_lies() {
    let desk = program(&[]);
    desk.verdict("s.c -n 1..9 --lies 0", "optimal", "");
    let json = desk.verdict("s.c -n 1..4 --lies 0..2", "optimal", "");
    assert_eq!([&json["worst_case"], &json["optimum"]], [8, 8]);
    desk.run("cc s.c -o built && ulam verify built -n 16 --questions 9").expect(0, "144 games");
}

#[test]
fn a_slow_program_is_followed_to_its_true_worst_case_and_wrong_outranks_slow() {
    let desk = program(&[]);
    let json = desk.verdict("s.c -n 16", "over-budget", r#""complete":true,"worst_case":9,"budget":7"#);
    desk.replays(&json, "YYYYYYYY");
    let desk = program(&[("name", r#"if (!strcmp(answers, "NNNNNNNYN")) first--;"#)]);
    desk.replays(&desk.verdict("s.c -n 16", "wrong", "cannot be the number"), "NNNNNNNYN");
}

#[test]
fn a_program_that_plays_on_is_started_once_for_each_shard_and_sees_the_end_of_its_input() {
    let desk = program(&[]);
    // This budget makes two shards, and more processes play games again afterwards.
    let line = "-n 64 --questions 150 -- sh -c 'echo start >>log; ./built; echo end >>log'";
    desk.run("cc s.c -o built");
    let later = desk.verdict(line, "within-budget", r#""games":832"#)["coverage"]["first_games"].as_u64().unwrap();
    assert_eq!(["start", "end"].map(|word| desk.read("log").matches(word).count() as u64), [2 + later; 2]);
}

#[test]
fn a_program_that_exits_after_each_game_is_started_again() {
    program(&[("end", "return 0;")]).verdict(SMALL, "within-budget", r#""games":144"#);
    program(&[("end", "return 3;")]).verdict(SMALL, "crash", "exited with status 3 after a game");
}

#[test]
fn one_based_numbers_are_read_shown_and_saved_as_such() {
    let desk = program(&[("start", "base = 1;"), ("name", "if (first == 16) first = 15;")]);
    let json = desk.verdict(&format!("{SMALL} --one-based --transcript t"), "wrong", r#""named":"15","possible":"16""#);
    desk.replays(&json, "NNNNNNNN");
    assert!(desk.read("t").starts_with("<16 1\n>? 1 1-8\n<NO\n"));
}

#[test]
fn a_program_that_opens_differently_in_each_process_is_never_verified() {
    let waste = r#"if (asked == 0 && games++) { printf("? 1 %d\n", number); fflush(stdout); scanf("%7s", word); }"#;
    let count = r#"int number = access("seen", F_OK) == 0; fclose(fopen("seen", "w"));"#;
    let desk = program(&[("start", count), ("ask", waste)]);
    desk.verdict("s.c -n 64 --questions 150 --threads 1", "undecided", "two runs of the solver");
}

#[test]
fn a_program_that_draws_its_luck_as_it_starts_is_not_verified_even_in_a_single_shard() {
    let waste = r#"if (asked == 5) { printf("? 1 %d\n", number); fflush(stdout); scanf("%7s", word); }"#;
    let count = r#"int number = access("seen", F_OK) == 0; fclose(fopen("seen", "w"));"#;
    program(&[("start", count), ("ask", waste)]).verdict(
        "s.c -n 16 --questions 10",
        "undecided",
        "as it did in the walk",
    );
}

#[test]
fn a_fault_that_does_not_recur_still_refutes() {
    let desk = program(&[("name", r#"if (access("seen", F_OK)) { fclose(fopen("seen", "w")); first++; }"#)]);
    desk.verdict(SMALL, "wrong", "not again in a fresh process");
}

#[test]
fn a_timeout_that_does_not_recur_is_forgiven() {
    let desk = program(&[("name", r#"if (access("seen", F_OK)) { fclose(fopen("seen", "w")); for (;;); }"#)]);
    desk.verdict(&format!("{SMALL} --timeout 0.1"), "within-budget", r#""games":144"#);
}

#[test]
fn a_program_that_hangs_in_every_game_is_not_waited_for_in_every_shard() {
    let desk = Desk::new();
    desk.verdict(
        "-n 2..500 --timeout 0.1 --threads 2 -- sh -c 'echo >>log; while :; do :; done'",
        "timeout",
        "endless",
    );
    assert!(desk.read("log").lines().count() <= 4);
}

#[test]
fn a_program_that_crashes_or_goes_on_in_every_game_is_started_a_bounded_number_of_times() {
    for (hook, verdict) in
        [("abort();", "crash"), (r#"for (;;) { puts("? 0"); fflush(stdout); getchar(); }"#, "over-budget")]
    {
        let desk = program(&[("name", hook)]);
        desk.run("cc s.c -o built");
        desk.verdict("--threads 1 -- sh -c 'echo >>log; exec ./built'", verdict, "");
        assert!(desk.read("log").lines().count() < 300);
    }
}

#[test]
fn the_total_limit_leaves_a_slow_solver_undecided() {
    program(&[("name", "usleep(50000);")]).verdict(&format!("{SMALL} --total-timeout 0.3"), "undecided", "0.3 s");
}

#[test]
fn the_total_limit_does_not_pass_for_the_checks_after_the_walk() {
    let text = "[ -e walked ] && sleep 1.1; : > walked
        while read n e; do echo ? 1 0; read a; [ $a = YES ]; echo ! $?; done";
    Desk::new().write("s.sh", text).verdict("-n 2 --lies 0 --total-timeout 1 -- sh s.sh", "undecided", "after 1 s");
}

#[test]
fn a_debug_print_is_named_on_stdout_and_harmless_on_stderr() {
    program(&[("ask", r#"printf("middle=%ld\n", middle);"#)]).verdict(SMALL, "protocol-error", "debug print");
    program(&[("ask", r#"fprintf(stderr, "%9999ld\n", middle);"#)]).verdict(SMALL, "within-budget", "");
    script("echo last words >&2; exit 1", "crash", "| last words");
}

#[test]
fn the_adversary_never_contradicts_itself() {
    // The empty set can be answered yes only by a lie, and there is none to spend.
    let text = "read n e; echo '? 0'; read a; [ $a = NO ] || exit 1; echo '? 1 0'; read a; [ $a = YES ]; echo ! $?";
    assert_eq!(script(text, "over-budget", r#""worst_case":2"#)["games"], 2);
}

#[test]
fn the_first_fault_decides_whoever_exits_first() {
    script("echo '! 0'; kill -SEGV $$", "wrong", "2 numbers were possible");
    script("printf '! 0'", "wrong", "2 numbers were possible");
    script("echo nonsense; while :; do :; done", "protocol-error", "nonsense");
}

#[test]
fn a_broken_pipe_is_the_solvers_fault() {
    script("exec <&-; echo '? 1 0'", "crash", "exited with status 0 before it named a number");
}

#[test]
fn a_solver_that_never_reads_does_not_block_the_judge() {
    script("while :; do echo '? 1 0'; done", "over-budget", "");
    // It knows the walk's order by heart, so only the full pipe gives it away.
    let blind = r#"{ long g, i; for (g = 0; g < 8192; g++) { long low = 0, size = 8192;
        for (i = 12; i >= 0; i--) { size /= 2; printf("? 1 %ld-%ld\n", low, low + size - 1); low += (g >> i & 1) * size; }
        printf("! %ld\n", low); } pause(); }"#;
    program(&[("start", blind)]).verdict("s.c -n 8192 --lies 0 --timeout 0.1", "timeout", "did not read its input");
}

#[test]
fn endless_output_is_cut_off() {
    script("yes ''", "protocol-error", "flood");
    script("yes 1 | tr -d '\\n'", "protocol-error", "at most 64 bytes");
    script("echo '? 99999999999'; yes 0", "protocol-error", "at most 2^20");
    Desk::new().verdict("-- sh -c 'yes >&2'", "protocol-error", "flood");
}

#[test]
fn a_missing_flush_is_a_timeout_with_a_hint() {
    let desk = Desk::new();
    desk.write("s.c", solver("bisect.c", &[]).replace("fflush(stdout);", ""));
    desk.verdict("s.c --timeout 0.1", "timeout", "flush");
}

#[test]
fn an_inherited_pipe_does_not_hide_an_exit() {
    script("sleep 60 & exit 5", "crash", "exited with status 5");
}

#[test]
fn a_long_message_in_many_pieces_arrives_in_time() {
    let text = "while read n e; do echo ? 200000; yes 0 | head -n 200000; read a; [ $a = YES ]; echo ! $?; done";
    script(text, "optimal", "");
}

#[test]
#[ignore = "needs C++"]
fn the_example_solution_is_optimal_for_comparisons_and_slow_for_arbitrary_sets() {
    let folder = repository("examples/adapter");
    let line = format!("'{0}/solution.cpp' --with '{0}/adapter.cpp' --one-based -n 1..12", folder.display());
    let desk = Desk::new();
    desk.verdict(&format!("{line} --ask comparison --lies 0..3"), "optimal", r#""worst_case":13"#);
    desk.replays(&desk.verdict(&line, "over-budget", "add --ask comparison"), "NYYYNNY");
}

#[test]
fn a_program_that_asks_about_a_middle_range_breaks_the_rules_of_comparisons() {
    let text = "while read n e; do echo ? 1 1; read a; [ $a = YES ] && echo ! 1 && continue
        echo ? 1 0; read a; [ $a = YES ] && echo ! 0 || echo ! 2; done";
    let desk = Desk::new();
    desk.write("s.sh", text).verdict("-n 3 --lies 0 -- sh s.sh", "optimal", "");
    let json = desk.verdict("-n 3 --lies 0 --ask comparison -- sh s.sh", "protocol-error", "not a prefix or a suffix");
    desk.replays(&json, "");
    desk.verdict(
        "-n 3 --lies 0 --ask comparison --transcript t -- sh s.sh",
        "protocol-error",
        "--one-based counts from 1",
    );
    assert_eq!(desk.read("t"), "<3 0\n>? 1 1\n");
    desk.run("ulam replay t --ask comparison").expect(1, "protocol-error: after 0 answers the solver asked about {1}");
}

#[test]
#[ignore = "needs Python"]
fn a_python_file_runs_and_its_traceback_is_shown() {
    let text = "input()\nprint('? 1 0')\nprint('!', {'YES': 0}[input()])\n";
    let json = Desk::new().write("s.py", text).verdict("s.py -n 2 --lies 0", "crash", r#"File \"s.py\", line 3"#);
    assert_eq!(json["counterexample"]["answers"], "N");
}
