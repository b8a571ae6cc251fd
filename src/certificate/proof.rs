//! The two halves of a proof, as plain data that nobody has checked yet.
//!
//! Both are stacks of levels, each for one question more than the level before. An entry refers
//! only to the level before its own, so there can be no cycle. Each `line` is where the item stands
//! in its file, or 0.

use crate::game::{Answer, Count};

/// Entries for the same number of questions.
#[derive(Clone, Debug)]
pub(crate) struct Level<T> {
    pub questions: u32,
    pub entries: Vec<T>,
    pub line: usize,
}

/// Positions that are won. The default has none, for a claim that needs no proof.
#[derive(Clone, Debug, Default)]
pub(crate) struct Strategy {
    pub levels: Vec<Level<Node>>,
    /// The node of the last level that covers the claim.
    pub root: usize,
    pub line: usize,
}

/// "A position is won if it is no larger than this from entry 1 on, and its volume fits."
///
/// In a strategy for every number of lies it says instead: "for every j, a position of at most the
/// claim's numbers is won in 3j more questions if it is no larger than this from entry j + 1 on."
#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// Cumulative counts from entry 1 on.
    pub counts: Vec<Count>,
    /// Where yes and no lead. A node with at most one candidate that has a lie left needs none; in a
    /// strategy for every number of lies, the nodes that need none are those of [`Node::perfect`].
    pub links: Option<[usize; 2]>,
    pub line: usize,
}

/// Positions that are lost.
#[derive(Clone, Debug)]
pub(crate) struct Refutation {
    pub levels: Vec<Level<Lemma>>,
    /// Why the claim's position is lost.
    pub reason: Reason,
    pub line: usize,
}

/// "A position is lost if it is no smaller than this from entry 1 on."
#[derive(Clone, Debug)]
pub(crate) struct Lemma {
    /// Cumulative counts from entry 1 on.
    pub counts: Vec<Count>,
    /// A case analysis of all questions, in prefix order, each step with its line.
    pub steps: Vec<(Step, usize)>,
    pub line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// Two cases follow: of the candidates with exactly `class` lies left, the question holds at
    /// most `taken`, or more.
    Split { class: usize, taken: Count },
    /// In the present case, this answer leaves a lost position.
    Close(Answer, Reason),
}

/// Why a position is lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// It fails the volume bound once so many lies are taken from every candidate.
    Bound(usize),
    /// It is no smaller than this lemma.
    Lemma(usize),
}

/// An entry of a list of counts, which goes on with zeros.
pub(crate) fn at(counts: &[Count], index: usize) -> Count {
    counts.get(index).copied().unwrap_or(0)
}
