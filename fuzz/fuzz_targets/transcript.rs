//! A transcript reads back as it is written, and each of its games is legal and can be shown.
#![no_main]

use ulam_game::internal::Replay;
use ulam_game::verify::{Challenge, Protocol, Transcript};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for protocol in [Protocol::ZeroBased, Protocol::OneBased] {
        let Ok(transcript) = Transcript::read(text, protocol) else { continue };
        for written_as in [Protocol::ZeroBased, Protocol::OneBased] {
            assert_eq!(Transcript::read(&transcript.write(written_as), written_as).as_ref(), Ok(&transcript));
        }
        for record in &transcript.games {
            let replay = Replay::show([(Challenge::new(record.game, Challenge::MAX_BUDGET), record)], protocol);
            let fits = |number| record.lies_against(number).len() <= record.game.lies() as usize;
            let possible = record.possible();
            assert!(possible.last().is_some_and(fits));
            let is_won = possible.count() == 1 && record.named == possible.last();
            assert_eq!(replay.to_string().starts_with("won"), is_won);
        }
    }
});
