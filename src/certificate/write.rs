//! Writes a file of certificates.

use std::fmt::{self, Display, Write};

use super::claim::formulas;
use super::read::FORMAT;
use super::{Certificate, Claim, Goal, Node, Reason, Refutation, Step, Strategy, at};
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

/// The text of a file that holds these certificates, in the oldest version of the format that can.
pub fn to_text<'a>(certificates: impl IntoIterator<Item = &'a Certificate>, spelling: Spelling) -> String {
    let certificates = Vec::from_iter(certificates);
    let version = certificates.iter().map(|certificate| certificate.claim.version()).fold(1, u32::max);
    let mut text = format!("{FORMAT} {version}\nask any\n");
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
        Claim::NumbersWithEveryLie { numbers, from_lies, extra } => {
            let (numbers, questions) = (span(numbers, ".."), span(&formulas(extra), ".."));
            writeln!(out, "\nclaim numbers {numbers} lies {from_lies}.. questions {questions}")
        }
        Claim::LargestWithEveryLie { largest, from_lies, extra } => {
            writeln!(out, "\nclaim largest {} lies {from_lies}.. questions 3e+{extra}", span(largest, ".."))
        }
        Claim::OneOrTwo => writeln!(out, "\nclaim one-or-two"),
    }?;
    match certificate.claim.goal() {
        Goal::Position(..) => write_strategy(out, &certificate.strategy, None, spelling)?,
        Goal::EveryLie { numbers, .. } => write_strategy(out, &certificate.strategy, Some(numbers), spelling)?,
        Goal::Nothing => {}
    }
    if let Some(refutation) = &certificate.refutation {
        write_refutation(out, refutation)?;
    }
    writeln!(out, "end")
}

/// `every_lie` has the numbers to be won, if the strategy is for every number of lies.
fn write_strategy(out: &mut String, strategy: &Strategy, every_lie: Option<Count>, spelling: Spelling) -> fmt::Result {
    let mut before: &[Node] = &[];
    for level in &strategy.levels {
        writeln!(out, "strategy {}", level.questions)?;
        for node in &level.entries {
            let full = listed(&node.counts);
            let Some([yes, no]) = node.links else {
                match every_lie {
                    None => writeln!(out, "last{full}")?,
                    Some(_) => writeln!(out, "perfect {}", node.counts.len())?,
                }
                continue;
            };
            let short = match spelling {
                Spelling::Full => None,
                Spelling::Short => spare(node, [&before[yes], &before[no]], every_lie.unwrap_or(Count::MAX)),
            };
            let short = short.map(|spare| listed(&spare)).filter(|short| short.len() < full.len());
            let (sign, counts) = short.map_or(('=', full), |short| ('-', short));
            writeln!(out, "ask {} {} {sign}{counts}", yes + 1, no + 1)?;
        }
        before = &level.entries;
    }
    writeln!(out, "won {}", strategy.root + 1)
}

/// The least spares that read back as the node. The reader lowers each count to `cap`, so a count
/// that is just that needs no spare, and a node with a larger one has no short spelling.
fn spare(node: &Node, [yes, no]: [&Node; 2], cap: Count) -> Option<Vec<Count>> {
    let spare = |index| match at(&node.counts, index) {
        count if count == cap => 0,
        count => at(&yes.counts, index) + at(&no.counts, index) - count - at(&node.counts, index + 1),
    };
    (at(&node.counts, 0) <= cap).then(|| (0..yes.counts.len().max(no.counts.len())).map(spare).collect())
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
