//! Reads a file of certificates, and hands each to the checker.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Certificate, Claim, Lemma, Level, Node, Reason, Refutation, Rejection, Step, Strategy, at};
use crate::game::{Answer, Count, MAX_LIES, Position};
use crate::text::{Line, Lines, ParseError};

pub(super) const FORMAT: &str = "ulam-certificate";
pub(super) const VERSION: u32 = 1;

/// The most lines in one certificate, which bounds the memory that reading it takes.
const MAX_LINES: usize = 1 << 20;

/// Why a file establishes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CertificateError {
    /// It is not a certificate in a format that this release knows.
    #[error(transparent)]
    Malformed(#[from] ParseError),
    /// It is one, but its proof is wrong.
    #[error(transparent)]
    Rejected(#[from] Rejection),
}

/// Checks every certificate in the text of a file, and returns their claims.
pub fn check_file(text: &str) -> Result<Vec<Claim>, CertificateError> {
    read_each(text, |certificate| certificate.claim)
}

/// Checks every certificate in the text of a file, and returns them whole.
pub fn read_file(text: &str) -> Result<Vec<Certificate>, CertificateError> {
    read_each(text, |certificate| certificate)
}

/// Whether the text's first word says that it holds certificates.
pub(crate) fn is_announced_by(text: &str) -> bool {
    Lines::new(text).next().is_some_and(|mut line| line.keyword(FORMAT).is_ok())
}

fn read_each<T>(text: &str, keep: fn(Certificate) -> T) -> Result<Vec<T>, CertificateError> {
    let mut lines = Lines::new(text);
    lines.header(FORMAT, VERSION)?;
    let mut kept = Vec::new();
    while let Some(line) = lines.next() {
        let claim = read_claim(line)?;
        let (strategy, refutation) = read_proof(&mut lines)?;
        kept.push(keep(Certificate::checked(claim, strategy, refutation)?));
    }
    if kept.is_empty() { Err(lines.error("the file ends before its first claim").into()) } else { Ok(kept) }
}

fn read_claim(mut line: Line<'_>) -> Result<Claim, ParseError> {
    const KIND: &str = "`numbers`, `position` or `largest`";
    line.keyword("claim")?;
    let claim = match line.word(KIND)? {
        "numbers" => {
            Claim::Numbers { numbers: sizes(&mut line)?, lies: lies(&mut line)?, questions: questions(&mut line)? }
        }
        "position" => {
            let counts = line.word("a position")?.split(',').take(MAX_LIES as usize + 2);
            let counts: Vec<Count> = counts.map(|count| line.parse_word(count, "a count")).collect::<Result<_, _>>()?;
            let position = Position::new(counts).map_err(|error| line.error(error.to_string()))?;
            Claim::Position { position, questions: questions(&mut line)? }
        }
        "largest" => {
            let (largest, lies) = (sizes(&mut line)?, lies(&mut line)?);
            line.keyword("questions")?;
            Claim::Largest { largest, lies, questions: line.parse("a number of questions")? }
        }
        other => return Err(line.unexpected(KIND, other)),
    };
    line.finish()?;
    Ok(claim)
}

fn sizes(line: &mut Line<'_>) -> Result<RangeInclusive<Count>, ParseError> {
    let sizes = range(line, "a number of numbers")?;
    if *sizes.start() == 0 { Err(line.error("a game needs at least one number")) } else { Ok(sizes) }
}

fn lies(line: &mut Line<'_>) -> Result<u32, ParseError> {
    line.keyword("lies")?;
    let lies = line.parse("a number of lies")?;
    if lies > MAX_LIES { Err(line.error(format!("a game allows at most {MAX_LIES} lies"))) } else { Ok(lies) }
}

fn questions(line: &mut Line<'_>) -> Result<RangeInclusive<u32>, ParseError> {
    line.keyword("questions")?;
    range(line, "a number of questions")
}

fn range<T: FromStr + PartialOrd + Display>(line: &mut Line<'_>, what: &str) -> Result<RangeInclusive<T>, ParseError> {
    let word = line.word(what)?;
    let (first, last) = word.split_once("..").unwrap_or((word, word));
    let range = line.parse_word(first, what)?..=line.parse_word(last, what)?;
    if range.is_empty() { Err(line.error(format!("the range {word} is empty"))) } else { Ok(range) }
}

/// Reads up to `end`: the strategy's lines as far as `won`, then the refutation's as far as `lost`.
fn read_proof(lines: &mut Lines<'_>) -> Result<(Strategy, Option<Refutation>), ParseError> {
    let mut read = 0;
    let mut next_line = || {
        let line = lines.next().ok_or_else(|| lines.error("the file ends in the middle of a certificate"))?;
        read += 1;
        if read > MAX_LINES { Err(line.error("a certificate has at most 2^20 lines")) } else { Ok(line) }
    };
    let strategy = read_strategy(&mut next_line)?;
    let refutation = read_refutation(&mut next_line)?;
    if refutation.is_some() {
        let mut line = next_line()?;
        line.keyword("end")?;
        line.finish()?;
    }
    Ok((strategy, refutation))
}

fn read_strategy<'a>(next_line: &mut impl FnMut() -> Result<Line<'a>, ParseError>) -> Result<Strategy, ParseError> {
    const EXPECTED: &str = "`strategy`, and then `last`, `ask` or `won`";
    let mut levels: Vec<Level<Node>> = Vec::new();
    loop {
        let mut line = next_line()?;
        match (line.word(EXPECTED)?, &mut levels[..]) {
            ("strategy", _) => levels.push(level(&mut line)?),
            ("last", [.., level]) => {
                level.entries.push(Node { counts: counts(&mut line)?, links: None, line: line.number })
            }
            ("ask", [earlier @ .., level]) => {
                let links = [index(&mut line)?, index(&mut line)?];
                let counts = match line.word("`=` or `-`")? {
                    "=" => counts(&mut line)?,
                    "-" => from_spare(&mut line, links.map(|link| earlier.last()?.entries.get(link)))?,
                    other => return Err(line.unexpected("`=` or `-`", other)),
                };
                level.entries.push(Node { counts, links: Some(links), line: line.number });
            }
            ("won", [_, ..]) => {
                let root = index(&mut line)?;
                return line.finish().map(|()| Strategy { levels, root, line: line.number });
            }
            (other, _) => return Err(line.unexpected(EXPECTED, other)),
        }
    }
}

