//! Values for every number of lies: `Search::row`, `ulam solve` and `ulam check`.

use serde_json::json;
use ulam_game::game::{Game, GameError};
use ulam_game::search::{Estimate, Search};

use crate::common::minimax::Minimax;
use crate::common::{Run, shell};

/// Runs lines of the shell in one scratch folder.
pub fn scratch() -> impl Fn(&str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    move |line| shell(line).current_dir(&folder).output().unwrap().into()
}

#[test]
fn a_row_agrees_with_minimax() {
    let mut minimax = Minimax::default();
    for (numbers, most_lies) in [(1, 6), (2, 6), (3, 5), (4, 4), (5, 3), (9, 2), (17, 1), (28, 1), (29, 1)] {
        let row = Search::new().row(numbers.into()).unwrap();
        for lies in 0..=most_lies {
            let value = minimax.value(&[vec![numbers], vec![0; lies as usize]].concat());
            assert_eq!(row.questions(lies), Estimate::Exact(value.into()), "{numbers}, {lies}");
        }
    }
}

#[test]
fn a_formula_holds_from_its_first_lies_on_and_not_before() {
    for numbers in [29, 50, 51, 88, 89, 154, 155, 264, 265, 1000, 10_000] {
        let formula = Search::new().formula(numbers).unwrap();
        let first = formula.first_lies();
        for lies in first.saturating_sub(1)..first + 3 {
            let value = Search::new().solve(&Game::new(numbers, lies).unwrap().start()).questions().exact().unwrap();
            assert_eq!(formula.constant() == Estimate::Exact(value - 3 * lies), lies >= first, "{numbers}, {lies}");
            assert_eq!(formula.questions(lies), (lies >= first).then_some(Estimate::Exact(value.into())));
        }
    }
    assert_eq!(Search::new().row(0).unwrap_err(), GameError::NoNumbers);
}

#[test]
fn a_billion_lies_are_solved_with_a_certificate_that_shows_the_value() {
    let run = scratch();
    for (numbers, value) in [(1, 0u64), (2, 2_000_000_001), (3, 3_000_000_002), (1000, 3_000_000_012)] {
        run(&format!("ulam solve {numbers} --lies 10^9 --certificate x.cert")).expect(0, &format!("exactly {value} "));
        run(&format!("ulam check x.cert --expect {numbers},10^9,{value}")).expect(0, "for every e");
        run(&format!("ulam check x.cert --expect {numbers},10^9,{}", value + 1)).expect(1, "NOT AS EXPECTED");
    }
    run("ulam check x.cert --expect 1000,10^9+1,5").expect(2, "at most 10^9 lies");
    run("ulam solve 1000 --lies 33").expect(0, "Why 110 cannot do").expect(0, "17 questions cannot do with 2 lies");
    run("ulam solve 3 --lies 32 --certificate x.cert && head -1 x.cert").expect(0, "ulam-certificate 1");

    let json = run("ulam solve 1000 --lies 10^9 --json").json();
    assert_eq!((&json["questions"], &json["lies"]), (&json!(3_000_000_012u64), &json!(1_000_000_000)));
    let formula = json!({"text": "3e+12", "from_lies": 2, "per_lie": 3, "lower": 12, "upper": 12, "constant": 12});
    assert_eq!(json["formula"], formula);
}

#[test]
fn the_certificate_of_a_row_shows_all_of_it() {
    let run = scratch();
    let json = run("ulam solve 1000 --lies all --json --certificate row.cert").expect(0, "3e+12").json();
    let values: Vec<_> = json["rows"].as_array().unwrap().iter().map(|row| row["questions"].clone()).collect();
    assert_eq!(values, [10, 14, 18]);
    for (lies, value) in [(0, 10), (1, 14), (2, 18), (3, 21), (1000, 3012)] {
        run(&format!("ulam check row.cert --expect 1000,{lies},{value}")).expect(0, "");
    }
    run("ulam verify row.cert --lies 1").expect(0, "optimal");
}

#[test]
fn with_too_little_effort_a_bound_does_not_pass_for_a_value() {
    let run = scratch();
    run("ulam solve 2^40 --lies 100 --effort 0 --certificate x.cert").expect(3, "at least 354 questions");
    run("ulam check x.cert").expect(2, "x.cert");
    run("ulam solve 10^6 --lies 100 --effort 0 --certificate x.cert").expect(3, "between 326 and 329 questions");
    run("ulam check x.cert --expect 10^6,100,329").expect(1, "between 3e+26 and 3e+29");
    let json = run("ulam solve 10^6 --lies all --effort 0 --json").expect(3, "3e+26..3e+29").json();
    assert_eq!((&json["formula"]["constant"], &json["formula"]["upper"]), (&json!(null), &json!(29)));
}

#[test]
fn what_a_formula_cannot_give_is_refused_with_the_reason() {
    let run = scratch();
    for lies in ["33", "all"] {
        run(&format!("ulam solve 9 --lies {lies} --ask comparison")).expect(2, "has no formula");
        run(&format!("ulam solve --state 1,2 --lies {lies}")).expect(2, "--state has one count for each");
        run(&format!("ulam solve 9 --lies {lies} --dot x.dot")).expect(2, "a game that can be played");
        run(&format!("ulam solve 0 --lies {lies}")).expect(2, "at least one number");
        run(&format!("ulam solve 2^64+1 --lies {lies}")).expect(2, "at most 2^64 numbers");
    }
}

#[test]
fn files_cover_a_size_only_together_and_only_if_they_pass() {
    let run = scratch();
    run("for n in 2 3 4; do ulam solve $n --lies all --certificate $n.cert; done").expect(0, "");
    let json = run("ulam check *.cert --covers 4 --json").expect(0, "").json();
    assert_eq!(json["covers"], json!({"max_n": "4", "covered": true, "uncovered": null}));
    run("ulam check *.cert --covers 5")
        .expect(1, "NOT COVERED, the files do not show the value for 5 numbers with 0 lies");

    let json = run("sed s/3e+2/3e+1/ 4.cert > x && ulam check 2.cert 3.cert x --covers 4 --json").expect(1, "").json();
    assert_eq!((&json["valid"], &json["covers"]["uncovered"]), (&json!(false), &json!({"n": "4", "lies": 0})));
    run("ulam check 2.cert --covers 0").expect(2, "at least one number");
}
