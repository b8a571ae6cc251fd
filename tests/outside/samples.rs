//! Samples: in place of a walk that is too large, or on request.

use serde_json::json;

use crate::{Desk, program};

const LARGE: &str = "s.c -n 10^18 --lies 0";

#[test]
fn a_walk_that_is_too_large_is_sampled_and_stays_undecided() {
    let desk = program(&[]);
    let json = desk.verdict(LARGE, "undecided", "`ulam solve 1000000000000000000 --lies 0 --certificate FILE`");
    assert_eq!(json!([json["games"], json["budget"], json["complete"]]), json!([1000, 60, false]));
    desk.verdict("-n 2048 --max-games 32767", "undecided", "32,768 games");
    desk.verdict("-n 2048 --max-games 2^15", "optimal", "");
    desk.verdict("-n 1..10^5", "undecided", "a sample of 1,000 games showed no fault");
}

#[test]
fn a_sample_passes_but_never_verifies_even_if_it_plays_every_game() {
    let json = program(&[]).verdict("s.c -n 2 --lies 0 --sample 77", "passed", "no proof");
    assert_eq!(
        json!([json["games"], json["coverage"]["sampled_games"], json["complete"], json["worst_case"]]),
        json!([77, 77, false, null])
    );
    for flags in ["--sample 0", "--sample 2^33"] {
        Desk::new().run(&format!("ulam verify {flags}")).expect(2, "1 to 2^32 games");
    }
}

#[test]
fn a_fault_at_full_size_is_shrunk_and_replays() {
    let desk = program(&[("ask", "if (first + last > 2147483647) abort();")]);
    desk.replays(&desk.verdict("s.c -n 2e9 --lies 2 --questions 100", "crash", r#""shortest":false"#), "NNN");
    // The smallest of the listed games that shows it.
    let desk = program(&[("name", "if (n > 2) first ^= 1;")]);
    desk.replays(&desk.verdict("s.c -n 2..4,10^9 --lies 0", "wrong", r#""n":"3""#), "N");
}

#[test]
fn a_sample_follows_its_seed_and_not_the_threads() {
    let desk = program(&[("name", "if (first % 97 == 50) first++;")]);
    let report = |flags| desk.verdict(&format!("{LARGE} {flags}"), "wrong", "");
    assert_eq!(report("--threads 1"), report("--threads 5"));
    let passing = program(&[]);
    let positions =
        |seed| passing.verdict(&format!("{LARGE} --sample 99 --seed {seed}"), "passed", "")["positions"].clone();
    assert!((2..6).any(|seed| positions(seed) != positions(1)));
}

#[test]
fn a_wrong_game_outranks_a_long_one() {
    program(&[]).verdict("s.c -n 10^18", "over-budget", "out of reach after question");
    program(&[("name", "if (first == 1L << 40) first--;")]).verdict("s.c -n 10^18", "wrong", "cannot be the number");
}

#[test]
fn a_solver_that_shuffles_its_ties_gets_a_grade_from_a_sample() {
    let desk = program(&[("start", "srand(getpid());"), ("ask", "if ((last - first) % 2 == 0) middle -= rand() % 2;")]);
    desk.verdict("s.c -n 100 --lies 0", "undecided", "--sample GAMES can still grade it");
    desk.verdict("s.c -n 100 --lies 0 --sample 500", "passed", "");
}

#[test]
fn a_sample_that_runs_out_of_time_has_not_passed() {
    program(&[("name", "usleep(50000);")]).verdict("s.c -n 2 --sample 1000 --total-timeout 0.3", "undecided", "0.3 s");
}
