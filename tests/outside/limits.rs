//! Memory, time and files are counted as judges count them.
#![cfg(target_os = "linux")]

use std::time::Duration;

use ulam_game::internal::{Child, Ending, Program};
use ulam_game::process::Limits;

use crate::process::{BRIEF, build, c_main, shell};
use crate::{Desk, desk_starting_with, solver};

const MEMORY: u64 = 64 << 20;

/// Defines `fill(n)`, which maps and touches n MiB.
const FILL: &str = "#define fill(n) memset(mmap(0, (n) << 20, 3, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 1, (n) << 20)\n";

/// Defines `dive(n)`, which takes n KiB of stack.
const DIVE: &str =
    "int dive(int n) { volatile char frame[1000]; frame[0] = 0; return n ? dive(n - 1) + frame[0] : 0; }\n";

fn limits() -> Limits {
    Limits::default().with_memory(MEMORY).with_time(Duration::from_secs(20))
}

fn program(statements: &str) -> Program {
    build("a.c", [FILL, DIVE, &c_main(statements)].concat())
}

fn ending(statements: &str) -> Ending {
    program(statements).run(b"", limits()).unwrap().ending
}

fn exchange(child: &mut Child) -> Result<(), Ending> {
    child.begin_turn();
    child.send(b"?")?;
    child.receive(&mut Vec::new())
}

#[test]
fn the_stack_may_grow_to_the_memory_limit_and_no_further() {
    assert_eq!(ending("return dive(50000);"), Ending::Exited(0));
    assert_eq!(
        ending("pthread_t t; pthread_create(&t, 0, dive, 50000); return pthread_join(t, 0);"),
        Ending::Exited(0)
    );
    assert_eq!(ending("return dive(-1);"), Ending::OutOfMemory(MEMORY));
    desk_starting_with("volatile char big[30 << 20]; big[0] = 0; base = big[0];").verdict("s.c -n 4", "optimal", "");
}

#[test]
fn a_recursive_solution_of_parcels_gets_to_the_end_of_the_longest_path() {
    let nodes = 1_000_000;
    let edges: String = (1..nodes).map(|node| format!("{node} {}\n", node + 1)).collect();
    let path = format!("{nodes}\n0 1 {}\n{edges}", "0 ".repeat(nodes - 2));
    let outcome = build("s.c", solver("parcels.c", &[])).run(path.as_bytes(), limits().with_memory(256 << 20)).unwrap();
    assert_eq!((outcome.ending, &outcome.output[..]), (Ending::Exited(0), &b"Bajton\n"[..]));
}

#[test]
fn memory_that_is_only_reserved_or_is_shared_does_not_count() {
    let reserve = "static volatile char big[1 << 30]; big[7] = 1; return malloc(1 << 30) == 0 || big[8];";
    assert_eq!(ending(reserve), Ending::Exited(0));
    assert_eq!(ending("fill(40); fork(); fork(); usleep(300000);"), Ending::Exited(0));
}

#[test]
fn a_hog_is_out_of_memory_however_it_goes_about_it() {
    for hog in [
        "for (;;) *(volatile char *) malloc(4000) = 1;",
        "munmap(fill(80), 80 << 20);",
        "fork(); fork(); fill(24); pause();",
        "if (!fork()) { setsid(); if (fork()) return 0; fill(80); } pause();",
    ] {
        assert_eq!(ending(hog), Ending::OutOfMemory(MEMORY), "{hog}");
    }
}

