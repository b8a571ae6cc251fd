//! Version 2: one rejection for each rule, no false claim from any mutation, and what claims show together.

use std::cell::RefCell;
use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::Index;
use ulam_game::certificate::{
    Certificate, CertificateError, Claim, Spelling, check_file, establishes, establishes_value, first_uncovered,
    read_file, to_text,
};
use ulam_game::emit::{EmitError, Language, Solver, graphviz};
use ulam_game::game::{Count, Game, PlayError, Player};
use ulam_game::search::Search;
use ulam_game::strategy::CertificateSolver;

use crate::common::minimax::Minimax;
use crate::common::{repository, seeded, ulam};
use crate::lift::lift;
use crate::rules::{assert_rejected, is_true, mutate, with_lines};

/// Its numbering matters to the tests.
const SAMPLE: &str = "\
ulam-certificate 2
ask any

claim numbers 9..16 lies 0.. questions 3e+4
strategy 8
perfect 2
strategy 9
ask 1 1 = 16 8
strategy 10
ask 1 1 = 16 16
won 1
lost bound 0
end
";

/// The sample with some lines replaced.
fn edited(edits: &[(usize, &str)]) -> String {
    with_lines(SAMPLE, edits)
}

fn corpus(name: &str) -> String {
    std::fs::read_to_string(repository(&format!("tests/corpus/{name}.cert"))).unwrap()
}

fn found(numbers: Count, spelling: Spelling) -> String {
    to_text([Search::new().formula(numbers).unwrap().certificate().unwrap()], spelling)
}

#[test]
fn each_claim_reads_as_a_sentence() {
    let sentences = |name: &str| check_file(&corpus(name)).unwrap().iter().map(Claim::to_string).collect::<Vec<_>>();
    assert_eq!(
        [sentences("valid/one-or-two"), sentences("valid/every-lie-with-ranges")].concat(),
        [
            "for every e, 1 number with e lies needs no question, and 2 numbers need exactly 2e+1",
            "for every e >= 2, 5 to 6 numbers with e lies need between 3e+2 and 3e+3 questions",
            "for every e >= 0, the largest game for 3e+3 questions and e lies has between 7 and 9 numbers",
        ]
    );
}

#[test]
fn a_perfect_position_needs_a_lie_for_every_three_questions() {
    assert_rejected(&edited(&[(6, "perfect 1")]), 6, "`perfect 1` is for at most 5 questions");
}

#[test]
fn a_perfect_position_must_hold_all_the_numbers() {
    let claim = |numbers: Count| edited(&[(4, &format!("claim numbers 9..{numbers} lies 0.. questions 3e+4"))]);
    assert_rejected(&claim(49), 6, "does not hold 49 candidates");
    assert_rejected(&claim(48), 11, "larger than this node");
}

#[test]
fn each_answer_must_hold_the_candidates_that_it_charges() {
    assert_rejected(&corpus("false/every-lie-yes-cannot-hold-a-lie"), 12, "cannot hold the candidates that it charges");
    assert_rejected(&corpus("false/every-lie-no-cannot-hold-a-lie"), 12, "cannot hold the candidates that it charges");
}

#[test]
fn the_answers_together_must_hold_every_class() {
    assert_rejected(&edited(&[(8, "ask 1 1 = 17 8")]), 8, "too small at entry 1");
    assert_rejected(&edited(&[(8, "ask 1 1 = 15 9")]), 8, "too small at entry 2");
}

#[test]
fn the_root_must_hold_the_numbers_at_every_entry_up_to_its_lies() {
    assert_rejected(&edited(&[(10, "ask 1 1 = 16 15")]), 11, "larger than this node");
    assert_rejected(&edited(&[(4, "claim numbers 9..16 lies 0.. questions 3e+1")]), 11, "larger than this node");
}

#[test]
fn the_last_level_must_be_in_step_with_the_constant() {
    for extra in [3, 5, 13] {
        let claim = format!("claim numbers 9..16 lies 0.. questions 3e+1..3e+{extra}");
        assert_rejected(&edited(&[(4, &claim)]), 11, &format!("must be for 3F + {extra} questions"));
    }
    assert_rejected(&edited(&[(5, "strategy 7")]), 5, "must rise one question at a time");
}

