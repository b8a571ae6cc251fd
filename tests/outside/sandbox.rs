//! `--sandbox`. Each thing that it stops is first shown to work without it.
#![cfg(target_os = "linux")]

use std::net::TcpListener;

use ulam_game::internal::{Ending, Folder};
use ulam_game::process::Limits;

use crate::process::{build, c_main, shell};
use crate::{Desk, desk_starting_with, solver};

fn confined() -> Limits {
    Limits::default().with_sandbox(true)
}

#[test]
#[ignore = "needs Landlock"]
fn nothing_outside_the_scratch_folder_can_be_changed() {
    for change in
        ["echo >>file", "echo >new", "rm file", "mv file \"$TMPDIR\"", "mkdir new", "ln -s file new", "echo >&7"]
    {
        let desk = Desk::new();
        desk.write("file", "text").write("s.sh", format!("({change}) && echo ! 0"));
        desk.run("ulam replay --answers= -n 1 --sandbox -- sh s.sh 7>>file").expect(1, "crash");
        assert_eq!((desk.read("file").as_str(), desk.path("new").exists()), ("text", false), "{change}");
        desk.run("ulam replay --answers= -n 1 -- sh s.sh 7>>file >out; grep won out && rm -f tmp/file")
            .expect(0, "won");
    }
}

#[test]
#[ignore = "needs Landlock"]
fn a_command_reads_its_working_folder_and_writes_in_a_fresh_scratch_folder() {
    let text = r#"set -e; mkdir "$TMPDIR/a"; cp move "$TMPDIR"; mv "$TMPDIR/move" "$TMPDIR/a"; echo >/dev/null
        while read n e; do cat "$TMPDIR/a/move"; done"#;
    Desk::new().write("move", "! 0\n").write("s.sh", text).verdict("-n 1 --sandbox -- sh s.sh", "optimal", "");
    let folder = Folder::new().unwrap();
    assert_eq!(shell("echo >out").run_in(&folder, b"", confined()).unwrap().ending, Ending::Exited(0));
    assert!(folder.path().join("out").exists());
}

#[test]
#[ignore = "needs Landlock"]
fn one_process_cannot_replace_the_program_that_the_next_one_runs() {
    let statements = r#"char self[4096] = ""; readlink("/proc/self/exe", self, sizeof self);
        if (access("seen", F_OK) == 0 || !fopen("seen", "w")) return 2;
        return unlink(self) == 0;"#;
    let program = build("a.c", c_main(statements));
    let endings = [confined(), confined(), Limits::default()].map(|limits| program.run(b"", limits).unwrap().ending);
    assert_eq!(endings, [0, 0, 1].map(Ending::Exited));
}

#[test]
#[ignore = "needs Landlock"]
fn there_is_no_network() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let statements = format!(
        r#"struct sockaddr_in to = {{AF_INET, htons({}), {{htonl(INADDR_LOOPBACK)}}}}; int pair[2];
        printf("%d", connect(socket(AF_INET, SOCK_STREAM, 0), (void *) &to, sizeof to) == 0);
        printf("%d%d", socket(AF_INET, SOCK_DGRAM, 0) >= 0, socket(AF_UNIX, SOCK_STREAM, 0) >= 0);
        printf("%d", socketpair(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0, pair) == 0);
        printf("%d", socketpair(AF_UNIX, SOCK_STREAM, 0, pair) == 0);"#,
        listener.local_addr().unwrap().port()
    );
    let program = build("a.c", c_main(&statements).replace("int main", "#include <arpa/inet.h>\nint main"));
    assert_eq!(
        [Limits::default(), confined()].map(|limits| program.run(b"", limits).unwrap().output),
        [b"11111", b"00001"]
    );
}

#[test]
#[ignore = "needs Landlock"]
fn the_compiler_is_confined_too() {
    let desk = desk_starting_with("");
    desk.write("gra.c", solver("gra.c", &[]));
    for command in ["verify s.c -n 2", "verify gra.c -n 2", "replay --answers Y s.c", "nim verify pebbles s.c --size 2"]
    {
        let line = format!(r#"CFLAGS="-MD -MF $PWD/written" ulam {command}"#);
        desk.run(&format!("{line} --sandbox")).expect(1, "compile-error");
        assert!(!desk.path("written").exists(), "{command}");
        desk.run(&format!("{line}; rm written")).expect(0, "");
    }
}

#[test]
#[ignore = "needs Landlock"]
fn a_failure_is_replayed_in_the_sandbox() {
    let desk = desk_starting_with(r#"if (!fopen("../litter", "w")) abort();"#);
    desk.replays(&desk.verdict("s.c -n 2 --sandbox", "crash", "SIGABRT"), "");
}

#[test]
#[ignore = "needs Landlock, C++, Java, Free Pascal and Python"]
fn every_language_builds_and_runs_in_it() {
    let desk = Desk::new();
    for (name, text) in [
        ("gra.c", solver("gra.c", &[])),
        ("gra.pas", solver("gra.pas", &[("answer", "Randomize;")])),
        ("s.cpp", solver("bisect.c", &[])),
        ("s.java", solver("bisect.java", &[])),
        ("s.py", "print('! 0')".into()),
        ("s.rs", r#"fn main() { println!("! 0") }"#.into()),
    ] {
        let numbers = if name.starts_with("gra") { 2048 } else { 1 };
        desk.write(name, text).run(&format!("ulam replay --answers= -n {numbers} --sandbox {name}")).expect(0, "won");
    }
}

#[test]
#[ignore = "needs seccomp"]
fn a_system_without_landlock_is_refused_and_nothing_runs() {
    // It runs a command as if the kernel lacked the call that makes a rule set.
    let old_kernel = r#"#include <errno.h>
        #include <linux/filter.h>
        #include <linux/seccomp.h>
        #include <sys/prctl.h>
        #include <unistd.h>
        int main(int count, char **words) {
            enum { LANDLOCK_CREATE_RULESET = 444 };
            struct sock_filter code[] = {
                BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), BPF_JUMP(BPF_JMP | BPF_JEQ, LANDLOCK_CREATE_RULESET, 0, 1),
                BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | ENOSYS), BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
            struct sock_fprog filter = {4, code};
            return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, 2, &filter) || execvp(words[1], words + 1);
        }"#;
    let desk = desk_starting_with("");
    desk.write("old.c", old_kernel).run("cc old.c -o old").expect(0, "");
    for command in ["verify", "replay --answers Y", "nim verify pebbles"] {
        for solver in ["s.c", "-- touch ran"] {
            desk.run(&format!("./old ulam {command} --sandbox {solver}"))
                .expect(2, "there is no sandbox on this system");
        }
    }
    assert!(!desk.path("ran").exists());
}
