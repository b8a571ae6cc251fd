//! `ulam check` and the checker in `proofs/lean` give the same verdicts, in the same words.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use fastrand::Rng;

use crate::common::{Run, repository, ulam};

const HEADER: &str = "ulam-certificate 1\nask any\n";
const HEADER_2: &str = "ulam-certificate 2\nask any\n";

type Checker = fn(&[&str]) -> Run;

fn rust(arguments: &[&str]) -> Run {
    ulam(&[&["check"], arguments].concat())
}

fn lean(arguments: &[&str]) -> Run {
    let program = repository("proofs/lean/.lake/build/bin/ulam-check");
    Command::new(program).args(arguments).output().expect("run `lake build` in proofs/lean first").into()
}

fn certificates_in(directory: &str) -> Vec<String> {
    let paths = std::fs::read_dir(repository(directory)).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths.map(|path| path.display().to_string()).filter(|f| f.ends_with(".cert")).collect();
    files.sort();
    assert!(!files.is_empty(), "{directory} has no certificates");
    files
}

fn read(file: &str) -> String {
    String::from_utf8_lossy(&std::fs::read(file).unwrap()).into_owned()
}

fn judge_corpus(check: Checker) {
    for (directory, status) in [("valid", 0), ("false", 1), ("malformed", 2)] {
        for file in certificates_in(&format!("tests/corpus/{directory}")) {
            let blamed = read(&file).lines().position(|line| line.ends_with("# here"));
            let place = blamed.map_or(String::new(), |index| format!("line {}:", index + 1));
            check(&[&file]).expect(status, &file).expect(status, &place);
        }
    }
}

/// The sentences printed for each accepted file. Every other file must have had a complaint.
fn accepted(check: Checker, files: &[String]) -> BTreeMap<String, Vec<String>> {
    let mut claims = BTreeMap::<_, Vec<_>>::new();
    for batch in files.chunks(500) {
        let run = check(&batch.iter().map(String::as_str).collect::<Vec<_>>());
        for (file, sentence) in run.stdout.lines().map(|line| line.split_once(": ").unwrap()) {
            if !sentence.starts_with("REJECTED") {
                claims.entry(file.to_owned()).or_default().push(sentence.to_owned());
            }
        }
        assert!(batch.iter().all(|file| run.stdout.contains(file) || run.stderr.contains(file)), "{run:?}");
    }
    claims
}

/// Asserts that the checkers agree on each file, and tells which they accept.
fn agree_on_files(files: &[String]) -> Vec<bool> {
    let (by_rust, by_lean) = (accepted(rust, files), accepted(lean, files));
    for file in files {
        assert_eq!(by_rust.get(file), by_lean.get(file), "Rust, then Lean, on {file}:\n{:.4000}", read(file));
    }
    files.iter().map(|file| by_rust.contains_key(file)).collect()
}

fn agree_on(texts: impl IntoIterator<Item = String>) -> Vec<bool> {
    let directory = tempfile::tempdir().unwrap();
    let write = |(index, text)| {
        let path = directory.path().join(format!("{index}.cert"));
        std::fs::write(&path, text).unwrap();
        path.display().to_string()
    };
    agree_on_files(&texts.into_iter().enumerate().map(write).collect::<Vec<_>>())
}

/// A sample that fell nearly all on one side would test little.
#[track_caller]
fn assert_mixed(verdicts: &[bool]) {
    let (valid, all) = (verdicts.iter().filter(|&&valid| valid).count(), verdicts.len());
    println!("{valid} of {all} are valid");
    assert!(valid.min(all - valid) >= all / 20);
}

