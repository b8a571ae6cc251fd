//! Writes a file of certificates.

use std::fmt::{self, Display, Write};

use super::read::{FORMAT, VERSION};
use super::{Certificate, Claim, Node, Reason, Refutation, Step, Strategy, at};
use crate::game::Count;
use crate::text::span;

/// How the nodes of a strategy are written. Both spellings mean the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Spelling {
    /// Every position in full, for people to read.
    Full,
    /// Where it is shorter, by how much the position falls short of its two answers.
    Short,
}

/// The text of a file that holds these certificates.
pub fn to_text<'a>(certificates: impl IntoIterator<Item = &'a Certificate>, spelling: Spelling) -> String {
    let mut text = format!("{FORMAT} {VERSION}\nask any\n");
    for certificate in certificates {
        write_certificate(&mut text, certificate, spelling).expect("a string takes any text");
    }
    text
}

fn write_certificate(out: &mut String, certificate: &Certificate, spelling: Spelling) -> fmt::Result {
    match &certificate.claim {
        Claim::Numbers { numbers, lies, questions } => {
            writeln!(out, "\nclaim numbers {} lies {lies} questions {}", span(numbers, ".."), span(questions, ".."))
        }
        Claim::Position { position, questions } => {
            writeln!(out, "\nclaim position {position} questions {}", span(questions, ".."))
        }
        Claim::Largest { largest, lies, questions } => {
            writeln!(out, "\nclaim largest {} lies {lies} questions {questions}", span(largest, ".."))
        }
    }?;
    write_strategy(out, &certificate.strategy, spelling)?;
    if let Some(refutation) = &certificate.refutation {
        write_refutation(out, refutation)?;
    }
    writeln!(out, "end")
}

fn write_strategy(out: &mut String, strategy: &Strategy, spelling: Spelling) -> fmt::Result {
    let mut before: &[Node] = &[];
    for level in &strategy.levels {
        writeln!(out, "strategy {}", level.questions)?;
        for node in &level.entries {
            let full = listed(&node.counts);
            let Some([yes, no]) = node.links else {
                writeln!(out, "last{full}")?;
                continue;
            };
            let short = (spelling == Spelling::Short).then(|| listed(&spare(node, &before[yes], &before[no])));
            let (sign, counts) =
                short.filter(|short| short.len() < full.len()).map_or(('=', full), |short| ('-', short));
            writeln!(out, "ask {} {} {sign}{counts}", yes + 1, no + 1)?;
        }
        before = &level.entries;
    }
    writeln!(out, "won {}", strategy.root + 1)
}

fn spare(node: &Node, yes: &Node, no: &Node) -> Vec<Count> {
    let spare =
        |index| at(&yes.counts, index) + at(&no.counts, index) - at(&node.counts, index) - at(&node.counts, index + 1);
    (0..yes.counts.len().max(no.counts.len())).map(spare).collect()
}

fn write_refutation(out: &mut String, refutation: &Refutation) -> fmt::Result {
    for level in &refutation.levels {
        writeln!(out, "refutation {}", level.questions)?;
        for lemma in &level.entries {
            writeln!(out, "lemma{}", listed(&lemma.counts))?;
            for (step, _) in &lemma.steps {
                match step {
                    Step::Split { class, taken } => writeln!(out, "  cut {class} {taken}"),
                    Step::Close(answer, reason) => writeln!(out, "  {} {reason}", answer.to_string().to_lowercase()),
                }?;
            }
        }
    }
    writeln!(out, "lost {}", refutation.reason)
}

impl Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bound(lies) => write!(f, "bound {lies}"),
            Self::Lemma(index) => write!(f, "lemma {}", index + 1),
        }
    }
}

/// Each count after a space, without the zeros at the end.
fn listed(counts: &[Count]) -> String {
    let length = counts.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1);
    counts[..length].iter().map(|count| format!(" {count}")).collect()
}
