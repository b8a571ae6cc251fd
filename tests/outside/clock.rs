//! Each process of a solver sees another time of day.
#![cfg(target_os = "linux")]

use std::collections::HashSet;

use ulam_game::internal::{Clock, Program};

use crate::process::{build, c_main, printed, shell};
use crate::{Desk, desk_starting_with, solver};

/// The program prints the seconds since 1970 as one or more functions tell them.
#[track_caller]
fn assert_shifted(program: &Program, clock: Clock) {
    let hour_of_a_run = |_| {
        let text = printed(program);
        let seconds: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
        assert!(seconds.iter().all(|other| (other - seconds[0]).abs() < 600), "{text}");
        seconds[0] / 3600
    };
    assert_eq!((program.clock(), (0..4).map(hour_of_a_run).collect::<HashSet<_>>().len()), (clock, 4));
}

#[test]
fn every_way_to_ask_the_c_library_gives_the_same_shifted_time() {
    let statements = r#"long t[4]; time(t); printf("%ld", t[0]);
        gettimeofday((void *) t, 0); printf(" %ld", t[0]);
        clock_gettime(CLOCK_REALTIME_COARSE, (void *) t); printf(" %ld", t[0]);
        timespec_get((void *) t, TIME_UTC); printf(" %ld", t[0]);
        ftime((void *) t); printf(" %ld", t[0]);
        syscall(SYS_clock_gettime, CLOCK_REALTIME, t); printf(" %ld", t[0]);"#;
    assert_shifted(&build("a.c", c_main(&format!("#include <sys/syscall.h>\n{statements}"))), Clock::Shifted);
    assert_shifted(&shell("date +%s; date +%s"), Clock::Likely);
}

#[test]
fn a_program_that_cannot_read_the_clock_needs_no_library() {
    let program = build("a.c", c_main(r#"printf("%s", getenv("LD_PRELOAD") ?: "");"#));
    assert_eq!((program.clock(), printed(&program).contains("clock")), (Clock::Shifted, false));
}

#[test]
#[ignore = "needs a static C library"]
fn a_static_executable_is_known_to_see_the_real_time() {
    let desk = Desk::new();
    desk.write("a.c", c_main("")).run("cc -static a.c -o a").expect(0, "");
    assert_eq!(Program::command([desk.path("a")]).clock(), Clock::Real);
}

#[test]
fn two_runs_show_different_times_and_the_compiler_sees_the_real_one() {
    let desk = Desk::new();
    let first_time = || {
        desk.run("ulam replay --answers Y -- sh -c 'date +%s >time'");
        desk.read("time").trim().parse::<i64>().unwrap()
    };
    let times = [(); 3].map(|()| first_time());
    assert!(times.iter().any(|time| (time - times[0]).abs() > 600), "{times:?}");
    desk.write("cc.sh", format!("date +%s >{:?}; exec cc \"$@\"", desk.path("compiled")));
    desk.write("s.c", solver("bisect.c", &[("start", "srand(time(0));")]));
    desk.run(r#"date +%s >before; CC="sh $PWD/cc.sh" ulam verify s.c -n 2"#).expect(0, "optimal");
    assert!(desk.read("compiled") >= desk.read("before"));
}

#[test]
fn a_solver_that_is_wrong_at_some_times_is_never_verified() {
    let run = desk_starting_with("base = time(0) / 86400 / 30 % 2;").run("ulam verify s.c -n 2 --lies 0 --json");
    assert!(["wrong", "undecided"].contains(&run.json()["verdict"].as_str().unwrap()), "{}", run.stdout);
}

#[test]
fn a_command_runs_without_a_c_compiler() {
    Desk::new().run("CC=no-such-cc ulam replay --answers= -n 1 -- sh -c 'echo ! 0'").expect(0, "won");
}

#[test]
fn timed_waits_last_until_their_deadlines() {
    let statements = r#"
        #include <semaphore.h>
        struct timespec at, now;
        #define CHECK(clock, wait) clock_gettime(clock, &at); at.tv_nsec += 20000000; \
            at.tv_sec += at.tv_nsec / 1000000000; at.tv_nsec %= 1000000000; wait; clock_gettime(clock, &now); \
            if (now.tv_sec * 1000000000 + now.tv_nsec < at.tv_sec * 1000000000 + at.tv_nsec) puts(#wait);
        pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
        pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
        sem_t semaphore;
        sem_init(&semaphore, 0, 0);
        pthread_mutex_lock(&mutex);
        CHECK(CLOCK_REALTIME, pthread_cond_timedwait(&condition, &mutex, &at))
        CHECK(CLOCK_REALTIME, pthread_mutex_timedlock(&mutex, &at))
        CHECK(CLOCK_REALTIME, sem_timedwait(&semaphore, &at))
        CHECK(CLOCK_REALTIME, clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, &at, 0))
        CHECK(CLOCK_MONOTONIC, clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &at, 0))"#;
    assert_eq!(printed(&build("a.c", c_main(statements))), "");
}

#[test]
#[ignore = "needs C++, Java, Free Pascal and Python"]
fn the_other_languages_are_shifted_and_can_still_wait() {
    let cpp = "#include <future>\n#include <iostream>\nusing namespace std::chrono;
        int main() { std::promise<int> never; auto at = system_clock::now() + 20ms; never.get_future().wait_until(at);
                     std::cout << system_clock::to_time_t(at); return system_clock::now() < at; }";
    let java = "class A { public static void main(String[] a) throws Exception { Thread.sleep(20);
        java.util.concurrent.locks.LockSupport.parkUntil(System.currentTimeMillis() + 20);
        System.out.print(System.currentTimeMillis() / 1000); } }";
    let python = "import threading, time\ntime.sleep(0.02); threading.Event().wait(0.02); print(int(time.time()))";
    let rust = r#"fn main() { std::thread::park_timeout(std::time::Duration::from_millis(20));
        print!("{}", std::time::UNIX_EPOCH.elapsed().unwrap().as_secs()) }"#;
    let pascal = "begin { the time } Randomize; write(RandSeed) end.";
    for (name, text) in [("a.cpp", cpp), ("a.java", java), ("a.py", python), ("a.rs", rust), ("a.pas", pascal)] {
        assert_shifted(&build(name, text), Clock::Shifted);
    }
    assert_eq!(build("a.pas", "uses SysUtils; begin write(Now) end.").clock(), Clock::Real);
}