/// Makes one slip in a number, a word, a character or a line.
fn mutate(text: &str, rng: &mut Rng) -> String {
    const WORDS: [&str; 16] =
        ["yes", "no", "=", "-", "bound", "lemma", "last", "perfect", "0", "1", "2", "1..", "3e+3", "numbers", "#", ""];
    const CHARACTERS: [char; 12] = [' ', '\t', '\r', '\n', '\u{2003}', '\u{feff}', '\x1a', '.', ',', '+', '_', '0'];

    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let (at, other) = (rng.usize(..lines.len()), rng.usize(..lines.len()));
    let line = &mut lines[at];
    match rng.u8(..12) {
        0 => drop(lines.remove(at)),
        1 => lines.insert(other, lines[at].clone()),
        2 => lines.swap(at, at.saturating_sub(1)),
        3 => *line += rng.choice([" 0", " 1"]).unwrap(),
        4 => {
            let mut characters: Vec<_> = line.chars().collect();
            characters.insert(rng.usize(..=characters.len()), rng.choice(CHARACTERS).unwrap());
            *line = characters.into_iter().collect();
        }
        5 => {
            let mut words: Vec<_> = line.split(' ').collect();
            *rng.choice(&mut words).unwrap() = rng.choice(WORDS).unwrap();
            *line = words.join(" ");
        }
        _ => {
            let numbers: Vec<_> = line.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty()).collect();
            let Some(word) = rng.choice(numbers) else { return mutate(text, rng) };
            let start = word.as_ptr().addr() - line.as_ptr().addr();
            let old: u128 = word.parse().unwrap_or(0);
            let new = rng.choice([old + 1, old + 1, old.saturating_sub(1), old.saturating_sub(1), old / 2, old * 2]);
            line.replace_range(start..start + word.len(), &new.unwrap().to_string());
        }
    }
    lines.join("\n")
}

/// A true claim whose refutation holds these lemmas, unused, on level `questions`.
fn with_lemmas(questions: u32, lemmas: &str) -> String {
    let claim = format!("claim numbers {} lies 0 questions {}..80", 1u128 << 80, questions + 1);
    format!("{HEADER}{claim}\nstrategy 80\nlast\nwon 1\nrefutation {questions}\n{lemmas}lost bound 0\nend\n")
}

/// Tries `bound` on a position whose translate has nearly as much volume as fits.
fn bound_near_its_edge(rng: &mut Rng) -> String {
    let (lies, taken) = (rng.u32(1..=6), rng.u32(0..=2));
    let questions = rng.u32(lies..=60);
    let weight = |lies: u32| {
        let next = |c: &mut u128, k| Some(std::mem::replace(c, *c * u128::from(questions - k) / u128::from(k + 1)));
        (0..=lies).scan(1, next).sum::<u128>()
    };
    let heavier = if rng.bool() && lies < questions { rng.u128(..3) } else { 0 };
    let left = (1u128 << questions).saturating_sub(if heavier > 0 { heavier * weight(lies + 1) } else { 0 });
    let most = (left / weight(lies) + 1).saturating_sub(rng.u128(..3)) + heavier;
    // Yes leaves the lemma's own list, read from entry 0.
    let counts = format!("{most} ").repeat((lies + taken + 1) as usize);
    with_lemmas(questions + 3 * taken + 1, &format!("lemma {counts}{heavier}\nyes bound {taken}\n"))
}

/// Claims a size near the largest that a perfect position holds, after some halvings in the short spelling.
fn perfect_near_its_edge(rng: &mut Rng) -> String {
    let (height, halvings) = (rng.usize(..30), rng.usize(..6));
    let column = rng.usize(..=2 * height + 1);
    let next = |row: Vec<u128>, _| {
        let first = [3 * row[0] + 2 * row[1], 2 * row[0] + row[1]];
        first.into_iter().chain(row.windows(2).map(|pair| pair[0] + pair[1])).collect()
    };
    let berlekamp = |i: usize| (0..i).fold([vec![3, 1], vec![0; 60]].concat(), next)[column];
    let (level, frame) = (3 * height + 2 - column, rng.usize(..=height.min((3 * height + 1 - column) / 3)));
    let numbers = ((1 + berlekamp(height - frame)) << rng.usize(..=halvings)).max(3) + rng.u128(..2);
    let extra = level + halvings - 3 * frame;
    let asks: String = (1..=halvings).map(|more| format!("strategy {}\nask 1 1 -\n", level + more)).collect();
    let claim = format!("claim numbers {numbers} lies 0.. questions 3e+1..3e+{extra}");
    format!("{HEADER_2}{claim}\nstrategy {level}\nperfect {height}\n{asks}won 1\nlost bound 0\nend\n")
}

