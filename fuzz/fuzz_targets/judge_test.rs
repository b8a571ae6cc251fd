//! The judge's test file reads back as it would be written, with a budget and a secret that the judge can play.
#![no_main]

use ulam_game::internal::{Opponent, TestFile, write_start};
use ulam_game::verify::{Challenge, Protocol};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(test) = TestFile::read(text, Protocol::OneBased) else { return };
    assert!(test.budget <= Some(Challenge::MAX_BUDGET));
    let opponent = match test.opponent {
        Opponent::Secret { secret, lying, seed } => {
            assert!(secret <= test.game.last());
            format!("secret {secret}\nlying {lying:?}\nseed {seed}")
        }
        Opponent::Hardest(seed) => format!("seed {seed}"),
        Opponent::Script(_) => unreachable!("a test file has no script"),
    };
    let budget = test.budget.map_or(String::new(), |most| most.to_string());
    let written = format!("{} {budget}\n{opponent}", write_start(test.game));
    assert_eq!(TestFile::read(&written, Protocol::ZeroBased), Ok(test));
});
