//! Games as Kattis `.interaction` files: the judge's lines begin with `<`, the solver's with `>`.
//! A line `---` ends a pass, and so the game that is being played.

use std::fmt::Write;

use super::OwnedMove;
use super::lines::{read_answer, read_move, read_start, write_move, write_start};
use crate::game::{Ask, Move, PlayError, Protocol};
use crate::text::{ParseError, advice, excerpt, unmarked};
use crate::walk::{Challenge, Counterexample, Record, Referee, Round};

/// With these, reading takes time and memory in proportion to the file. No walk writes more.
const MAX_GAMES: usize = 1 << 20;
const MAX_ROUNDS: usize = Challenge::MAX_BUDGET as usize + 1;

/// The games that one run of a solver played, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transcript {
    /// At least one, if it was read from a file. All answers are legal then, too.
    pub games: Vec<Record>,
}

impl Transcript {
    /// A transcript of these games.
    pub fn new(games: impl IntoIterator<Item = Record>) -> Self {
        Self { games: games.into_iter().collect() }
    }

    /// The same games, held to other questions. The file does not say which were allowed.
    pub fn with_ask(mut self, ask: Ask) -> Self {
        self.games.iter_mut().for_each(|record| record.game = record.game.with_ask(ask));
        self
    }

    /// The text of the file.
    pub fn write(&self, protocol: Protocol) -> String {
        let mut text = String::new();
        for record in &self.games {
            _ = writeln!(text, "<{}", write_start(record.game));
            for round in &record.rounds {
                _ = writeln!(text, ">{}\n<{}", write_move(protocol, Move::Ask(&round.question)), round.answer);
            }
            if let Some(last) = record.named.map(Move::Name).or(record.unanswered.as_ref().map(Move::Ask)) {
                _ = writeln!(text, ">{}", write_move(protocol, last));
            }
        }
        text
    }

    /// Reads the text of a file. A game may break off anywhere.
    pub fn read(text: &str, protocol: Protocol) -> Result<Self, ParseError> {
        let mut reader = Reader { protocol, games: Vec::new(), referee: None, said: String::new(), said_at: 1 };
        let text = unmarked(text).replace("\r\n", "\n");
        for (number, line) in (1..).zip(text.split(['\n', '\r']).map(str::trim)) {
            if let Some(said) = line.strip_prefix('>') {
                reader.said_at = if reader.said.is_empty() { number } else { reader.said_at };
                reader.said.extend([said, "\n"]);
            } else if let Some(message) = line.strip_prefix('<') {
                reader.take_move()?;
                reader.hear_judge(message).map_err(|reason| ParseError { line: number, reason })?;
            } else if line == "---" {
                reader.take_move()?;
                reader.referee = None;
            } else if !line.is_empty() {
                let reason = format!("a line begins with `<` or `>`, but this is {}", excerpt(line));
                return Err(ParseError { line: number, reason });
            }
        }
        reader.take_move()?;
        match reader.games.is_empty() {
            true => Err(ParseError { line: 1, reason: "there is no game; the first line is like `<2048 1`".into() }),
            false => Ok(Self { games: reader.games }),
        }
    }
}

impl Counterexample {
    /// The games that it takes to see the fault again.
    pub fn transcript(&self) -> Transcript {
        Transcript::new(self.earlier.iter().cloned().chain([self.record()]))
    }
}

struct Reader {
    protocol: Protocol,
    games: Vec<Record>,
    /// The account of the last game, until its pass ends.
    referee: Option<Referee>,
    /// What the solver has said since the judge last spoke, and on which line it began.
    said: String,
    said_at: usize,
}

