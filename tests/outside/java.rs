//! Java, from a source file or as a command.

use ulam_game::internal::{Ending, Program, Source};
use ulam_game::process::{Limits, ProcessError};

use crate::process::{build, printed};
use crate::{Desk, solver};

const MAIN: &str = "public static void main(String[] a) { System.out.print(1); }";

#[test]
#[ignore = "needs Java"]
fn java_is_verified_within_a_small_memory_limit() {
    let desk = Desk::new();
    desk.write("my entry.JAVA", solver("bisect.java", &[])).verdict(
        "my*.JAVA -n 4 --lies 0 --memory 256",
        "optimal",
        "",
    );
    desk.write("Bisection.java", solver("bisect.java", &[])).run("javac -d . Bisection.java").expect(0, "");
    desk.verdict("-n 4 --lies 0 --memory 256 -- java -XX:MaxRAM=64g contest.ulam.Bisection", "optimal", "");
}

#[test]
#[ignore = "needs Java"]
fn the_class_with_main_is_found() {
    let decoy = "public static void main(String[] a) { System.out.print(2); }";
    for text in [
        format!("class Helper {{ Object c = Helper.class; void main() {{}} }} class Solution {{ {MAIN} }}"),
        format!(
            "class Test {{ {decoy} }} @SuppressWarnings({{\"all\"}}) public class Main {{ char c = '}}'; {MAIN} }}"
        ),
        format!("public class Outer {{ static class Inner {{ {MAIN} }} }}"),
    ] {
        assert_eq!(printed(&build("a.java", &text)), "1", "{text}");
    }
    assert_eq!(printed(&build("a.java", [b"// \xBF\xF3\n", format!("class A {{ {MAIN} }}").as_bytes()].concat())), "1");
    let adapter = Source::new("a.java", "class A { public static void main(String... a) { Solution.main(a); } }");
    let solution = Source::new("b.java", format!("public class Solution {{ {MAIN} }}"));
    assert_eq!(printed(&Program::build(&[adapter, solution]).unwrap()), "1");
    for (text, phrase) in [("class A {}", "no class has a method `main`"), ("} class {", "a.java:1")] {
        let error = Program::build(&[Source::new("a.java", text)]).unwrap_err();
        assert!(matches!(&error, ProcessError::Compile(said) if said.contains(phrase)), "{error}");
    }
}

#[test]
#[ignore = "needs Java"]
fn heap_and_stack_follow_the_memory_limit() {
    let text = r#"class A {
        static java.util.List<long[]> kept = new java.util.ArrayList<>();
        static int dive(int n) { return n == 0 ? 0 : dive(n - 1) + 1; }
        public static void main(String[] a) throws Exception {
            int what = System.in.read();
            if (what == 's') dive(1000000);
            else for (int i = 0; i < 2000; i++) { kept.add(new long[1 << 17]); if (what == 'g' && i >= 50) kept.remove(0); }
        }
    }"#;
    let (program, memory) = (build("a.java", text), 256 << 20);
    let limits = Limits::default().with_memory(memory).with_time(std::time::Duration::from_secs(60));
    let [stack, garbage, hog] = [b"s", b"g", b"h"].map(|what| program.run(what, limits).unwrap().ending);
    assert_eq!([stack, garbage, hog], [Ending::Exited(0), Ending::Exited(0), Ending::OutOfMemory(memory)]);
}

#[test]
#[ignore = "needs Java"]
fn the_users_flags_for_the_machine_win() {
    let check = r#"if (Runtime.getRuntime().maxMemory() > 40 << 20 || !Boolean.getBoolean("ONLINE_JUDGE")) return;"#;
    let desk = Desk::new();
    desk.write("s.java", solver("bisect.java", &[("start", check)]));
    let replay = "ulam replay --answers Y -n 2 --lies 0 s.java";
    desk.run(replay).expect(1, "crash");
    desk.run(&format!("JAVA='java -Xmx32m' JAVAFLAGS=-XX:+UseParallelGC {replay}")).expect(0, "won");
    desk.run(&format!("JAVAC=no-such-javac {replay}")).expect(2, "no Java compiler");
}
