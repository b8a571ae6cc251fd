//! No text may crash the checker, and what it accepts must be true and, for a single game, playable.
#![no_main]

use ulam_game::certificate::{Claim, Spelling, check_file, read_file, to_text};
use ulam_game::game::{Answer, Game, Player};
use ulam_game::search::Search;
use ulam_game::strategy::CertificateSolver;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(certificates) = read_file(text) else { return };
    for spelling in [Spelling::Short, Spelling::Full] {
        let claims = check_file(&to_text(&certificates, spelling)).unwrap();
        assert!(claims.iter().eq(certificates.iter().map(|certificate| certificate.claim())));
    }
    for certificate in &certificates {
        agree_on_a_few_lies(certificate.claim());
        let (position, questions) = match (certificate.claim(), certificate.claim().largest_game()) {
            (Claim::Position { position, questions }, _) => (position.clone(), questions.clone()),
            (Claim::Numbers { numbers, questions, .. }, Some(game)) if numbers.contains(&game.numbers()) => {
                (game.start(), questions.clone())
            }
            (Claim::Largest { questions, .. }, Some(game)) => (game.start(), 0..=*questions),
            _ => continue,
        };
        let truth = Search::new().effort(10_000).solve(&position).questions();
        assert!(truth.lower() <= *questions.end() && truth.upper().is_none_or(|upper| upper >= *questions.start()));

        let mut solver = CertificateSolver::new(std::slice::from_ref(certificate));
        solver.resume(&position).unwrap();
        let answers = text.bytes().cycle().map(|byte| Answer::BOTH[usize::from(byte % 2)]);
        answers.take(*questions.end() as usize).for_each(|answer| drop(solver.answer(answer)));
        assert!(solver.result().is_some());
    }
});

/// A claim for every number of lies is held to the search for the first few that it speaks of.
fn agree_on_a_few_lies(claim: &Claim) {
    let (won, lost, from_lies, fewest, most) = match claim {
        Claim::NumbersWithEveryLie { numbers, from_lies, extra } => {
            (*numbers.end(), *numbers.start(), from_lies, *extra.start(), *extra.end())
        }
        Claim::LargestWithEveryLie { largest, from_lies, extra } => {
            (*largest.start(), largest.end() + 1, from_lies, extra + 1, *extra)
        }
        _ => return,
    };
    for lies in *from_lies..from_lies + 3 {
        let truth =
            |numbers| Some(Search::new().effort(10_000).solve(&Game::new(numbers, lies).ok()?.start()).questions());
        assert!(truth(won).is_none_or(|truth| truth.lower() <= 3 * lies + most));
        assert!(truth(lost).and_then(|truth| truth.upper()).is_none_or(|upper| upper >= 3 * lies + fewest));
    }
}
