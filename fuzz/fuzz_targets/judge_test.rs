//! The judge's test file reads back as it would be written, with a budget that the judge can play.
#![no_main]

use ulam_game::internal::{Interactor, write_start};
use ulam_game::verify::{Challenge, Protocol};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok((game, budget)) = Interactor::read_test(text) else { return };
    assert!(budget <= Some(Challenge::MAX_BUDGET));
    let written = format!("{} {}", write_start(game), budget.map_or(String::new(), |most| most.to_string()));
    assert_eq!(Interactor::read_test(&written), Ok((game, budget)));
});
