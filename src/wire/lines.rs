//! The line protocol: the one place where its messages are read and written.
//!
//! ```text
//! judge:  N E            a game starts
//! solver: ? K ITEM...    K items, each a number or an inclusive range A-B
//! judge:  YES | NO
//! solver: ! X
//! ```

use std::io::BufRead;
use std::ops::RangeInclusive;

use super::OwnedMove;
use crate::game::{Answer, Candidate, Count, Game, GameError, Move, PlayError, Protocol, Question};
use crate::text::{advice, counted, excerpt, parse_plain};

/// The most items in a question.
const MAX_ITEMS: usize = 1 << 20;

/// No word of the protocol is longer, and an error message shows no more.
const MAX_WORD_BYTES: usize = 64;

/// The most white space before a word, so that an endless stream of it ends.
const MAX_GAP_BYTES: usize = 1 << 16;

/// [`Game::new`] for a reader, whose number of lies may be as wide as any count.
pub fn typed_game(numbers: Count, lies: Count) -> Result<Game, GameError> {
    Game::new(numbers, lies.try_into().unwrap_or(u32::MAX))
}

/// The judge's line that starts a game. An answer's line is the [`Answer`] as it prints.
pub fn write_start(game: Game) -> String {
    format!("{} {}", game.numbers(), game.lies())
}

/// Reads the line that starts a game.
pub fn read_start(line: &str) -> Result<Game, String> {
    let words: Vec<&str> = line.split_whitespace().take(3).collect();
    let figures = if let [numbers, lies] = words[..] { parse_plain(numbers).zip(parse_plain(lies)) } else { None };
    let (numbers, lies) = figures.ok_or_else(|| format!("expected `N E`, found {}", excerpt(line.trim())))?;
    typed_game(numbers, lies).map_err(|error| error.to_string())
}

/// Reads `YES` or `NO`, in upper or lower case.
pub fn read_answer(word: &str) -> Option<Answer> {
    Answer::BOTH.into_iter().find(|answer| word.trim().eq_ignore_ascii_case(&answer.to_string()))
}

/// Reads a set as a person types it: numbers and ranges, with spaces or commas between them.
pub fn read_set(protocol: Protocol, text: &str, game: Game) -> Result<Question, PlayError> {
    let items = text.split(|letter: char| letter == ',' || letter.is_whitespace());
    items.filter(|item| !item.is_empty()).map(|item| read_item(protocol, item, game)).collect()
}

/// The solver's line for a move.
pub fn write_move(protocol: Protocol, made: Move<'_>) -> String {
    match made {
        Move::Ask(question) => format!("? {} {}", question.ranges().len(), protocol.write_set(question)).trim().into(),
        Move::Name(number) => format!("! {}", protocol.write_number(number)),
    }
}

/// Reads a move, unless the input ends first. All its numbers are in the game. Any white space separates its words, and
/// the last is ended by white space or by the end of the input. Nothing after it is consumed.
pub fn read_move(protocol: Protocol, input: &mut impl BufRead, game: Game) -> Result<Option<OwnedMove>, PlayError> {
    let mut buffer = Vec::new();
    match read_word(input, &mut buffer)? {
        "" => Ok(None),
        "?" => {
            let word = read_word(input, &mut buffer)?;
            let items = parse_plain::<u128>(word).filter(|&items| items <= MAX_ITEMS as u128);
            let items = items.ok_or_else(|| unexpected("the number of items after `?`, at most 2^20", word))?;
            let item = |index| match read_word(input, &mut buffer)? {
                word @ ("" | "?" | "!") => {
                    Err(unexpected(&format!("{}, but after {index}", counted(items, "item")), word))
                }
                word => read_item(protocol, word, game),
            };
            (0..items).map(item).collect::<Result<_, _>>().map(|question| Some(OwnedMove::Ask(question)))
        }
        "!" => {
            let word = read_word(input, &mut buffer)?;
            let named = word.parse::<i128>().map_err(|_| unexpected("a number after `!`", word))?;
            let inside = named.try_into().ok().and_then(|named| candidate(protocol, named, game));
            Ok(Some(OwnedMove::Name(inside.ok_or(PlayError::NamedOutside(named))?)))
        }
        word => {
            let hint = match word.as_bytes()[0] {
                b'?' | b'!' => "put a space after it",
                b'0'..=b'9' => "did the last question have more items than its count, or is this a debug print?",
                _ => "if this is a debug print, write it to stderr",
            };
            Err(PlayError::Malformed(format!("{}; {hint}", unexpected("`?` or `!`", word))))
        }
    }
}