#[test]
fn a_link_must_point_into_the_level_before() {
    assert_rejected(&edited(&[(8, "ask 1 2 = 16 8")]), 8, "no entry 2");
    assert_rejected(&edited(&[(6, "ask 1 1 -")]), 6, "no entry 1");
    assert_rejected(&edited(&[(11, "won 2")]), 11, "no entry 2");
}

#[test]
fn the_loss_is_for_the_first_number_of_lies_and_the_smallest_size() {
    assert_rejected(&edited(&[(4, "claim numbers 8..16 lies 0.. questions 3e+4")]), 12, "the volume fits");
    assert_rejected(&corpus("false/every-lie-not-lost-so-early"), 23, "the volume fits");
    assert_rejected(&edited(&[(12, "")]), 11, "needs a refutation too");
}

#[test]
fn counts_and_questions_past_the_limits_cannot_overflow() {
    let huge = format!("claim numbers 9..{} lies 0.. questions 3e+4", Count::MAX);
    assert_rejected(&edited(&[(4, &huge), (6, "perfect 128"), (8, "ask 1 1 -")]), 11, "at most 2^80");
    assert_rejected(&edited(&[(8, &format!("ask 1 1 = {}", Count::MAX))]), 8, "at most 2^80");
    assert_rejected(&edited(&[(8, "ask 1 1 = 7 8")]), 8, "cannot rise");
    assert_rejected(&edited(&[(9, "strategy 502")]), 11, "at most 500 questions");
    assert_rejected(&edited(&[(5, "strategy 4294967295")]), 5, "must rise one question at a time");
}

#[test]
fn a_malformed_file_names_the_line_and_the_cause() {
    for (name, cause) in [
        ("every-lie-in-version-1", "line 4: this claim needs version 2"),
        ("one-or-two-in-version-1", "line 4: this claim needs version 2"),
        ("one-or-two-with-a-proof", "line 5: expected `end`"),
        ("every-lie-of-two-numbers", "line 4: a claim for every number of lies needs at least three numbers"),
        ("every-lie-constant-zero", "line 4: expected `3e+` and a constant from 1 to 250"),
        ("every-lie-constant-too-large", "line 4: expected `3e+` and a constant from 1 to 250"),
        ("every-lie-from-too-many-lies", "line 4: a claim names at most 32 lies"),
        ("every-lie-with-last", "line 6: expected `strategy`, and then `perfect`"),
        ("perfect-in-an-ordinary-strategy", "line 6: expected `strategy`, and then `last`"),
        ("perfect-with-too-many-lies", "line 6: a perfect position has at most 128 lies"),
        ("every-lie-too-many-counts", "line 8: expected the end of the line"),
    ] {
        let Err(CertificateError::Malformed(error)) = check_file(&corpus(&format!("malformed/{name}"))) else {
            panic!("{name}")
        };
        assert!(error.to_string().starts_with(cause), "{name}: {error}");
    }
    for length in 0..SAMPLE.trim_end().len() {
        assert!(matches!(check_file(&SAMPLE[..length]), Err(CertificateError::Malformed(_))), "{length}");
    }
}

#[test]
fn both_spellings_read_back_as_the_same_proof() {
    let [full, short] = [Spelling::Full, Spelling::Short].map(|spelling| found(768, spelling));
    assert!(short.len() < full.len());
    assert_eq!(to_text(&read_file(&short).unwrap(), Spelling::Full), full);

    let respelled = |text: &str| to_text(&read_file(text).unwrap(), Spelling::Short);
    // A count that is lowered to n needs no spare, and one above n has no short spelling.
    let fewer = (4, "claim numbers 9..15 lies 0.. questions 3e+4");
    assert!(respelled(&edited(&[fewer, (8, "ask 1 1 = 15 8"), (10, "ask 1 1 = 15 15")])).contains("9\nask 1 1 -\n"));
    assert!(respelled(&edited(&[fewer])).contains("ask 1 1 = 16 8\n"));
}

#[test]
fn a_file_is_written_in_the_oldest_version_that_holds_its_claims() {
    let ordinary = read_file(&corpus("valid/version-2-with-an-ordinary-claim")).unwrap();
    assert!(to_text(&ordinary, Spelling::Full).starts_with("ulam-certificate 1\n"));
    let both = [ordinary, read_file(&corpus("valid/one-or-two")).unwrap()].concat();
    assert!(to_text(&both, Spelling::Full).starts_with("ulam-certificate 2\n"));
    assert_eq!(to_text(&read_file(SAMPLE).unwrap(), Spelling::Full), SAMPLE);
}

