//! No descendant outlives a run, and no other process is touched.
#![cfg(target_os = "linux")]

use std::path::Path;
use std::process::{Command, Stdio};

use ulam_game::internal::Ending;
use ulam_game::process::Limits;

use crate::Desk;
use crate::process::{BRIEF, shell};

/// Starts four sleepers and prints their ids: in its own group, in another, in another session, and
/// below an orphan there. Each id is printed once the sleeper is where it should be.
const SCATTER: &str = r#"
    sleeper='echo $$; exec sleep 600'
    start() { ("$@" "$sleeper" &) | head -n 1; }
    echo $(start sh -c) $(start timeout 600 sh -c) $(start setsid sh -c) $(start setsid sh -c 'setsid sh -c "$0"; :')
"#;

#[track_caller]
fn survivors(ids: &str) -> usize {
    assert_eq!(ids.split_whitespace().count(), 4, "{ids}");
    ids.split_whitespace().filter(|id| Path::new("/proc").join(id).exists()).count()
}

#[test]
fn descendants_die_when_the_program_exits_or_is_stopped() {
    for (last, ending) in [("exit 3", Ending::Exited(3)), ("while :; do :; done", Ending::OutOfTime(5 * BRIEF))] {
        let outcome = shell(&[SCATTER, last].concat()).run(b"", Limits::default().with_time(5 * BRIEF)).unwrap();
        assert_eq!((outcome.ending, survivors(&String::from_utf8_lossy(&outcome.output))), (ending, 0));
    }
}

#[test]
fn dropping_a_child_kills_its_descendants_and_no_others() {
    let mut living = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let mut unreaped = Command::new("sh").args(["-c", "exit 7"]).spawn().unwrap();
    let [(first, first_ids), (_second, second_ids)] = [(); 2].map(|()| {
        let (mut child, mut ids) =
            (shell(&[SCATTER, "read line"].concat()).start(Limits::default()).unwrap(), Vec::new());
        child.receive(&mut ids).unwrap();
        (child, String::from_utf8(ids).unwrap())
    });
    drop(first);
    assert_eq!([survivors(&first_ids), survivors(&second_ids)], [0, 4]);
    assert_eq!([living.wait().unwrap().code(), unreaped.wait().unwrap().code()], [Some(0), Some(7)]);
}

#[test]
fn descendants_die_with_the_host() {
    for signal in ["INT", "TERM", "KILL"] {
        let desk = Desk::new();
        // The sleepers have a named pipe as their stderr, so it ends when the last of them does.
        desk.write("s.sh", format!("exec 2>alive; {{ {SCATTER} }} >ids; echo >&2; sleep 600")).run("mkfifo alive");
        let mut ulam = desk.shell("exec ulam replay --answers Y --timeout 600 -- sh s.sh").spawn().unwrap();
        let mut alive = std::fs::File::open(desk.path("alive")).unwrap();
        std::io::Read::read_exact(&mut alive, &mut [0]).unwrap();
        assert_eq!(survivors(&desk.read("ids")), 4);
        desk.shell(&format!("kill -{signal} {}", ulam.id())).status().unwrap();
        ulam.wait().unwrap();
        assert!(signal == "KILL" || survivors(&desk.read("ids")) == 0, "{signal}");
        assert!(Command::new("timeout").args(["60", "cat"]).stdin(alive).status().unwrap().success(), "{signal}");
    }
}
