//! A message of the line protocol stays within its game, reads back, and reads alike in any pieces.
#![no_main]

use std::io::BufReader;

use ulam_game::game::Game;
use ulam_game::internal::{OwnedMove};
use ulam_game::verify::{Protocol};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    if let Ok(game) = Protocol::read_start(&text) {
        assert_eq!(Protocol::read_start(&Protocol::write_start(game)), Ok(game));
    }
    for (protocol, numbers) in [(Protocol::ZeroBased, 2048), (Protocol::OneBased, 1 << 64)] {
        let game = Game::new(numbers, 1).unwrap();
        if let Ok(set) = protocol.read_set(&text, game) {
            assert!(set.last() <= Some(game.last()));
            assert_eq!(protocol.read_set(&protocol.write_set(&set), game), Ok(set));
        }
        let whole = protocol.read_move(&mut &bytes[..], game).ok();
        assert_eq!(protocol.read_move(&mut BufReader::with_capacity(1, bytes), game).ok(), whole);
        let Some(made) = whole else { continue };
        match &made {
            OwnedMove::Ask(question) => assert!(question.last() <= Some(game.last())),
            OwnedMove::Name(number) => assert!(*number <= game.last()),
        }
        assert_eq!(protocol.read_move(&mut protocol.write_move(made.as_move()).as_bytes(), game).ok(), Some(made));
    }
});
