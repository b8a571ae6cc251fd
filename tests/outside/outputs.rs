//! No command costs the user a file: what is refused before the work, and what a failed write leaves.

use crate::Desk;

/// Every name below the desk, and the checksum of each file.
fn listing(desk: &Desk) -> String {
    desk.run("find . | sort; find . -type f | sort | xargs cksum").stdout
}

/// The command must print no result and change no file.
#[track_caller]
fn assert_refused(desk: &Desk, command: &str, status: i32, cause: &str) {
    let before = listing(desk);
    let run = desk.run(&format!("ulam {command}"));
    assert!(run.status == status && run.stderr.contains(cause) && run.stdout.is_empty(), "{command}: {run:?}");
    assert_eq!(listing(desk), before, "{command}");
}

#[test]
fn an_input_is_not_overwritten_under_any_of_its_names() {
    let desk = Desk::new();
    desk.write("in", "1 1").write("test", "1 1").write("s.c", "").run("ln -s in soft; ln in hard; ln -s . here");
    for name in ["in", "./in", "soft", "hard", "here/in", "new/../in", "$PWD/in"] {
        for (command, status) in [
            ("verify in --transcript @", 2),
            ("verify s.c --with in --transcript @", 2),
            ("verify --transcript @ -- sh in", 2),
            ("verify --transcript @ -- sh -c 'exec sh in'", 2),
            ("nim verify pebbles s.c in --save @", 2),
            ("nim verify pebbles s.c --with in --save @", 2),
            ("nim verify pebbles --save @ -- awk --file=in", 2),
            ("judge --style testlib in out --transcript @", 3),
            ("judge --style testlib in @", 3),
            ("judge --style testlib in out ans @", 3),
            ("judge --style testlib test @ in", 3),
        ] {
            assert_refused(&desk, &command.replace('@', name), status, "would overwrite the input in");
        }
    }
}

#[test]
fn nor_by_a_file_whose_name_the_command_chooses() {
    let desk = Desk::new();
    desk.write("s.c", "1 1").run("for name in s.c.interaction s.c.in judgeerror.txt; do ln -s s.c $name; done");
    for (command, status) in [
        ("verify s.c --transcripts .", 2),
        ("nim verify pebbles s.c --save-each .", 2),
        ("judge --style kattis s.c ans .", 3),
    ] {
        assert_refused(&desk, command, status, "would overwrite the input s.c");
    }
    assert_refused(&desk, "nim verify pebbles s.c --save s.c", 2, "would overwrite the source s.c");
    assert_refused(&desk, "nim verify pebbles other.c --save s.c", 2, "would overwrite the source s.c");
}

#[test]
fn two_outputs_may_not_be_one_file() {
    let desk = Desk::new();
    desk.write("in", "1 1").write("log", "kept").run("ln -s x dangling; mkdir w; ln -s atlas.csv w/lies-01.cert");
    for other in ["x", "./x", "dangling", "w/../x", "x/y"] {
        assert_refused(&desk, &format!("solve 16 --certificate x --dot {other}"), 2, "would overwrite --certificate x");
    }
    assert_refused(&desk, "solve 16 --dot log >>log", 2, "would overwrite the file that stdout goes to");
    assert_refused(&desk, "solve 16 --certificate log --dot /dev/fd/3 3>>log", 2, "would overwrite --certificate");
    assert_refused(&desk, "table --write w", 2, "would overwrite --write w/atlas.csv");
    assert_refused(&desk, "judge --style testlib in x --transcript x", 3, "would overwrite OUTPUT x");
    desk.run("ulam solve 2 --certificate /dev/null --dot /dev/null").expect(0, "exactly 3 questions");
}