#[test]
fn a_hog_that_answers_at_once_is_out_of_memory_too() {
    let mut leaking = program(r#"while (getchar() > 0) { fill(1); write(1, "!", 1); }"#).start(limits()).unwrap();
    assert_eq!((0..100).try_for_each(|_| exchange(&mut leaking)), Err(Ending::OutOfMemory(MEMORY)));
}

#[test]
fn a_peak_while_nobody_looks_is_not_missed_and_the_move_after_it_does_not_count() {
    let desk = Desk::new();
    desk.run("mkfifo done");
    let peak = format!(
        r#"munmap(fill(80), 80 << 20); write(1, "!", 1); fclose(fopen({:?}, "w")); pause();"#,
        desk.path("done")
    );
    let program = program(&peak);
    let mut child = program.start(limits()).unwrap();
    desk.read("done");
    assert_eq!(exchange(&mut child), Err(Ending::OutOfMemory(MEMORY)));
}

#[test]
#[ignore = "needs AddressSanitizer"]
fn a_sanitizer_runs_and_finds_what_it_should() {
    let verify = "CC='cc -fsanitize=address' ulam verify s.c -n 4 --memory 256";
    desk_starting_with("srand(time(0));").run(verify).expect(0, "optimal");
    desk_starting_with("volatile char *small = malloc(1); small[1] = 1;").run(verify).expect(1, "crash");
}

#[test]
fn the_time_of_every_descendant_counts() {
    let from_a_thread = r#"pthread_t t; pthread_create(&t, 0, (void *) system, "while :; do :; done"); pause();"#;
    let orphan = "if (!fork()) { setsid(); if (fork()) return 0; for (;;); } pause();";
    let spin = "while (clock() < CLOCKS_PER_SEC / 25); _exit(0);";
    let orphans_in_turn =
        format!("for (;;) {{ if (!fork()) {{ if (fork()) return 0; {spin} }} wait(0); usleep(90000); }}");
    let never_waited_for = format!("signal(SIGCHLD, SIG_IGN); for (;;) {{ if (!fork()) {{ {spin} }} wait(0); }}");
    for statements in [from_a_thread, orphan, &orphans_in_turn, &never_waited_for] {
        let program = program(statements);
        let mut child = program.start(Limits::default().with_time(BRIEF)).unwrap();
        assert_eq!(exchange(&mut child), Err(Ending::OutOfTime(BRIEF)), "{statements}");
    }
}

#[test]
fn a_solver_that_waits_for_a_core_is_not_idle() {
    // At nice 13 beside a spinner it gets a twentieth of a core, so its 0.15 s of work take 3 s,
    // where it may be idle for 1.4 s.
    let desk = desk_starting_with("nice(13); while (clock() < CLOCKS_PER_SEC * 0.15);");
    desk.run("cc -include time.h s.c -o s").expect(0, "");
    let pin =
        "cpu_set_t one; int first = 0; sched_getaffinity(0, sizeof one, &one); while (!CPU_ISSET(first, &one)) first++;
        CPU_ZERO(&one); CPU_SET(first, &one); sched_setaffinity(0, sizeof one, &one);";
    let crowd = format!(
        r#"{pin} int rival = fork(); if (!rival) for (;;);
        int status = system("ulam replay --answers Y -n 2 --lies 0 --timeout 0.2 -- ./s"); kill(rival, SIGKILL); return !!status;"#
    );
    desk.write("crowd.c", c_main(&crowd)).run("cc -w crowd.c -o crowd && ./crowd").expect(0, "won");
}

#[test]
fn a_file_cannot_grow_without_end_in_a_conversation() {
    let log = r#"FILE *log = fopen("log", "w"); for (;;) fprintf(log, "%4000d", 1);"#;
    desk_starting_with(log).verdict("s.c -n 2 --lies 0 --timeout 20", "crash", "wrote more than 64 MiB to a file");
    let desk = Desk::new();
    for wrapper in ["yes >{}; exit $?", "trap '' XFSZ; yes >{}"] {
        let script = wrapper.replace("{}", &format!("{:?}", desk.path("log")));
        let mut child = shell(&format!("export LC_ALL=C; {script}")).start(limits().with_output(1000)).unwrap();
        assert_eq!(exchange(&mut child), Err(Ending::FileTooLarge(1000)), "{wrapper}");
    }
}
