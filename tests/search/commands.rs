//! `ulam solve`, `ulam check` and `ulam table`.

use std::fs;

use serde_json::json;

use crate::common::{repository, ulam};

fn run(command: &str) -> crate::common::Run {
    ulam(&command.split(' ').collect::<Vec<_>>())
}

#[test]
fn solve_gives_the_value_and_the_reason() {
    run("solve 2048").expect(0, "2048 numbers with 1 lie: exactly 15 questions.").expect(0, "2048 x 15 = 30720 > 2^14");
    run("solve 3").expect(0, "Each answer's volume is 0 modulo 3, so with 3 left one is at least 9 > 2^3 = 8.");
    run("solve 29 --lies 2").expect(0, "Taking 1 lie from everyone leaves 29,0, and saves at least 3 questions");
    run("solve 1,000,000 --lies 4 --explain").expect(0, "exactly 36").expect(0, "First question: ask 500000,0,0,0,0");
    run("solve --state 93,1").expect(0, "The position 93,1: exactly 11").expect(0, "no lie left it is 93,0");
}

#[test]
fn explain_spells_out_a_lemma() {
    run("solve --state 49,17,1").expect(0, "... (the whole argument has 2 lemmas; the certificate holds it)");
    run("solve --state 49,17,1 --explain")
        .expect(0, "Lemma 12.1: 49,17,0 is lost in 12 questions, whatever is asked.")
        .expect(0, "If it asks 24,9..11,0, NO leaves at least 25,30,11:\n      It is lost by lemma 11.1.")
        .expect(0, "With 10 questions the volume is 16 x 56 + 9 x 11 + 30 x 1 = 1025 > 2^10 = 1024.");
}

#[test]
fn an_open_value_is_a_pair_of_bounds_and_status_3() {
    let figures = |command, status| {
        let result = run(command).expect(status, "").json();
        json!([result["lower"], result["upper"], result["questions"]])
    };
    assert_eq!(figures("solve 215900 --lies 9 --json", 0), json!([49, 49, 49]));
    assert_eq!(figures("solve 215900 --lies 9 --json --effort 5000", 3), json!([49, 50, null]));
    assert_eq!(figures("solve 215900 --lies 9 --json --effort 1", 3), json!([49, null, null]));
}

#[test]
fn input_past_the_limits_is_refused() {
    run("solve 2^64+1").expect(2, "at most 2^64 numbers");
    run("solve 0").expect(2, "at least one number");
    run("solve 5 --lies 10^9+1").expect(2, "at most 10^9 lies");
    run("solve --state 0,0").expect(2, "--state: a game needs at least one number");
    run("solve --state 4,x").expect(2, "--state: \"x\" is not a count");
    run("solve --state 4,72,0 --lies 1").expect(2, "it is a position for 2 lies, not 1 lie");
    run("table --lies 1..33").expect(2, "at most 32 lies");
    run("table -n 1..2^20 --lies 1..3").expect(2, "the limit is 2^21");
    run("table --lies 1..2 --format bfile").expect(2, "a single number of lies");
    run("table -n 1,3 --format bfile").expect(2, "no gaps");
}

#[test]
fn check_prints_the_claim_and_fails_on_any_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a proof.cert");
    let file = path.to_str().unwrap();
    ulam(&["solve", "1e6", "--lies", "4", "--certificate", file]).expect(0, "exactly 36");
    let claim = "1000000 numbers with 4 lies need exactly 36 questions";
    ulam(&["check", file, "--expect", "10^6,4,36"]).expect(0, claim);
    for other in ["10^6,4,37", "10^6,4,35", "10^6,3,36", "999999,4,36", "2^20,4,36"] {
        ulam(&["check", file, "--expect", other]).expect(1, "NOT AS EXPECTED");
    }
    ulam(&["check", file, "--expect", "1,000,000,4,36"]).expect(2, "commas separate the items");

    let good = fs::read_to_string(&path).unwrap();
    fs::write(&path, format!("\u{FEFF}{}", good.replace('\n', " \r\n\r\n").replace(' ', "\t "))).unwrap();
    ulam(&["check", file]).expect(0, claim);
    fs::write(&path, good.replace("numbers 1000000", "numbers 1048576")).unwrap();
    assert!(!ulam(&["check", file]).expect(1, "REJECTED, line").stdout.contains("exactly"));
    ulam(&["verify", file]).expect(1, "wrong: the certificate is rejected, line");
    ulam(&["replay", "--answers", "Y", file]).expect(1, "wrong: the certificate is rejected, line");
    fs::write(&path, &good[..good.len() - 4]).unwrap();
    let sound = repository("proofs/one-lie.cert");
    let run = ulam(&["check", file, sound.to_str().unwrap()]);
    assert!(run.expect(2, "ends in the middle of a certificate").stdout.contains("1093 to 2048 numbers"));
}