#[test]
fn a_path_that_cannot_be_written_is_refused_before_the_work() {
    let desk = Desk::new();
    desk.write("file", "1 1").write("w/one-lie.cert/kept", "");
    for (command, status) in [
        ("solve 5 --certificate", 2),
        ("solve 5 --certificate fine --dot", 2),
        ("prove --max-n 5 --write", 2),
        ("table --max-n 5 --write", 2),
        ("report --out", 2),
        ("emit kit", 2),
        ("verify -n 2 --transcript", 2),
        ("verify -n 2 --transcripts", 2),
        ("nim verify pebbles s.c --save", 2),
        ("nim verify pebbles s.c --save-each", 2),
        ("judge --style testlib file", 3),
        ("judge --style testlib file out ans", 3),
        ("judge --style testlib file out --transcript", 3),
        ("judge --style kattis file ans", 3),
    ] {
        assert_refused(&desk, &format!("{command} file/sub"), status, "cannot write file/sub");
    }
    assert_refused(&desk, "prove --max-n 5 --write w", 2, "cannot write w/one-lie.cert: that names a folder");
    assert_refused(&desk, "solve 5 --dot /dev/stdin <file", 2, "open for reading only");
    assert_refused(&desk, "solve 5 --dot /dev/fd/77", 2, "cannot write /dev/fd/77");
}

#[test]
fn a_descriptor_is_written_where_it_stands() {
    let desk = Desk::new();
    desk.run("ulam solve 2 --dot graph >result; ln -s /dev/stdout link");
    let (graph, result) = (desk.read("graph"), desk.read("result"));
    for (ending, between) in [
        ("/dev/stdout >>log", &result[..]),
        ("link >>log", &result),
        ("/dev/stderr 2>>log", ""),
        ("/dev/fd/5 5>>log", ""),
    ] {
        desk.write("log", "before\n").run(&format!("ulam solve 2 --quiet --dot {ending}"));
        assert_eq!(desk.read("log"), format!("before\n{between}{graph}"), "{ending}");
    }
    desk.run("(echo before; ulam solve 2 --dot /dev/stdout; echo after) >log");
    assert_eq!(desk.read("log"), format!("before\n{result}{graph}after\n"));
}

#[test]
fn a_folder_is_replaced_whole_or_not_at_all() {
    let desk = Desk::new();
    desk.run("ulam prove --max-n 8 --write p; ulam table --max-n 8 --write t");
    let before = listing(&desk);
    // In each, the first file fits the limit and a later one does not.
    for command in ["prove --max-n 300 --write p", "table --lies 1..3 --write t", "prove --max-n 300 --write new/p"] {
        let run = desk.run(&format!("ulimit -f 8; ulam {command}"));
        assert!(!run.expect(2, "File too large").stdout.is_empty(), "the result is printed all the same");
        assert_eq!(listing(&desk), before, "{command}");
    }
}

#[test]
fn the_limit_on_file_size_still_kills_the_programs_that_we_start() {
    let run = Desk::new().run("ulam nim verify zbijak --size 3 -- sh -c 'kill -XFSZ $$; echo survived'");
    assert!(!run.expect(1, "On this input it").stdout.contains("survived"), "{run:?}");
}

#[test]
fn certificates_that_another_table_left_are_named_and_kept() {
    for (size, left) in [("--max-n 50", "lies-02.cert, lies-03.cert\n"), ("-n 50", "values-02.cert, values-03.cert\n")]
    {
        let desk = Desk::new();
        desk.write("w/lies-mine.cert", "").run(&format!("ulam table {size} --lies 1..3 --write w"));
        for (flag, status) in [("--write", 0), ("--check", 1)] {
            let run = desk.run(&format!("ulam table {size} --lies 1 {flag} w"));
            assert!(run.expect(status, "").stderr.ends_with(left), "{run:?}");
        }
        desk.run(&format!("rm w/*-02.cert w/*-03.cert && ulam table {size} --lies 1 --check w")).expect(0, "1 lie");
    }
}

#[test]
fn columns_of_comparisons_stand_alone() {
    let table = |options| format!("ulam table --ask comparison --max-n 8 {options} w");
    let desk = Desk::new();
    desk.run(&table("--lies 2 --write"));
    for options in ["--lies 1 --write", "--lies 1 --check"] {
        assert!(desk.run(&table(options)).expect(0, "").stderr.contains("neither written nor checked: lies-02.csv"));
    }
    desk.run(&table("--lies 1..2 --check")).expect(0, "");
}