/// Has `solve` write a certificate for the game, and gives its path.
fn solve(directory: &Path, game: &str) -> String {
    let file = directory.join(format!("{game}.cert")).display().to_string();
    let run = ulam(&["solve", "--certificate", &file].into_iter().chain(game.split(' ')).collect::<Vec<_>>());
    assert_eq!(run.status, 0, "{run:?}");
    file
}

#[test]
fn the_rust_checker_judges_the_corpus() {
    judge_corpus(rust);
}

#[test]
#[ignore = "needs Lean"]
fn the_lean_checker_judges_the_corpus() {
    judge_corpus(lean);
}

#[test]
#[ignore = "needs Lean"]
fn both_accept_every_committed_proof_in_the_same_words() {
    let directories = ["tests/corpus/valid", "proofs", "proofs/atlas", "proofs/every-lie"];
    let files: Vec<_> = directories.into_iter().flat_map(certificates_in).collect();
    for (file, valid) in files.iter().zip(agree_on_files(&files)) {
        assert!(valid, "{file}");
    }
}

#[test]
#[ignore = "needs Lean"]
fn both_accept_what_the_search_writes_today() {
    let directory = tempfile::tempdir().unwrap();
    let games = ["1 --lies 3", "2048", "48474 --lies 5", "2^64 --lies 3", "--state 154,4,0", "--state 0,1,0,9"];
    let every_lie = ["2 --lies all", "1000 --lies all", "10^6 --lies all", "2^20 --lies 10^9"];
    let files: Vec<_> = games.iter().chain(&every_lie).map(|game| solve(directory.path(), game)).collect();
    assert_eq!(agree_on_files(&files), vec![true; files.len()]);
}

#[test]
#[ignore = "needs Lean"]
fn they_agree_on_seeded_mutations() {
    let mut rng = Rng::with_seed(2048);
    let mut mutants = Vec::new();
    for text in
        certificates_in("tests/corpus/valid").iter().filter(|file| !file.contains("/utf-16-")).map(|file| read(file))
    {
        for _ in 0..20 * text.lines().count() {
            let once = mutate(&text, &mut rng);
            mutants.push(if rng.u8(..4) == 0 && once.contains('1') { mutate(&once, &mut rng) } else { once });
        }
    }
    assert_mixed(&agree_on(mutants));
}

#[test]
#[ignore = "needs Lean"]
fn they_agree_on_where_the_bounds_begin() {
    let mut rng = Rng::with_seed(2048);
    assert_mixed(&agree_on((0..4000).map(|_| bound_near_its_edge(&mut rng))));
}

#[test]
#[ignore = "needs Lean"]
fn they_agree_on_the_limits_of_cases_and_lines() {
    let open = |cases: usize| {
        let cuts: String = (0..cases - 1).rev().map(|count| format!("cut 1 {count}\n")).collect();
        with_lemmas(4, &format!("lemma 5000\n{cuts}{}", "yes bound 0\n".repeat(cases)))
    };
    let long = |lines: usize| {
        let nodes = "last\n".repeat(lines - 3);
        format!(
            "{HEADER}claim numbers 1 lies 0 questions 0\n\n# Blank lines are free.\nstrategy 0\n{nodes}won 1\nend\n"
        )
    };
    assert_eq!(agree_on([open(4096), open(4097), long(1 << 20), long((1 << 20) + 1)]), [true, false, true, false]);
}

#[test]
#[ignore = "needs Lean"]
fn they_agree_on_what_to_expect() {
    let mut passed = Vec::new();
    for name in ["every-kind-of-claim", "position-that-is-a-new-game"] {
        let file = repository(&format!("tests/corpus/valid/{name}.cert")).display().to_string();
        for (n, lies) in ["1", "2", "3", "2^2", "5", "8", "9"].into_iter().flat_map(|n| [(n, 0), (n, 1), (n, 2)]) {
            for questions in 0..=5 {
                let value = format!("{n},{lies},{questions}");
                let arguments = [&file, "--expect", &value];
                let run = rust(&arguments);
                assert_eq!(run, lean(&arguments), "{arguments:?}");
                passed.extend((run.status == 0).then_some(value));
            }
        }
    }
    assert_eq!(passed, ["1,0,0", "2,0,1", "5,0,3", "8,0,3", "3,1,5"]);
}

