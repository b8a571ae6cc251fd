//! Files that the released build wrote.

use crate::run;

/// Each folder, the command that wrote it, and one of its files.
const FOLDERS: [(&str, &str, &str); 5] = [
    ("prove", "prove --max-n 64", "one-lie.cert"),
    ("largest", "table --lies 1..3 --max-n 1000", "lies-02.cert"),
    ("values", "table -n 1..40,10^6 --lies 0..2", "values-01.cert"),
    ("comparison-largest", "table --ask comparison --lies 1..2 --max-n 100", "lies-02.csv"),
    ("comparison-values", "table --ask comparison -n 1..20 --lies 1..2", "values-01.csv"),
];

/// Checks a copy of a folder after `edit` has had its way with `$FILE`.
fn check_after((folder, command, file): (&str, &str, &str), edit: &str) -> (i32, String) {
    let line = format!("set -e; cp -r files/{folder}/. $OUT; FILE=$OUT/{file}; {edit}; ulam {command} --check $OUT");
    let run = run(&line);
    (run.status, run.stdout + &run.stderr)
}

fn sed(script: &str) -> String {
    format!("sed '{script}' $FILE >$OUT/new; ! cmp -s $FILE $OUT/new || exit 9; mv $OUT/new $FILE")
}

#[test]
fn its_folders_are_up_to_date_until_they_are_edited() {
    for folder in FOLDERS {
        assert_eq!(check_after(folder, ":").0, 0, "{folder:?}");
        for edit in ["rm $FILE", ": >$FILE", &sed("$d"), &sed("s/3/4/")] {
            let (status, said) = check_after(folder, edit);
            assert!(status == 1 && said.contains(folder.2), "{folder:?}, {edit}: {said}");
        }
    }
}

#[test]
fn other_proofs_of_the_same_claims_are_not_stale() {
    for folder in &FOLDERS[..3] {
        // A node that nothing leads to.
        assert_eq!(check_after(*folder, &sed("s/^won/last\\\nwon/")).0, 0, "{folder:?}");
    }
    let in_two_halves = "ulam table -n 1..20 --write $OUT/a; ulam table -n 21..64 --write $OUT/b
        (cat $OUT/a/values-01.cert; tail -n +3 $OUT/b/values-01.cert) >$FILE";
    assert_eq!(check_after(FOLDERS[0], in_two_halves).0, 0);
}

#[test]
fn a_valid_certificate_that_shows_less_is_stale() {
    let (status, said) = check_after(FOLDERS[0], &sed("s/^claim numbers 51..64/claim numbers 52..64/"));
    assert!(status == 1 && said.contains(r#"expected "51 to 64 numbers with 1 lie need exactly 10"#), "{said}");
    let (status, said) = check_after(FOLDERS[1], "cp files/largest/lies-01.cert $FILE");
    assert!(status == 1 && said.contains(r#"found "the largest game for 0 questions and 1 lie"#), "{said}");
}

#[test]
fn its_tables_certificates_and_transcripts_open_whole() {
    for (command, status, phrase) in [
        ("verify files/prove/one-lie.table", 0, "Worst case: 10 questions"),
        ("verify files/largest/lies-02.cert", 0, "optimal"),
        ("check files/*/*.cert", 0, "1000000 numbers with 2 lies need exactly 29 questions"),
        ("check files/million.cert --expect 10^6,4,36", 0, "exactly 36 questions"),
        ("check files/position.cert", 0, "the position 4,72,0 needs exactly 10 questions"),
        ("check files/lemmas.cert", 0, "the position 49,17,1 needs exactly 13 questions"),
        ("replay files/wrong.interaction", 1, "named 0 after 2 answers"),
        ("replay files/over-budget.interaction --questions 6", 1, "   7. in "),
        ("replay files/three-games.interaction --one-based", 1, "Game 3, on 4 numbers"),
    ] {
        run(&format!("ulam {command}")).expect(status, phrase);
    }
}
