//! A strategy for Ulam's game is the shortest error-correcting code for a channel with feedback.
//!
//! The message is the secret number, a bit is an answer, and a flipped bit is a lie. The sender hears
//! which bit arrived, so both ends keep the same solver and know what the next bit stands for.

use ulam_game::Solver;
use ulam_game::game::{Answer, Game, Move, PlayError, Player};
use ulam_game::search::Search;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// The code for 32-bit messages of which up to three bits are flipped.
fn code() -> Outcome<Solver> {
    Ok(Solver::new(Game::new(1 << 32, 3)?, Search::new())?)
}

fn answer(bit: bool) -> Answer {
    if bit { Answer::Yes } else { Answer::No }
}

struct Encoder {
    solver: Solver,
    message: u32,
}

impl Encoder {
    /// The next bit to send, until the other end has the message.
    fn next_bit(&mut self) -> Result<Option<bool>, PlayError> {
        Ok(match self.solver.next_move()? {
            Move::Ask(question) => Some(question.contains(self.message.into())),
            Move::Name(_) => None,
        })
    }

    fn take_feedback(&mut self, arrived: bool) -> Result<(), PlayError> {
        self.solver.answer(answer(arrived))
    }
}

struct Decoder(Solver);

impl Decoder {
    /// The message, once this bit settles it.
    fn receive(&mut self, bit: bool) -> Result<Option<u64>, PlayError> {
        self.0.answer(answer(bit))?;
        Ok(if let Move::Name(message) = self.0.next_move()? { Some(message) } else { None })
    }
}

/// Sends a message through a channel that flips the bits at these places. Returns what is decoded, and the bits sent.
fn transmit(code: &Solver, message: u32, flipped: &[u32]) -> Outcome<(Option<u64>, u32)> {
    let (mut encoder, mut decoder) = (Encoder { solver: code.clone(), message }, Decoder(code.clone()));
    let (mut decoded, mut sent) = (None, 0);
    while let Some(bit) = encoder.next_bit()? {
        let arrived = bit != flipped.contains(&sent);
        decoded = decoder.receive(arrived)?;
        encoder.take_feedback(arrived)?;
        sent += 1;
    }
    Ok((decoded, sent))
}

fn main() -> Outcome<()> {
    let code = code()?;
    println!("32 bits with 3 errors take at most {} bits; optimal: {}", code.worst_case(), code.is_optimal());
    let (decoded, sent) = transmit(&code, 0xDEAD_BEEF, &[3, 17, 40])?;
    println!("decoded {:#X} from {sent} bits", decoded.ok_or("nothing was decoded")?);
    Ok(())
}

#[test]
fn three_errors_are_corrected_and_four_need_not_be() {
    let code = code().unwrap();
    for place in 0..44 {
        let (message, flipped) = (0x9E37_79B9_u32.wrapping_mul(place), [place / 3, place, 43 - place / 2]);
        let (decoded, sent) = transmit(&code, message, &flipped).unwrap();
        assert!(decoded == Some(message.into()) && sent <= code.worst_case());
    }
    assert_ne!(transmit(&code, 7, &[0, 1, 2, 3]).unwrap().0, Some(7));
}
