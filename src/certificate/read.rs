//! Reads a file of certificates, and hands each to the checker.

use std::num::NonZeroUsize;

use super::read_claim::read_claim;
use super::{
    Certificate, Claim, Goal, Lemma, Level, MAX_DEPTH, Node, Reason, Refutation, Rejection, Step, Strategy, at,
};
use crate::game::{Answer, Count, MAX_LIES};
use crate::text::{Line, Lines, ParseError};

pub(super) const FORMAT: &str = "ulam-certificate";
const NEWEST_VERSION: u32 = 2;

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
    let version = lines.header(FORMAT, NEWEST_VERSION)?;
    let mut kept = Vec::new();
    while let Some(line) = lines.next() {
        let claim = read_claim(line, version)?;
        let (strategy, refutation) = read_proof(&mut lines, claim.goal())?;
        kept.push(keep(Certificate::checked(claim, strategy, refutation)?));
    }
    if kept.is_empty() { Err(lines.error("the file ends before its first claim").into()) } else { Ok(kept) }
}

/// Reads up to `end`: the strategy's lines as far as `won`, then the refutation's as far as `lost`.
fn read_proof(lines: &mut Lines<'_>, goal: Goal) -> Result<(Strategy, Option<Refutation>), ParseError> {
    let mut read = 0;
    let mut next_line = || {
        let line = lines.next().ok_or_else(|| lines.error("the file ends in the middle of a certificate"))?;
        read += 1;
        if read > MAX_LINES { Err(line.error("a certificate has at most 2^20 lines")) } else { Ok(line) }
    };
    let strategy = match goal {
        Goal::Position(..) => read_strategy(&mut next_line, None)?,
        Goal::EveryLie { numbers, .. } => read_strategy(&mut next_line, Some(numbers))?,
        Goal::Nothing => return end(next_line()?).map(|()| (Strategy::default(), None)),
    };
    let refutation = read_refutation(&mut next_line)?;
    if refutation.is_some() {
        end(next_line()?)?;
    }
    Ok((strategy, refutation))
}

fn end(mut line: Line<'_>) -> Result<(), ParseError> {
    line.keyword("end")?;
    line.finish()
}

/// `every_lie` has the numbers to be won, if the strategy is for every number of lies.
fn read_strategy<'a>(
    next_line: &mut impl FnMut() -> Result<Line<'a>, ParseError>,
    every_lie: Option<Count>,
) -> Result<Strategy, ParseError> {
    let (expected, longest) = match every_lie {
        None => ("`strategy`, and then `last`, `ask` or `won`", MAX_LIES as usize),
        Some(_) => ("`strategy`, and then `perfect`, `ask` or `won`", MAX_DEPTH),
    };
    let mut levels: Vec<Level<Node>> = Vec::new();
    loop {
        let mut line = next_line()?;
        match (line.word(expected)?, &mut levels[..], every_lie) {
            ("strategy", ..) => levels.push(level(&mut line)?),
            ("last", [.., level], None) => {
                level.entries.push(Node { counts: counts(&mut line, longest)?, links: None, line: line.number })
            }
            ("perfect", [.., level], Some(numbers)) => {
                let counts = perfect(&mut line, level.questions, numbers)?;
                level.entries.push(Node { counts, links: None, line: line.number });
            }
            ("ask", [earlier @ .., level], _) => {
                let links = [index(&mut line)?, index(&mut line)?];
                let counts = match line.word("`=` or `-`")? {
                    "=" => counts(&mut line, longest)?,
                    "-" => {
                        let answers = links.map(|link| earlier.last()?.entries.get(link));
                        from_spare(&counts(&mut line, longest)?, answers, every_lie.unwrap_or(Count::MAX))
                    }
                    other => return Err(line.unexpected("`=` or `-`", other)),
                };
                level.entries.push(Node { counts, links: Some(links), line: line.number });
            }
            ("won", [_, ..], _) => {
                let root = index(&mut line)?;
                return line.finish().map(|()| Strategy { levels, root, line: line.number });
            }
            (other, ..) => return Err(line.unexpected(expected, other)),
        }
    }
}

/// The counts that `perfect H` stands for. Where the rules forbid it they are H zeros, for the checker to reject.
fn perfect(line: &mut Line<'_>, questions: u32, numbers: Count) -> Result<Vec<Count>, ParseError> {
    let lies = line.parse("a number of lies")?;
    if lies > MAX_DEPTH {
        return Err(line.error(format!("a perfect position has at most {MAX_DEPTH} lies")));
    }
    line.finish().map(|()| Node::perfect(questions, lies, numbers).map_or_else(|| vec![0; lies], |node| node.counts))
}

/// The short spelling of a node: by how much each of its sums falls short of the two answers'. No count
/// is above `cap`. Whatever comes of it is checked like any other node, so a bad link or count may give anything.
fn from_spare(spare: &[Count], answers: [Option<&Node>; 2], cap: Count) -> Vec<Count> {
    let [yes, no] = answers.map(|node| node.map_or(&[][..], |node| &node.counts));
    let mut counts = vec![0; yes.len().max(no.len())];
    for index in (0..counts.len()).rev() {
        let held = at(yes, index).saturating_add(at(no, index));
        counts[index] = held.saturating_sub(at(&counts, index + 1)).saturating_sub(at(spare, index)).min(cap);
    }
    counts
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
                let counts = counts(&mut line, MAX_LIES as usize)?;
                lemmas.push(Lemma { counts, steps: Vec::new(), line: line.number });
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

fn counts(line: &mut Line<'_>, longest: usize) -> Result<Vec<Count>, ParseError> {
    let mut counts = Vec::new();
    while counts.len() < longest
        && let Some(word) = line.next_word()
    {
        counts.push(line.parse_word(word, "a count")?);
    }
    line.finish().map(|()| counts)
}