fn read_item(protocol: Protocol, item: &str, game: Game) -> Result<RangeInclusive<Candidate>, PlayError> {
    let (first, last) = item.split_once('-').unwrap_or((item, item));
    let (first, last) =
        parse_plain(first).zip(parse_plain(last)).ok_or_else(|| unexpected("a number or a range A-B", item))?;
    let inside = |end: u128| {
        candidate(protocol, end, game).ok_or_else(|| {
            let (lowest, highest) = (protocol.write_number(0), protocol.write_number(game.last()));
            let hint = if end == game.numbers() { format!("; {}", advice::ONE_BASED) } else { String::new() };
            PlayError::Malformed(format!("it asked about {end}, but the numbers are {lowest} to {highest}{hint}"))
        })
    };
    match first <= last {
        true => Ok(inside(first)?..=inside(last)?),
        false => Err(PlayError::Malformed(format!("the range {item} runs backwards"))),
    }
}

fn candidate(protocol: Protocol, written: u128, game: Game) -> Option<Candidate> {
    written.checked_sub(protocol.write_number(0))?.try_into().ok().filter(|&number| number <= game.last())
}

fn unexpected(what: &str, word: &str) -> PlayError {
    let found = if word.is_empty() { "the end of the output".into() } else { excerpt(word) };
    PlayError::Malformed(format!("expected {what}, found {found}"))
}

/// The next word, which is empty at the end of the input.
fn read_word<'a>(input: &mut impl BufRead, word: &'a mut Vec<u8>) -> Result<&'a str, PlayError> {
    let is_space = |byte: &&u8| matches!(byte, b' ' | b'\t'..=b'\r');
    let mut gap = 0;
    word.clear();
    loop {
        let bytes = input
            .fill_buf()
            .map_err(|error| error.downcast().unwrap_or_else(|error| PlayError::Stopped(error.to_string())))?;
        let skipped = if word.is_empty() { bytes.iter().take_while(is_space).count() } else { 0 };
        let length = bytes[skipped..].iter().take_while(|byte| !is_space(byte)).count();
        word.extend(&bytes[skipped..skipped + length]);
        let is_whole = bytes.is_empty() || skipped + length < bytes.len();
        input.consume(skipped + length);
        gap += skipped;
        if gap > MAX_GAP_BYTES {
            return Err(PlayError::Malformed("a flood of white space came instead of a move".into()));
        } else if word.len() > MAX_WORD_BYTES {
            return Err(unexpected("a word of at most 64 bytes", &String::from_utf8_lossy(word)));
        } else if is_whole {
            return str::from_utf8(word).map_err(|_| unexpected("UTF-8", &String::from_utf8_lossy(word)));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use proptest::prelude::*;

    use super::*;
    use crate::walk::referee::tests::rounds;

    fn read(protocol: Protocol, text: &str) -> Result<OwnedMove, String> {
        // A buffer of one byte cuts every word in pieces.
        let mut input = BufReader::with_capacity(1, text.as_bytes());
        let made = read_move(protocol, &mut input, Game::new(30, 1).unwrap());
        made.map_err(|error| error.to_string())?.ok_or("no move".into())
    }

    proptest! {
        #![proptest_config(crate::seeded(64))]

        #[test]
        fn a_question_reads_as_it_was_written(rounds in rounds(30), gap in "[ \t\r\n]{1,3}") {
            for (question, _) in rounds {
                for protocol in [Protocol::ZeroBased, Protocol::OneBased] {
                    let text = write_move(protocol, Move::Ask(&question)).replace(' ', &gap);
                    prop_assert_eq!(read(protocol, &text), Ok(OwnedMove::Ask(question.clone())));
                    let typed = protocol.write_set(&question).replace(' ', ", ");
                    prop_assert_eq!(&read_set(protocol, &typed, Game::new(30, 1).unwrap()).unwrap(), &question);
                }
            }
        }
    }

    #[test]
    fn one_based_numbers_reach_2_to_the_64() {
        let (game, text) = (Game::new(1 << 64, 0).unwrap(), "! 18446744073709551616");
        assert_eq!(read_move(Protocol::OneBased, &mut text.as_bytes(), game), Ok(Some(OwnedMove::Name(u64::MAX))));
        assert_eq!(write_move(Protocol::OneBased, Move::Name(u64::MAX)), text);
    }

    #[test]
    fn what_is_no_move_is_refused_with_its_cause() {
        for (text, cause) in [
            (" \n", "no move"),
            ("lo=3", "write it to stderr"),
            ("?1 4", "put a space"),
            ("? x", "the number of items"),
            ("? 9999999 1", "at most 2^20"),
            ("? 2 4\n! 4", "expected 2 items, but after 1"),
            ("? 1 -4", "a number or a range"),
            ("? 1 5-4", "runs backwards"),
            ("? 1 2-30", "about 30, but the numbers are 0 to 29; the protocol can also"),
            ("! -1", "-1"),
            ("! 30", "30"),
            ("!", "the end of the output"),
            (&format!("! {}", "0".repeat(99)), "at most 64 bytes"),
            (&" ".repeat(1 << 17), "flood"),
        ] {
            let error = read(Protocol::ZeroBased, text).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
        assert!(read(Protocol::OneBased, "? 1 0").unwrap_err().contains("the numbers are 1 to 30"));
    }
}
