//! Outside programs are built, held to their limits, and leave nothing behind.

use std::fs;
use std::path::Path;
use std::time::Duration;

use ulam_game::internal::{Ending, Folder, Outcome, Program, Source};
use ulam_game::process::{Limits, ProcessError};

pub const BRIEF: Duration = Duration::from_millis(100);

pub fn shell(script: &str) -> Program {
    Program::command(["sh", "-c", script])
}

/// Builds a file as it would be read from the disk.
pub fn build(name: &str, text: impl AsRef<[u8]>) -> Program {
    let folder = Folder::new().unwrap();
    folder.write(name, text.as_ref()).unwrap();
    Program::build(&[Source::read(&folder.path().join(name)).unwrap()]).unwrap()
}

/// What a program prints, with no input, in a run that succeeds.
#[track_caller]
pub fn printed(program: &Program) -> String {
    let Outcome { ending, output, errors, .. } = program.run(b"", Limits::default()).unwrap();
    assert_eq!(ending, Ending::Exited(0), "{errors}");
    String::from_utf8(output).unwrap()
}

/// A C program with the usual headers, and these statements in `main`.
pub fn c_main(statements: &str) -> String {
    let headers = ["pthread", "signal", "stdio", "stdlib", "string", "sys/mman", "sys/wait", "time", "unistd"];
    let includes = headers.map(|header| format!("#include <{header}.h>\n")).concat();
    format!("#define _GNU_SOURCE\n{includes}int main(void) {{\n{statements}\n}}\n")
}

#[test]
fn input_and_output_larger_than_a_pipe_pass_each_other() {
    let input = vec![b'x'; 3 << 20];
    let outcome = shell("cat; echo done >&2; exit 4").run(&input, Limits::default()).unwrap();
    assert_eq!((outcome.ending, outcome.errors.as_str(), outcome.output == input), (Ending::Exited(4), "done\n", true));
}

#[test]
fn each_limit_has_its_own_ending() {
    let limits = Limits::default().with_time(BRIEF).with_output(1000);
    let ending = |script, input: &[u8]| shell(script).run(input, limits).unwrap().ending;
    assert_eq!(ending("while :; do :; done", b""), Ending::OutOfTime(BRIEF));
    assert_eq!(ending("sleep 60", b""), Ending::Blocked(limits.wall));
    assert_eq!(ending("sleep 60", &[0; 1 << 20]), Ending::NotReading(limits.wall));
    assert_eq!(ending("yes", b""), Ending::Flooded(1000));
    assert_eq!(ending("yes >&2", b""), Ending::Flooded(1000));
    assert_eq!(ending("kill -SEGV $$", b""), Ending::Signalled(11));
    assert_eq!(ending("exec <&-; exit 0", &[0; 1 << 20]), Ending::Exited(0));
}

#[test]
fn a_program_works_on_files_in_a_folder_that_then_goes() {
    let folder = Folder::new().unwrap();
    let path = folder.path().to_owned();
    folder.write("in", b"abc").unwrap();
    let run = |script| shell(script).run_in(&folder, b"", Limits::default().with_output(1000)).unwrap().ending;
    assert_eq!(run("tr a-c A-C <in >out"), Ending::Exited(0));
    assert_eq!(fs::read(path.join("out")).unwrap(), b"ABC");
    assert_eq!(run("exec yes >out"), Ending::Flooded(1000));
    drop(folder);
    assert!(!path.exists());
}

#[test]
fn each_turn_of_a_conversation_has_the_limits_anew() {
    let mut child = shell("cat").start(Limits::default().with_output(5)).unwrap();
    let mut heard = Vec::new();
    for _ in 0..3 {
        child.begin_turn();
        child.send(b"ping").unwrap();
        child.receive(&mut heard).unwrap();
    }
    child.close_input();
    assert_eq!((child.receive(&mut heard), &heard[..]), (Err(Ending::Exited(0)), &b"pingpingping"[..]));
}

#[test]
fn c_from_dos_builds() {
    let text =
        b"/* \xBF\xF3\xB3w */\r\nmain() { int restrict = '\xBF'; return restrict == (char) 0xBF ? 7 : 0; }\r\n\x1Ajunk";
    assert_eq!(build("-OLD ONE.C", text).run(b"", Limits::default()).unwrap().ending, Ending::Exited(7));
}

#[test]
fn a_byte_order_mark_tells_the_encoding() {
    let text = "\u{FEFF}".to_owned() + &c_main(r#"printf("ż");"#);
    assert_eq!(printed(&build("a.c", &text)), "ż");
    assert_eq!(printed(&build("a.c", text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>())), "ż");
}

#[test]
fn what_cannot_be_built_or_run_says_why() {
    let error = |name, text: &str| Program::build(&[Source::new(name, text)]).unwrap_err();
    assert!(
        matches!(error("a.c", "int main(void) {\nreturn y; }"), ProcessError::Compile(said) if said.contains("a.c:2"))
    );
    assert!(matches!(error("a.c", "int f;"), ProcessError::Compile(said) if said.contains("main")));
    assert!(matches!(error("a.txt", ""), ProcessError::Language(_)));
    assert!(matches!(Program::command(["./no such"]).run(b"", Limits::default()), Err(ProcessError::Start(..))));
    assert!(Source::read(Path::new("no such.c")).is_err());
}

#[test]
#[ignore = "needs C++, Free Pascal and Python"]
fn the_other_languages_build() {
    for (name, text) in [
        ("a.c", "#include <iostream>\nint main() { std::cout << 2; }"),
        ("a.CPP", "#include <iostream>\nint main() { std::cout << 2; }"),
        ("A.PAS", "begin write(sizeof(integer)) end."),
        ("a.py", "print(2, end='')"),
        ("a.b.rs", "fn main() { print!(\"2\") }"),
    ] {
        assert_eq!(printed(&build(name, text)), "2", "{name}");
        assert!(matches!(Program::build(&[Source::new(name, "(")]), Err(ProcessError::Compile(_))), "{name}");
    }
}
