//! `nim verify` on other people's solutions. The wrong ones are the right ones with a slip put in.

use std::fs;

use serde_json::{Value, json};
use ulam_game::internal::{Program, Source};
use ulam_game::process::Limits;

use crate::common::{Run, repository, ulam};
use crate::nim;
use crate::tasks::{SAMPLES, lines};

pub fn solution(task: &str) -> String {
    fs::read_to_string(repository(&format!("tests/nim/solutions/{task}.c"))).unwrap()
}

fn verify(task: &str, source: &str, options: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a solution.c");
    fs::write(&path, source).unwrap();
    ulam(&Vec::from_iter(["nim", "verify", task, path.to_str().unwrap()].into_iter().chain(options.split_whitespace())))
}

/// The verdict on a solution with a slip in it, which must not show on the sample.
#[track_caller]
fn verdict_on_slip(task: &str, [right, wrong]: [&str; 2], options: &str) -> Value {
    let source = solution(task).replace(right, wrong);
    let (_, input, expected) = SAMPLES.into_iter().find(|sample| sample.0 == task).unwrap();
    let program = Program::build(&[Source::new("slip.c", source.as_str())]).unwrap();
    assert_eq!(program.run(lines(input).as_bytes(), Limits::default()).unwrap().output, lines(expected).as_bytes());
    verify(task, &source, &format!("--json {options}")).expect(1, "").json()
}

#[test]
fn right_solutions_pass_both_phases() {
    for task in ["pebbles", "stripes", "binary-dodgeball"] {
        verify(task, &solution(task), "--size 4").expect(0, ": passed\n").expect(0, "seed 1: all 2");
    }
}

#[test]
fn a_wrong_idea_gets_the_smallest_input_that_shows_it() {
    for (task, slip, size, smallest) in [
        ("industrial-nim", ["first + count - 1", "first + count"], 4, "1/1 2"),
        ("pebbles", ["i > 0", "i > 1"], 6, "1/1/1"),
        ("matrix-game", ["value ? row[i] : row[i] - 1", "1 ? row[i] : !value"], 7, "1/2 2/2 1/2 2"),
        ("stripes", ["left <= right;", "left <= right && !left;"], 4, "1 1 2/1/3"),
        ("parcels", ["counts && coins[node] > 1", "coins[node] > 2"], 6, "2/3 1/1 2"),
        ("binary-dodgeball", ["board);", "board == 11 ? 12 : board);"], 11, "3"),
    ] {
        let result = verdict_on_slip(task, slip, &format!("--size {size}"));
        let found = json!([result["verdict"], result["large"], result["counterexample"]["input"]]);
        assert_eq!(found, json!(["wrong", null, lines(smallest)]), "{task}");
    }
}

/// The input on which a solution that passes every small input fails.
#[track_caller]
fn large_failure(task: &str, slip: [&str; 2], options: &str, verdict: &str) -> Vec<u64> {
    let result = verdict_on_slip(task, slip, &format!("--size 4 {options}"));
    assert_eq!((&result["verdict"], &result["small"]["passed"]), (&json!(verdict), &result["small"]["inputs"]));
    result["counterexample"]["input"].as_str().unwrap().split_whitespace().map(|word| word.parse().unwrap()).collect()
}