/// What the claim says for so many more lies than its first, and the numbers and the constant that it wins.
fn with_more_lies(claim: &Claim, more: u32) -> Option<(Claim, Count, u32)> {
    match claim.clone() {
        Claim::NumbersWithEveryLie { numbers, from_lies, extra } => {
            let (lies, won) = (from_lies + more, *numbers.end());
            let questions = 3 * lies + extra.start()..=3 * lies + extra.end();
            Some((Claim::Numbers { numbers, lies, questions }, won, *extra.end()))
        }
        Claim::LargestWithEveryLie { largest, from_lies, extra } => {
            let (lies, won) = (from_lies + more, *largest.start());
            Some((Claim::Largest { largest, lies, questions: 3 * lies + extra }, won, extra))
        }
        _ => None,
    }
}

/// Holds a certificate to the ordinary rules and to minimax, and returns how often each could speak.
fn hold_to_the_oracles(certificate: &Certificate, minimax: &mut Minimax) -> [u32; 2] {
    let (text, mut spoke) = (to_text([certificate], Spelling::Full), [0; 2]);
    for more in [0, 1, 2, 5] {
        let Some((claim, numbers, extra)) = with_more_lies(certificate.claim(), more) else { break };
        if let Some(lifted) = lift(&text, numbers, extra as usize, more as usize) {
            assert_eq!(check_file(&lifted).map(drop), Ok(()), "{more} more lies than in\n{text}");
            spoke[0] += 1;
        }
        let verdict = is_true(&claim, minimax);
        assert_ne!(verdict, Some(false), "{claim}, by\n{text}");
        spoke[1] += u32::from(verdict.is_some());
    }
    spoke
}

#[test]
fn a_strategy_written_out_for_more_lies_passes_the_ordinary_rules() {
    for numbers in [3, 8, 28, 50, 154] {
        let certificate = &read_file(&found(numbers, Spelling::Short)).unwrap()[0];
        assert_eq!(hold_to_the_oracles(certificate, &mut Minimax::default())[0], 4, "{numbers}");
    }
    let too_many = edited(&[(8, "ask 1 1 = 17 9"), (10, "ask 1 1 = 17 17")]);
    assert!(matches!(check_file(&lift(&too_many, 17, 4, 1).unwrap()), Err(CertificateError::Rejected(_))));
}

#[test]
fn no_mutation_gets_a_false_claim_or_a_false_strategy_accepted() {
    let names = ["every-lie", "every-lie-with-spares", "every-lie-with-ranges", "every-lie-by-a-lemma"];
    let mut originals: Vec<String> = names.map(|name| corpus(&format!("valid/{name}"))).into();
    originals.extend([4, 6, 12].map(|numbers| found(numbers, Spelling::Full)));

    let state = RefCell::new((Minimax::default(), HashSet::new(), [0; 2]));
    proptest!(seeded(30_000), |(original in prop::sample::select(originals), mutations in prop::collection::vec(any::<(u8, Index, Index)>(), 1..4))| {
        let (minimax, seen, spoke) = &mut *state.borrow_mut();
        for certificate in read_file(&mutations.into_iter().fold(original, |text, mutation| mutate(&text, mutation))).unwrap_or_default() {
            if seen.insert(to_text([&certificate], Spelling::Full)) {
                let [by_rules, by_minimax] = hold_to_the_oracles(&certificate, minimax);
                *spoke = [spoke[0] + by_rules, spoke[1] + by_minimax];
            }
        }
    });
    let (.., spoke) = state.into_inner();
    assert!(spoke.iter().all(|&times| times > 200), "the mutations must reach both oracles: {spoke:?}");
}

