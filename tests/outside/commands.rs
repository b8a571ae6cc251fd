//! Many files at once, transcripts, limits on the walk, and what is left behind.

use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use crate::common::repository;
use crate::{Desk, solver};

#[test]
fn each_file_gets_its_row_whatever_the_others_do() {
    let desk = Desk::new();
    desk.write("a/s.c", solver("bisect.c", &[("name", "first ^= 1;")]))
        .write("a_s.c", solver("bisect.c", &[("ask", "abort();")]))
        .write("=1+1,\".c", "not C")
        .write("b/s.c", solver("bisect.c", &[]));
    let line = "ulam verify a/s.c a_s.c =*.c missing.c b/s.c -n 4 --questions 5 --transcripts out";
    let run = desk.run(&format!("{line} --format csv"));
    run.expect(2, "cannot read missing.c");
    let rows: Vec<&str> = run.stdout.lines().collect();
    let starts = [
        "file,verdict,complete,worst_case,",
        "a/s.c,wrong,false,,5,5,0,YYYY,",
        "a_s.c,crash,",
        "\"'=1+1,\"\".c\",compile-error,",
        "missing.c,error,",
        "b/s.c,optimal,true,5,5,5,20,,",
    ];
    assert!(rows.len() == 6 && rows.iter().zip(starts).all(|(row, start)| row.starts_with(start)), "{rows:#?}");
    assert!(desk.read("out/a_s.c.interaction").ends_with("<YES\n>! 1\n"));
    assert_eq!(desk.read("out/a_s.c.2.interaction"), "<4 1\n");

    let line = line.replace("missing.c", "");
    assert_eq!(desk.run(&format!("{line} --json")).expect(1, "").json()["solvers"][3]["verdict"], "optimal");
    desk.run(&line).expect(1, "== b/s.c\noptimal");
}

#[test]
fn the_replay_command_survives_any_name() {
    let desk = Desk::new();
    desk.write("-it's $(a) `b`.c", solver("bisect.c", &[("name", "first ^= 1;")]));
    desk.replays(&desk.verdict("-n 4 --transcript='-a b' ./-it*", "wrong", ""), "YYYY");
    desk.replays(&desk.verdict(r#"-n 4 -- sh -c 'echo "! 1"' "$(printf '\277')""#, "wrong", "printf"), "");
}

#[test]
fn our_own_solvers_failures_replay_too() {
    let desk = Desk::new();
    let json = desk.verdict("-n 16 --questions 6", "over-budget", "");
    desk.replays(&json, "YYYYYYY");
    let table = repository("proofs/one-lie.table");
    let json = desk.verdict(&format!("'{}' -n 16 --questions 6 --transcript t", table.display()), "over-budget", "");
    desk.run(json["replay"].as_str().unwrap()).expect(1, "asked more than 6 questions");
}

#[test]
fn a_transcript_is_shown_and_judged_without_a_solver() {
    let desk = Desk::new();
    let opening = "<4 1\r\n>? 2 0 1\r\n<YES\r\n>? 1 0\r\n<YES\r\n>? 1 0\r\n<NO\r\n";
    desk.write("t", opening).run("ulam replay t").expect(3, "breaks off after 3 questions");
    desk.write("t", format!("{opening}>! 0")).run("ulam replay t").expect(1, "1, if answer 2 was a lie");
    desk.write("t", format!("{opening}>? 1 0\n<NO\n>! 1")).run("ulam replay t").expect(0, "won");
    desk.write("t", format!("{opening}<NO")).run("ulam replay t").expect(2, "t: line 8");
}

#[test]
fn a_mended_solver_finishes_the_game_that_it_lost() {
    let desk = Desk::new();
    desk.write("t", "<4 1\n>? 1 3\n<NO\n>! 0\n").write("s.c", solver("bisect.c", &[]));
    desk.run("ulam replay t s.c").expect(0, "won").expect(0, "Question 1 is not the transcript's");
}

#[test]
fn bad_usage_is_refused_with_its_cause() {
    let desk = Desk::new();
    for (arguments, cause) in [
        ("verify -- ./missing", "cannot run `./missing`"),
        ("verify a.c -- cat", "not both"),
        ("verify a.c b.c --transcript t", "--transcripts DIR"),
        ("verify --transcript gra.c", "would overwrite"),
        ("verify --with adapter.cpp", "needs a source file"),
        ("verify --timeout 0", "above 0"),
        ("verify --memory lots", "like 256 or 2G"),
        ("verify --lies 1..33", "at most 32 lies"),
        ("verify --json --format csv", "either"),
        ("replay", "name a transcript"),
        ("replay --answers YT", "not 'T'"),
    ] {
        desk.run(&format!("ulam {arguments}")).expect(2, cause);
    }
}

#[test]
fn a_transcript_that_cannot_be_saved_does_not_cost_the_report() {
    let desk = Desk::new();
    let run = desk.run("ulimit -f 0; ulam verify -n 4 --questions 4 --transcript t");
    assert!(run.expect(2, "cannot write t: File too large").stdout.contains("ulam replay --answers="));
}

#[test]
fn a_signal_leaves_no_process_and_no_file() {
    for (name, number) in [("INT", 2), ("TERM", 15), ("HUP", 1)] {
        let desk = Desk::new();
        // The solver's child holds a named pipe open, so the pipe ends when that child does.
        let hold = format!(r#"if (!fork()) fopen("{}", "w"); sleep(60);"#, desk.path("alive").display());
        desk.write("s.c", solver("bisect.c", &[("start", &hold)])).run("mkfifo alive");
        let mut ulam = desk.shell("exec ulam verify s.c -n 4 --timeout 60").spawn().unwrap();
        let mut alive = std::fs::File::open(desk.path("alive")).unwrap();
        desk.shell(&format!("kill -{name} {}", ulam.id())).status().unwrap();
        assert_eq!(ulam.wait().unwrap().signal(), Some(number));
        desk.assert_tidy();
        let (sender, receiver) = std::sync::mpsc::channel();
        std::thread::spawn(move || sender.send(std::io::read_to_string(&mut alive).is_ok()));
        assert_eq!(receiver.recv_timeout(Duration::from_secs(20)), Ok(true));
    }
}
