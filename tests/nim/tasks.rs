//! `nim task`

use std::fs;

use ulam_game::nim::Task;

use crate::common::{Run, ulam, ulam_with_input};

/// Each judge's sample: the task, the input and the output, with `/` for a line break.
pub const SAMPLES: [(&str, &str, &str); 6] = [
    ("industrial-nim", "2/2 1/3 2", "tolik"),
    ("pebbles", "2/2/2 2/3/1 2 4", "NIE/TAK"),
    ("matrix-game", "2/2 2/1 1/1 1//1 3/2 1 1", "SECOND/FIRST"),
    ("stripes", "1 5 1/3/1/5/6", "1/1/2"),
    ("parcels", "3/1 1 2/1 2/2 3", "Bajton"),
    ("binary-dodgeball", "2", "10"),
];

pub fn lines(text: &str) -> String {
    text.replace('/', "\n") + "\n"
}

fn explain(name: &str, input: &str) -> Run {
    ulam_with_input(&["nim", "task", name, "--explain"], &lines(input))
}

fn output(task: Task, input: &str) -> String {
    task.solve(input).unwrap().remove(0).output
}

#[test]
fn each_sample_is_answered_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sample");
    for (name, input, expected) in SAMPLES {
        assert_eq!(ulam_with_input(&["nim", "task", name], &lines(input)).stdout, lines(expected));
        let untidy = format!("\u{FEFF}\r\n {}\r\n\u{1A}", input.replace(' ', " \t\u{A0}").replace('/', " \r\n\r\n"));
        for bytes in [untidy.encode_utf16().flat_map(u16::to_le_bytes).collect(), untidy.into_bytes()] {
            fs::write(&path, bytes).unwrap();
            assert_eq!(ulam(&["nim", "task", name, path.to_str().unwrap()]).stdout, lines(expected));
        }
    }
}

#[cfg(unix)]
#[test]
fn stdin_may_be_a_socket() {
    use std::{io::Write, os::fd::OwnedFd, os::unix::net::UnixStream, process::Command};
    let (mut ours, theirs) = UnixStream::pair().unwrap();
    ours.write_all(b"3\n").unwrap();
    drop(ours);
    let run =
        Command::new(env!("CARGO_BIN_EXE_ulam")).args(["nim", "task", "zbijak"]).stdin(OwnedFd::from(theirs)).output();
    assert_eq!(run.unwrap().stdout, b"11\n");
}

#[test]
fn explain_gives_the_reason_and_a_winning_move() {
    explain("industrial-nim", "2/2 1/3 2")
        .expect(0, "is 5\n  Winning move: take 3 stones from the heap of 4 in group 2");
    explain("kamyki", "1/3/1 2 4").expect(0, "is 3\n  Winning move: take 1 stone from heap 3");
    explain("matrix-game", "1/2 2/1 1/3 2").expect(0, "lower the 3 in row 2, column 1 to 1");
    explain("paski", "1 5 1/1/5").expect(0, "lay a strip of length 5 from square 1");
    explain("paski", "2 2 2/1/4").expect(0, "lay a strip of length 2 from square 2");
    explain("przesyłki", "3/0 7 0/3 1/2 3").expect(0, "carry 1 coin from node 2 to node 3");
    explain("zbijak", "1").expect(0, "on the board of 2, move the pawn from 1 to 2");
    let json = ulam_with_input(&["nim", "task", "kamyki", "--json"], "1 2 2 2").json();
    assert!(json["answers"][0]["output"] == "NIE" && json["answers"][0]["move"].is_null());
}

#[test]
fn nobody_loses_without_a_coin_to_deliver() {
    explain("parcels", "1/5").expect(0, "nobody\n  Reason: there is no coin to deliver");
    explain("parcels", "2/5 0/1 2").expect(0, "nobody\n");
}

#[test]
fn the_full_limits_are_answered() {
    assert_eq!(output(Task::BinaryDodgeball, "1000000000"), "62064730374");
    assert_eq!(output(Task::IndustrialNim, "1 10000000000000000 10000000000000000"), "bolik");
    assert_eq!(output(Task::IndustrialNim, "1 4294967296 1"), "tolik");
    let edges: String = (1..1_000_000).map(|node| format!("{node} {}\n", node + 1)).collect();
    assert_eq!(output(Task::Parcels, &format!("1000000\n{}\n{edges}", "1000000000 ".repeat(1_000_000))), "Bajton");
}

#[test]
fn the_lost_dodgeball_boards_are_those_whose_pawns_cancel() {
    let is_lost = |&board: &u64| (1..=board).fold(0, |xor, pawn| xor ^ (board / pawn).ilog2()) == 0;
    for (rank, board) in (1..).zip((1..5000).filter(is_lost)) {
        assert_eq!(output(Task::BinaryDodgeball, &format!("{rank}")), board.to_string());
    }
}

#[test]
fn a_malformed_input_gets_the_line_and_the_cause() {
    for (name, input, cause) in [
        ("zbijak", "", "stdin: line 1: expected k, but the input ends"),
        ("zbijak", "/0", "line 2: expected k, a whole number from 1 to 100,000,000,000,000,000; found \"0\""),
        ("zbijak", "2\r\r/3", "line 3: expected the end of the input, found \"3\""),
        ("industrial-nim", "2/1 1/1 1.5", "line 3: expected the number of heaps in group 2"),
        ("industrial-nim", "1/99999999999999999999 1", "line 2: expected the first heap of group 1"),
        ("industrial-nim", "9999999/1 1", "line 2: expected the first heap of group 2, but the input ends"),
        ("pebbles", "1/3/1 4 2", "line 3: the heaps must not decrease, but 2 follows 4"),
        ("pebbles", "1/1/-1", "line 3: expected heap 1 of case 1"),
        ("matrix-game", "1/2 2/1 1/1 x", "line 4: expected an entry of row 2 in case 1"),
        ("matrix-game", "1/2 0", "line 2: expected the number of columns"),
        ("stripes", "1 0 1/1/1", "line 1: expected the length of a green strip"),
        ("parcels", "3/1 1 1/1 2/2 1", "line 4: the edge 2 1 closes a cycle"),
        ("parcels", "2/1 1/2 2", "line 3: the edge 2 2 closes a cycle"),
        ("parcels", "2/1 1/1 3", "line 3: expected an end of edge 1, a whole number from 1 to 2"),
        ("chess", "", "\"chess\" names no task; the tasks are industrial-nim, pebbles,"),
    ] {
        explain(name, input).expect(2, cause);
    }
}
