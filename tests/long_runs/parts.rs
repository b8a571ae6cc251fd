//! Workers fill one folder, and a last run gathers it.

use std::process::Stdio;

use crate::common::Run;
use crate::{Scratch, TABLES, tally};

/// Runs them all at once, and adds up the jobs that they compute.
fn run_parts(scratch: &Scratch, table: &str, parts: &[&str]) -> usize {
    let start = |part| {
        let mut command = scratch.command(&format!("ulam table {table} --work work --part {part} --json"));
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    let computed = |worker: std::process::Child| {
        let run = Run::from(worker.wait_with_output().unwrap());
        assert_eq!(run.expect(0, "part").stderr, "");
        run.json()["computed"].as_u64().unwrap() as usize
    };
    Vec::from_iter(parts.iter().map(start)).into_iter().map(computed).sum()
}

#[test]
fn the_parts_do_each_job_once_and_leave_nothing_to_compute() {
    for table in TABLES {
        let scratch = Scratch::new();
        let jobs = run_parts(&scratch, table, &["1/3", "2/3", "3/3"]);
        assert_eq!(tally(&scratch.resume_to_the_same_bytes(table)), (jobs, 0), "{table}");
    }
}

#[test]
fn workers_whose_shares_overlap_do_not_disturb_each_other() {
    let scratch = Scratch::new();
    run_parts(&scratch, TABLES[0], &["1/1", "1/1", "1/2", "2/2", "1/1"]);
    assert_eq!(tally(&scratch.resume_to_the_same_bytes(TABLES[0])), (scratch.names("work").len(), 0));
}

#[test]
fn the_gathering_run_computes_a_share_that_is_missing() {
    let scratch = Scratch::new();
    for said in ["0 jobs loaded from the work folder, 6 computed", "6 jobs loaded from the work folder, 0 computed"] {
        scratch.resume("--max-n 100 --part 2/2").expect(0, &format!("Part 2/2 is finished: {said}.\n"));
    }
    assert_eq!(tally(&scratch.resume_to_the_same_bytes("--max-n 100")), (6, 6));
}

#[test]
fn a_part_that_cannot_save_stops_and_fails() {
    let run = Scratch::new().run("ulimit -f 0; ulam table --work work --part 1/1 --threads 1");
    assert_eq!(run.expect(2, "part 1/1 is not finished").stderr.matches("cannot write").count(), 1);
}

#[test]
fn a_part_is_one_of_so_many_and_has_no_table_to_write() {
    let scratch = Scratch::new();
    for part in ["0/3", "4/3", "1/0", "3", "1/2/3", "a/b", "1/99999999999"] {
        scratch.resume(&format!("--part {part}")).expect(2, "I from 1 to K");
    }
    scratch.table("--part 1/2").expect(2, "--work");
    scratch.resume("--part 1/2 --write out").expect(2, "cannot be used with");
    scratch.resume("--part 4294967295/4294967295").expect(0, "0 computed");
    assert!(scratch.names("").is_empty());
}