/// The short spelling of a node: by how much each of its sums falls short of the two answers'.
/// Whatever comes of it is checked like any other node, so a bad link or count may give anything.
fn from_spare(line: &mut Line<'_>, answers: [Option<&Node>; 2]) -> Result<Vec<Count>, ParseError> {
    let spare = counts(line)?;
    let [yes, no] = answers.map(|node| node.map_or(&[][..], |node| &node.counts));
    let mut counts = vec![0; yes.len().max(no.len())];
    for index in (0..counts.len()).rev() {
        let held = at(yes, index).saturating_add(at(no, index));
        counts[index] = held.saturating_sub(at(&counts, index + 1)).saturating_sub(at(&spare, index));
    }
    Ok(counts)
}

/// Returns `None` for a bare `end`.
fn read_refutation<'a>(
    next_line: &mut impl FnMut() -> Result<Line<'a>, ParseError>,
) -> Result<Option<Refutation>, ParseError> {
    const EXPECTED: &str = "`lost`, or `refutation`, then `lemma`, then `cut`, `yes` or `no`";
    let mut levels: Vec<Level<Lemma>> = Vec::new();
    loop {
        let mut line = next_line()?;
        let word = line.word(EXPECTED)?;
        match (word, levels.last_mut().map(|level| &mut level.entries)) {
            ("refutation", _) => levels.push(level(&mut line)?),
            ("lemma", Some(lemmas)) => {
                lemmas.push(Lemma { counts: counts(&mut line)?, steps: Vec::new(), line: line.number })
            }
            ("cut" | "yes" | "no", Some(lemmas)) if !lemmas.is_empty() => {
                let step = match word {
                    "cut" => Step::Split { class: line.parse("a class")?, taken: line.parse("a count")? },
                    "yes" => Step::Close(Answer::Yes, reason(&mut line)?),
                    _ => Step::Close(Answer::No, reason(&mut line)?),
                };
                line.finish()?;
                let last = lemmas.len() - 1;
                lemmas[last].steps.push((step, line.number));
            }
            ("lost", _) => {
                let reason = reason(&mut line)?;
                return line.finish().map(|()| Some(Refutation { levels, reason, line: line.number }));
            }
            ("end", None) => return line.finish().map(|()| None),
            _ => return Err(line.unexpected(EXPECTED, word)),
        }
    }
}

fn level<T>(line: &mut Line<'_>) -> Result<Level<T>, ParseError> {
    let questions = line.parse("a number of questions")?;
    line.finish().map(|()| Level { questions, entries: Vec::new(), line: line.number })
}

fn reason(line: &mut Line<'_>) -> Result<Reason, ParseError> {
    match line.word("`bound` or `lemma`")? {
        "bound" => line.parse("a number of lies").map(Reason::Bound),
        "lemma" => index(line).map(Reason::Lemma),
        other => Err(line.unexpected("`bound` or `lemma`", other)),
    }
}

/// Entries are counted from 1 in the file.
fn index(line: &mut Line<'_>) -> Result<usize, ParseError> {
    line.parse("an entry's number, from 1").map(|number: NonZeroUsize| number.get() - 1)
}

fn counts(line: &mut Line<'_>) -> Result<Vec<Count>, ParseError> {
    let mut counts = Vec::new();
    while counts.len() < MAX_LIES as usize
        && let Some(word) = line.next_word()
    {
        counts.push(line.parse_word(word, "a count")?);
    }
    line.finish().map(|()| counts)
}