impl Reader {
    fn take_move(&mut self) -> Result<(), ParseError> {
        let said = std::mem::take(&mut self.said);
        let error = |reason: String| ParseError { line: self.said_at, reason };
        if said.trim().is_empty() {
            return Ok(());
        }
        let record = self.games.last_mut().filter(|_| self.referee.is_some());
        let record = record.ok_or_else(|| error("the solver speaks before a game starts".into()))?;
        let mut rest = said.as_bytes();
        let made = read_move(self.protocol, &mut rest, record.game).map_err(|cause| match cause {
            PlayError::NamedOutside(named) if u128::try_from(named) == Ok(record.game.numbers()) => {
                error(format!("{cause}; {}", advice::ONE_BASED))
            }
            cause => error(cause.to_string()),
        })?;
        if !rest.trim_ascii().is_empty() {
            return Err(error(format!("{} follows the move", excerpt(String::from_utf8_lossy(rest).trim()))));
        }
        match made {
            Some(OwnedMove::Name(named)) => record.named = Some(named),
            Some(OwnedMove::Ask(question)) => record.unanswered = Some(question),
            None => {}
        }
        Ok(())
    }

    fn hear_judge(&mut self, message: &str) -> Result<(), String> {
        match (read_answer(message), self.games.last_mut().filter(|_| self.referee.is_some())) {
            (Some(_), Some(record)) if record.rounds.len() == MAX_ROUNDS => {
                return Err(format!("a game has at most {MAX_ROUNDS} questions"));
            }
            (Some(answer), record) => {
                let open = record.and_then(|record| Some((record.unanswered.take()?, record)));
                let (question, record) = open.ok_or("there is no question to answer")?;
                let next = self.referee.as_ref().and_then(|referee| referee.after(&question, answer));
                self.referee = Some(next.ok_or("no number fits the answers so far")?);
                record.rounds.push(Round { question, answer });
            }
            (None, Some(record)) if record.unanswered.is_some() && message.split_whitespace().count() != 2 => {
                return Err(format!("expected YES or NO, found {}", excerpt(message)));
            }
            (None, _) => {
                let game = read_start(message)?;
                if self.games.len() == MAX_GAMES {
                    return Err("a transcript has at most 2^20 games".into());
                }
                self.games.push(Record::new(game));
                self.referee = Some(Referee::new(game));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "<4 1\n>? 2 1 3-4\n<YES\n>? 0\n<NO\n>! 4\n<2 0\n>? 1 1\n";

    #[test]
    fn a_transcript_as_people_save_it_reads_like_the_clean_one() {
        let messy = "\u{FEFF}< 4 1 \r\n\r\n> ? 3\r\n>4 3  1\r  <yes\n>? 0\n<NO\n>! 4\n<2 0\n>? 1 1\u{1A}";
        for text in [CLEAN, messy] {
            let transcript = Transcript::read(text, Protocol::OneBased).unwrap();
            assert_eq!((transcript.games[0].named, transcript.write(Protocol::OneBased).as_str()), (Some(3), CLEAN));
        }
    }

    #[test]
    fn passes_read_as_games_that_follow_each_other() {
        let passes = CLEAN.replace("<2 0", "--- \r\n<2 0") + "---\n";
        assert_eq!(Transcript::read(&passes, Protocol::OneBased).unwrap().write(Protocol::OneBased), CLEAN);
    }

    #[test]
    fn a_bad_transcript_is_refused_with_its_line() {
        for (text, error) in [
            ("", "line 1: there is no game"),
            ("4 1", "line 1: a line begins with"),
            ("\n>? 0", "line 2: the solver speaks before"),
            ("<0 1", "line 1: a game needs"),
            ("<4 1\n<YES", "line 2: there is no question"),
            ("<4 1\n>? 0\n<TAK", "line 3: expected YES or NO"),
            ("<4 0\n>? 0\n<YES", "line 3: no number fits"),
            ("<4 1\n>? 1\n>0 1\n<NO", "line 2: \"1\" follows the move"),
            ("<4 1\n>? 0\n---\n<YES", "line 4: there is no question"),
            ("<4 1\n---\n>! 0", "line 3: the solver speaks before"),
            ("---", "line 1: there is no game"),
            (CLEAN, "line 2: it asked about 4"),
        ] {
            let found = Transcript::read(text, Protocol::ZeroBased).unwrap_err().to_string();
            assert!(found.starts_with(error), "{found}");
        }
    }
}