#[test]
#[ignore = "needs Lean"]
fn they_agree_on_where_perfect_positions_end() {
    let mut rng = Rng::with_seed(2048);
    assert_mixed(&agree_on((0..4000).map(|_| perfect_near_its_edge(&mut rng))));
}

#[test]
#[ignore = "needs Lean"]
fn they_agree_on_wide_levels_of_long_lines() {
    const WIDTH: usize = 50_000;
    let mut rng = Rng::with_seed(2048);
    let mut text = format!("{HEADER_2}claim numbers 4 lies 0.. questions 3e+2..3e+5\nstrategy 122\n");
    text += &"perfect 40\n".repeat(WIDTH);
    for level in 123..=125 {
        text += &format!("strategy {level}\n");
        for _ in 0..WIDTH {
            text += &format!("ask {} {} ={}\n", rng.usize(1..=WIDTH), rng.usize(1..=WIDTH), " 4".repeat(40));
        }
    }
    let end = "won 1\nlost bound 0\nend\n";
    let one_too_many = format!("ask 1 1 = 5{}\n", " 4".repeat(39));
    assert_eq!(agree_on([format!("{text}{end}"), format!("{text}{one_too_many}{end}")]), [true, false]);
}

#[test]
#[ignore = "needs Lean"]
fn they_agree_on_what_to_expect_of_any_number_of_lies() {
    let mut passed = Vec::new();
    for name in ["every-lie-up-to-eight", "every-lie-with-ranges", "every-lie-at-the-limits"] {
        let file = repository(&format!("tests/corpus/valid/{name}.cert")).display().to_string();
        for (n, lies) in [1, 2, 3, 5, 8, 9].into_iter().flat_map(|n| [0u64, 31, 1_000_000_000].map(|e| (n, e))) {
            for questions in [0, 2 * lies + 1, 3 * lies + 2, 3 * lies + 3] {
                let arguments = [&file, "--expect", &format!("{n},{lies},{questions}")];
                let run = rust(&arguments);
                assert_eq!(run, lean(&arguments), "{arguments:?}");
                passed.push(run.status == 0);
            }
        }
    }
    assert_mixed(&passed);
}

#[test]
#[ignore = "needs Lean"]
fn they_agree_on_what_is_covered() {
    let directory = tempfile::tempdir().unwrap();
    let rows = [2, 3, 4, 5, 8, 9, 16, 17, 28, 29, 32, 33, 50].map(|n| format!("{n} --lies all"));
    let others = ["--state 3,0", "--state 16,0,0", "--state 9,1", "29 --lies 5"].map(str::to_owned);
    let texts: Vec<_> = rows.iter().chain(&others).map(|game| read(&solve(directory.path(), game))).collect();
    let certificates: Vec<_> = texts.iter().flat_map(|text| text.split("\nclaim ").skip(1)).collect();

    let mut rng = Rng::with_seed(2048);
    let files = ["first", "second"].map(|name| directory.path().join(name).display().to_string());
    let mut covered = Vec::new();
    for _ in 0..200 {
        // Each file lacks a quarter of the claims, so both lack a few.
        for file in &files {
            let kept: String =
                certificates.iter().filter(|_| rng.u8(..4) > 0).map(|c| format!("claim {c}\n")).collect();
            std::fs::write(file, format!("{HEADER_2}{kept}")).unwrap();
        }
        let arguments = [&files[0], &files[1], "--covers", &rng.u8(1..=55).to_string()];
        let run = rust(&arguments);
        assert_eq!(run, lean(&arguments), "{arguments:?}");
        covered.push(run.status == 0);
    }
    assert_mixed(&covered);
}