#[test]
fn an_expectation_takes_a_claim_as_what_it_says_for_so_many_lies() {
    let claims = [Claim::NumbersWithEveryLie { numbers: 29..=50, from_lies: 1, extra: 6..=6 }];
    assert!(establishes(&claims, Game::new(29, 1).unwrap(), 9));
    assert!(establishes_value(&claims, 50, u32::MAX, 3 * u64::from(u32::MAX) + 6));
    for (numbers, lies, questions) in [(28, 40, 126), (51, 40, 126), (50, 40, 125), (50, 40, 127), (50, 0, 6)] {
        assert!(!establishes_value(&claims, numbers, lies, questions), "{numbers},{lies},{questions}");
    }
    let largest = |largest, extra| Claim::LargestWithEveryLie { largest, from_lies: 1, extra };
    assert!(establishes_value(&[largest(28..=28, 5), largest(50..=50, 6)], 29, 40, 126));
    assert!(!establishes_value(&[largest(28..=29, 5), largest(50..=50, 6)], 29, 40, 126));
    assert!(!establishes_value(&[largest(28..=28, 5), largest(49..=50, 6)], 50, 40, 126));
}

#[test]
fn one_or_two_says_what_minimax_finds_and_nothing_else() {
    let mut minimax = Minimax::default();
    for (numbers, lies) in (1..=3).flat_map(|numbers| (0..5).map(move |lies| (numbers, lies))) {
        let value = minimax.value(&[vec![numbers], vec![0; lies as usize]].concat());
        let shown = (0..20).filter(|&questions| establishes_value(&[Claim::OneOrTwo], numbers.into(), lies, questions));
        assert_eq!(Vec::from_iter(shown), Vec::from_iter((numbers < 3).then_some(u64::from(value))));
    }
}

#[test]
fn the_first_uncovered_game_is_the_one_that_trying_each_finds() {
    let mut claims = check_file(&corpus("valid/every-lie-up-to-eight")).unwrap();
    claims.extend([
        Claim::LargestWithEveryLie { largest: 16..=16, from_lies: 2, extra: 4 },
        Claim::Largest { largest: 16..=16, lies: 0, questions: 4 },
        Claim::Largest { largest: 12..=16, lies: 1, questions: 7 },
        Claim::Numbers { numbers: 14..=16, lies: 1, questions: 7..=7 },
    ]);
    let mut answers = HashSet::new();
    for subset in 0..1 << claims.len() {
        let chosen = claims.iter().enumerate().filter(|(index, _)| subset >> index & 1 == 1);
        let claims: Vec<Claim> = chosen.map(|(_, claim)| claim.clone()).collect();
        for max_numbers in [2, 8, 16, 17] {
            let mut games = (0..40).flat_map(|lies| (1..=max_numbers).map(move |numbers| (numbers, lies)));
            let is_open = |&(numbers, lies): &(Count, u32)| {
                !(0..3 * u64::from(lies) + 6).any(|questions| establishes_value(&claims, numbers, lies, questions))
            };
            let first = first_uncovered(&claims, max_numbers);
            assert_eq!(first, games.find(is_open), "{claims:?}");
            answers.insert(first);
        }
    }
    assert!(answers.is_superset(&[None, Some((3, 0)), Some((13, 1)), Some((9, 2)), Some((17, 0))].into()));
}

#[test]
fn ordinary_claims_for_every_playable_game_do_not_cover_the_rest() {
    let claims = Vec::from_iter((0..=32).map(|lies| Claim::Numbers { numbers: 1..=1, lies, questions: 0..=0 }));
    assert_eq!(first_uncovered(&claims, 1), Some((1, 33)));
}

#[test]
fn what_plays_or_draws_a_certificate_refuses_one_for_every_number_of_lies() {
    let certificates = read_file(&corpus("valid/every-lie-up-to-eight")).unwrap();
    let game = Game::new(2, 1).unwrap();
    assert!(certificates.iter().all(|certificate| certificate.claim().largest_game().is_none()));
    assert!(certificates.iter().all(|certificate| graphviz(certificate).contains("Only a strategy for one number")));
    assert!(matches!(CertificateSolver::new(&certificates).new_game(game), Err(PlayError::CannotPlay(_))));
    assert!(matches!(Solver::new(Language::C, game, &certificates), Err(EmitError::NoStrategy(_))));

    let file = repository("tests/corpus/valid/every-lie.cert").display().to_string();
    ulam(&["verify", &file]).expect(2, "only one for a single game can be played");
    ulam(&["replay", "--answers", "Y", "-n", "9", &file]).expect(2, "only one for a single game can be played");
}
