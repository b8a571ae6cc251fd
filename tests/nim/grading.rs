//! `nim verify` on many solutions at once, and on one that has several files.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{Run, shell};
use crate::trials::solution;

/// A folder of solutions of `pebbles`.
struct Class(TempDir);

impl Class {
    fn of(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self(folder)
    }

    fn grade(&self, arguments: &str) -> Run {
        shell(&format!("ulam nim verify kamyki --size 3 {arguments}")).current_dir(&self.0).output().unwrap().into()
    }

    /// The status, and each file with its verdict.
    fn verdicts(&self, arguments: &str) -> Value {
        let run = self.grade(&format!("--json {arguments}"));
        let rows = run.json()["solutions"].as_array().unwrap_or_else(|| panic!("{run:?}")).clone();
        json!([run.status, Vec::from_iter(rows.iter().map(|row| json!([row["file"], row["verdict"]])))])
    }
}

const WRONG: &str = "#include <stdio.h>\nint main(void) { puts(\"TAK\"); return 0; }";
const CALLER: &str = "#include \"play.h\"\nint main(void) { return play(); }";
const HEADER: &str = "int play(void);";

/// The right solution as a function, with a `main` of its own that is switched off.
fn helper() -> String {
    solution("pebbles").replace("main", "play") + "#ifdef TEST\nint main(void) { return play(); }\n#endif\n"
}

#[test]
fn solutions_that_are_named_together_are_graded_each() {
    let class = Class::of(&[("a.c", &solution("pebbles")), ("b.c", WRONG), ("c.c", "not C")]);
    assert_eq!(class.verdicts("a.c b.c"), json!([1, [["a.c", "passed"], ["b.c", "wrong"]]]));
    assert_eq!(class.verdicts("c.c b.c"), json!([1, [["c.c", "compile-error"], ["b.c", "wrong"]]]));
    assert_eq!(class.verdicts("missing.c b.c"), json!([2, [["missing.c", "error"], ["b.c", "wrong"]]]));
    class.grade("b.c a.c").expect(1, "== a.c\npebbles: passed\n").expect(1, "\nPassed: 1 of 2.\n");
    class.grade("a.c b.c --save failing").expect(2, "use --save-each DIR");
    class.grade("a.c b.c --json --format csv").expect(2, "either");
}

#[test]
fn a_main_file_and_its_helpers_get_one_verdict() {
    let class = Class::of(&[("main.c", CALLER), ("play.c", &helper()), ("inc/play.h", HEADER), ("bad.c", "not C")]);
    for (arguments, status, verdict) in [
        ("main.c play.c inc/play.h", 0, "passed"),
        ("inc/play.h play.c main.c", 0, "passed"),
        ("main.c --with play.c --with inc/play.h", 0, "passed"),
        ("main.c bad.c inc/play.h", 1, "compile-error"),
    ] {
        let json = class.grade(&format!("{arguments} --format json")).expect(status, "").json();
        assert_eq!((&json["verdict"], json.get("file")), (&json!(verdict), None), "{arguments}");
    }
    let rows = json!([1, [["bad.c", "compile-error"], ["main.c", "passed"]]]);
    assert_eq!(class.verdicts("bad.c main.c --with play.c --with inc/play.h"), rows);
}

#[test]
fn a_folder_gets_a_row_for_each_solution_and_a_file_for_each_failure() {
    let class = Class::of(&[
        ("=1,2/bad.c", "not C"),
        ("=1,2/notes.txt", ""),
        ("=1,2/ann/kam.c", WRONG),
        ("=1,2/ann_kam.c", WRONG),
        ("=1,2/bob/kam.c", CALLER),
        ("=1,2/bob/play.c", &helper()),
        ("=1,2/bob/play.h", HEADER),
        ("=1,2/eve/.hidden.c", WRONG),
    ]);
    let run = class.grade("=1,2 --format csv --save-each out");
    let rows: Vec<_> = run.expect(1, "").stdout.lines().filter(|line| line.starts_with("\"'=1,2/")).collect();
    let starts = [
        "ann_kam.c\",wrong,0,6,,,\"it printed",
        "bad.c\",compile-error,,,,,",
        "ann/kam.c\",wrong,",
        "bob/kam.c\",passed,6,6,",
    ];
    assert!(rows.len() == 4 && rows.iter().zip(starts).all(|(row, start)| row[7..].starts_with(start)), "{run:?}");
    assert!(run.stdout.starts_with("file,verdict,") && rows[2].ends_with("out/=1,2_ann_kam.c.2.in\""), "{run:?}");
    assert!(run.stderr.contains("=1,2/notes.txt, =1,2/eve\n"), "{run:?}");
    let saved = fs::read_dir(class.0.path().join("out")).unwrap().map(|entry| fs::read(entry.unwrap().path()).unwrap());
    assert_eq!(Vec::from_iter(saved), [b"1\n1\n0\n"; 2]);
    assert_eq!(class.verdicts("=1,2/ann"), json!([1, [["=1,2/ann/kam.c", "wrong"]]]));
    class.grade("=1,2/eve").expect(2, "there is no source file in =1,2/eve");
}