#[test]
fn a_32_bit_solution_passes_the_small_inputs_and_fails_a_shrunk_large_one() {
    assert_eq!(large_failure("industrial-nim", ["number total", "int total"], "", "wrong"), [1, 1 << 32, 1]);
    let narrow_output = [r#""%lld\n", board"#, r#""%d\n", (int)board"#];
    assert_eq!(large_failure("binary-dodgeball", narrow_output, "", "wrong"), [1 << 26]);
}

#[test]
fn a_value_or_a_count_that_is_held_too_narrowly_shows_at_the_extremes() {
    for (task, slip) in [
        ("stripes", ["== known) value", "== known && value[known] < 64) value"]),
        ("stripes", ["== known) value", "== known && value[known] < 100) value"]),
        ("stripes", ["puts(value[length]", "puts((unsigned char)value[length]"]),
        ("industrial-nim", ["puts(total", "puts(total % (1LL << 54)"]),
        ("pebbles", ["puts(total", "puts(total % 8192"]),
        ("binary-dodgeball", ["rank >= with_zero", "rank >= with_zero + (!board && bit > 30)"]),
        ("matrix-game", ["i = columns - 1;", "i = columns > 40 ? 39 : columns - 1;"]),
        ("parcels", ["has_large_heap = 1;", "has_large_heap = (unsigned char)(has_large_heap + 1);"]),
        (
            "parcels",
            [
                "total = 0, has_large_heap = 0;\n    scanf(\"%d\", &nodes);",
                "total = 0; scanf(\"%d\", &nodes); int has_large_heap = nodes > 999;",
            ],
        ),
    ] {
        large_failure(task, slip, "", "wrong");
    }
}

#[test]
fn state_left_from_an_earlier_case_is_shrunk_to_two_cases() {
    let result = verify("pebbles", &solution("pebbles").replace("total = 0; /*", "/*"), "--size 4");
    result.expect(1, "after shrinking:\n2\n1\n1\n1\n0\n").expect(1, "printed \"TAK\" for case 2");
}

#[test]
fn a_slow_solution_times_out_on_a_large_input() {
    let one_by_one = ["total ^= xor_to(first - 1) ^ xor_to(first + count - 1)", "while (count--) total ^= first++"];
    let input = large_failure("industrial-nim", one_by_one, "--timeout 0.1", "timeout");
    assert!(input.len() == 3 && input[2] > 1 << 20, "{input:?}");
}

#[test]
fn a_crash_at_a_size_is_shrunk_to_that_size_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("failing");
    let slip = ["queue[0] =", r#"if (nodes > 40) return fputs("too deep", stderr), 3; queue[0] ="#];
    let run = verify(
        "parcels",
        &solution("parcels").replace(slip[0], slip[1]),
        &format!("--size 4 --save {}", saved.display()),
    );
    run.expect(1, "parcels: crash").expect(1, "exited with status 3.\nIts stderr:\ntoo deep");
    assert!(fs::read_to_string(&saved).unwrap().starts_with("41\n"));
    ulam(&["nim", "task", "parcels", saved.to_str().unwrap()]).expect(0, "ton\n");
}

#[test]
fn a_solution_may_use_files() {
    let opening = r#"freopen("K.IN", "r", stdin); freopen("K.OUT", "w", stdout); scanf("%lld""#;
    let source = solution("binary-dodgeball").replace(r#"scanf("%lld""#, opening);
    verify("zbijak", &source, "--size 11 --files K.IN,K.OUT").expect(0, "passed");
    verify("zbijak", &source, "--size 11 --files K.IN,OTHER").expect(1, "left no file \"OTHER\"");
    verify("zbijak", &source, "--files K.IN,../K.OUT").expect(2, "two different names without folders");
    // The command's relative paths still work in the folder that holds the files.
    ulam(&["nim", "verify", "zbijak", "--size", "3", "--files", "a,b", "--", "cp", "rustfmt.toml", "b"])
        .expect(1, "it printed \"max_width\"");
}

#[test]
fn the_names_of_the_files_have_no_case() {
    let script =
        |line| ulam(&["nim", "verify", "zbijak", "--size", "3", "--files", "PAS.IN,PAS.OUT", "--", "sh", "-c", line]);
    for line in ["cat pas.in >pas.out", "cat Pas.In >PaS.oUt", "cat PAS.in >PAS.OUT; echo 7 >Pas.Out"] {
        script(line).expect(1, "all 1 right");
    }
    // Unless nothing else tells them apart: the input must not pass for the output.
    #[cfg(target_os = "linux")]
    nim("verify zbijak --size 3 --files k,K -- true").expect(1, "left no file \"K\"");
}

#[test]
fn output_must_be_the_answer_and_no_more() {
    nim("verify zbijak --size 3 -- true").expect(1, "it printed nothing, and the answer is 1");
    nim("verify zbijak --size 3 -- echo 1 1").expect(1, "it printed \"1\" after the 1 answer due");
    nim("verify zbijak --size 3 -- echo 1").expect(1, "all 1 right").expect(1, "shrinking:\n2\n");
}

#[test]
fn what_cannot_be_run_is_never_passed() {
    verify("pebbles", "int main( {", "").expect(1, "compile-error");
    nim("verify pebbles -- ./no-such-program").expect(2, "cannot run `./no-such-program`");
    nim("verify pebbles no-such-file.c").expect(2, "cannot read no-such-file.c");
    nim("verify nim -- true").expect(2, "only the six tasks");
    nim("verify pebbles --files a,b").expect(2, "required");
}