#[test]
#[cfg(unix)]
fn a_file_that_cannot_be_written_does_not_cost_the_result() {
    let folder = tempfile::tempdir().unwrap();
    for (command, result) in [
        ("solve 5 --certificate", "exactly 6 questions"),
        ("prove --max-n 5 --write", "exactly 6 questions"),
        ("table --max-n 5 --format csv --certificates", "1,6,8,8"),
    ] {
        let output = crate::common::shell(&format!("ulimit -f 0; ulam {command} out")).current_dir(&folder).output();
        let run = crate::common::Run::from(output.unwrap());
        assert!(run.expect(2, "cannot write").stdout.contains(result), "{command}");
    }
}

#[test]
fn verify_plays_a_certificate_and_refuses_a_walk_that_is_too_large() {
    ulam(&["verify", repository("proofs/one-lie.cert").to_str().unwrap()]).expect(0, "optimal");
    let midgame = repository("tests/corpus/valid/divisibility-without-class-zero.cert");
    ulam(&["verify", midgame.to_str().unwrap()]).expect(2, "starts in the middle of a game");
    run("verify -n 50 --lies 3").expect(0, "Worst case: 15 questions");
    run("verify -n 2^64 --lies 2").expect(3, "--certificate");
}

#[test]
fn the_table_comes_in_every_format() {
    let table = |format: &str| run(&format!("table --lies 1 --max-n 3 --format {format}")).expect(0, "").stdout.clone();
    assert_eq!(table("csv"), "lies,questions,lower,upper\n1,0,1,1\n1,1,1,1\n1,2,1,1\n1,3,2,2\n1,4,2,2\n1,5,4,4\n");
    assert!(table("text").ends_with("        4      2\n        5      4\n"));
    assert!(table("markdown").starts_with("| questions | 1 lie |\n| --------: | ----: |\n|         0 |     1 |\n"));
    assert!(
        table("latex").contains("\\begin{tabular}{r|r}\nquestions & 1 lie \\\\\n\\hline\n        0 &     1 \\\\\n")
    );
    assert!(table("bfile").ends_with("with 1 lie\n0 1\n1 1\n2 1\n3 2\n4 2\n5 4\n"));
    let last = json!({ "lies": 0, "questions": 64, "lower": "18446744073709551616", "upper": "18446744073709551616", "largest": "18446744073709551616",
        "lower_basis": "certificate", "upper_basis": "certificate" });
    assert_eq!(run("table --lies 0 --max-n 2^64 --json").json()["rows"][64], last);
}

#[test]
fn the_view_by_n_lists_each_game_once() {
    let csv = run("table -n 10^6,2..3,3 --lies 1,4 --format csv");
    assert_eq!(
        csv.stdout,
        "lies,n,lower,upper\n1,2,3,3\n1,3,5,5\n1,1000000,25,25\n4,2,9,9\n4,3,14,14\n4,1000000,36,36\n"
    );
    let row = json!({ "lies": 9, "n": "215900", "lower": 49, "upper": 50, "questions": null,
"lower_basis": "certificate", "upper_basis": "certificate" });
    assert_eq!(run("table -n 215900 --lies 9 --effort 5000 --json").expect(0, "").json()["rows"][0], row);
}

#[test]
fn an_open_cell_is_shown_as_a_range_and_ends_a_b_file() {
    run("table -n 215900 --lies 9 --effort 5000").expect(0, "49..50").expect(0, "Open, and shown as a range: 1.");
    run("table -n 215900 --lies 9 --effort 5000 --format bfile")
        .expect(0, "# The sequence stops here: a(215900) is open");
}

#[test]
fn saved_tables_do_not_depend_on_the_threads_and_a_stale_one_fails() {
    let folder = tempfile::tempdir().unwrap();
    let table = |more: &[&str]| {
        ulam(&[&["table", "--lies", "2..5", "--max-n", "10^5"], more, &[folder.path().to_str().unwrap()]].concat())
    };
    table(&["--threads", "1", "--certificates"]).expect(0, "");
    table(&["--threads", "7", "--check"]).expect(0, "");
    fs::write(folder.path().join("lies-03.cert"), "ulam-certificate 1\n").unwrap();
    assert!(table(&["--check"]).expect(1, "").stderr.contains("lies-03.cert, line 1: the file ends"));
}

#[test]
fn the_commands_agree_in_how_they_spell_things() {
    assert_eq!(run("solve -n 100 --lies 2^1"), run("solve 100 --lies 2"));
    assert_eq!(run("verify -n 9 --questions 1e1 --format json"), run("verify -n 9 --questions 10 --json"));
    for command in ["table", "verify", "replay --answers Y", "play", "emit c"] {
        run(&format!("{command} --lies 2^40")).expect(2, "at most 32 lies").expect(2, "`ulam solve`");
    }
    for command in ["table", "verify"] {
        run(&format!("{command} -n 1..2^20 --lies 0..2")).expect(2, "the limit is 2^21");
    }
}
