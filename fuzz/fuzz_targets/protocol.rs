//! A message of the line protocol stays within its game, reads back, and reads alike in any pieces.
#![no_main]

use std::io::BufReader;

use ulam_game::game::Game;
use ulam_game::internal::{OwnedMove, read_move, read_set, read_start, write_move, write_start};
use ulam_game::verify::Protocol;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    if let Ok(game) = read_start(&text) {
        assert_eq!(read_start(&write_start(game)), Ok(game));
    }
    for (protocol, numbers) in [(Protocol::ZeroBased, 2048), (Protocol::OneBased, 1 << 64)] {
        let game = Game::new(numbers, 1).unwrap();
        if let Ok(set) = read_set(protocol, &text, game) {
            assert!(set.last() <= Some(game.last()));
            assert_eq!(read_set(protocol, &protocol.write_set(&set), game), Ok(set));
        }
        let whole = read_move(protocol, &mut &bytes[..], game).ok().flatten();
        assert_eq!(read_move(protocol, &mut BufReader::with_capacity(1, bytes), game).ok().flatten(), whole);
        let Some(made) = whole else { continue };
        match &made {
            OwnedMove::Ask(question) => assert!(question.last() <= Some(game.last())),
            OwnedMove::Name(number) => assert!(*number <= game.last()),
        }
        assert_eq!(
            read_move(protocol, &mut write_move(protocol, made.as_move()).as_bytes(), game).ok().flatten(),
            Some(made)
        );
    }
});
