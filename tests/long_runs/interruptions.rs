//! `nim values` and `nim period` print what they have reached, and then die of the signal.

use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::common::{shell, ulam};

/// What a computation of years prints to stdout and stderr when it is told to end.
fn interrupted(command: &str) -> [String; 2] {
    let mut command = shell(&format!("exec ulam nim {command} stripes:3,5,8 --up-to 2^30 --threads 1"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // Its third thread is the one that waits for signals.
    while std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count() < 3 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(5));
    }
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(Signal::TERM.as_raw()));
    [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap())
}

#[test]
fn the_values_so_far_are_those_of_a_shorter_run() {
    let [stdout, stderr] = interrupted("values --format bfile");
    let last = (stdout.lines().count() - 1).to_string();
    assert_eq!(stdout, ulam(&["nim", "values", "stripes:3,5,8", "--up-to", &last, "--format", "bfile"]).stdout);
    assert_eq!(stderr.replace(',', ""), format!("error: interrupted: the values reach heap {last} of 1073741824\n"));
}

#[test]
fn json_says_whether_the_values_are_all_there() {
    let [stdout, _] = interrupted("values --json");
    assert_eq!(serde_json::from_str::<serde_json::Value>(&stdout).unwrap()["complete"], false);
    assert_eq!(ulam(&["nim", "values", "kayles", "--up-to", "1000", "--json"]).json()["complete"], true);
}

#[test]
fn the_search_for_a_period_says_how_far_it_came() {
    let [stdout, _] = interrupted("period");
    assert!(stdout.starts_with("Interrupted: the values of stripes:3,5,8 to heap "), "{stdout}");
}
