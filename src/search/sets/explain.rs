//! Puts a refutation into words.

use bnum::types::I256;

use super::bounds::{Shape, volume};
use super::cases::Case;
use crate::certificate::{Lemma, Reason, Refutation, Step};
use crate::game::{Count, Position};
use crate::search::wide::{Wide, widened};
use crate::text::{counted, span};

/// The argument that `questions` questions do not win `position`, in about `max_lines` lines at most.
pub(super) fn explain(refutation: &Refutation, position: &Position, questions: u32, max_lines: usize) -> Vec<String> {
    let start = widened::<I256>(&position.cumulative());
    let mut lines = reason(refutation.reason, &start, questions);
    let levels = refutation.levels.iter().rev();
    let mut lemmas = levels.flat_map(|level| level.entries.iter().enumerate().map(|entry| (level.questions, entry)));
    while lines.len() < max_lines
        && let Some((questions, (index, lemma))) = lemmas.next()
    {
        lines.extend(explain_lemma(lemma, &name(questions, index), start.len(), questions));
    }
    if !refutation.levels.is_empty() && (lines.len() > max_lines || lemmas.next().is_some()) {
        lines.truncate(max_lines);
        let total: usize = refutation.levels.iter().map(|level| level.entries.len()).sum();
        lines.push(format!("... (the whole argument has {}; the certificate holds it)", counted(total, "lemma")));
    }
    lines
}

fn name(questions: u32, index: usize) -> String {
    format!("{questions}.{}", index + 1)
}

/// Replays the case analysis, which the checker has accepted, to say what each case is.
fn explain_lemma(lemma: &Lemma, name: &str, length: usize, questions: u32) -> Vec<String> {
    let mut counts: Vec<Count> = lemma.counts.iter().take(1).chain(&lemma.counts).copied().collect();
    counts.resize(length - 1, 0);
    let position = widened::<I256>(&counts);
    let mut lines = vec![format!(
        "Lemma {name}: {} is lost in {}, whatever is asked.",
        shown(&position),
        counted(questions, "question")
    )];
    let mut cases = vec![Case::all_questions(&position)];
    for &(step, _) in &lemma.steps {
        let Some(case) = cases.pop() else { break };
        match step {
            Step::Split { class, taken } => cases.extend(case.split(class, I256::of(taken))),
            Step::Close(answer, why) => {
                let question: Vec<String> = (0..length - 1)
                    .rev()
                    .map(|class| case.range(class))
                    .map(|(least, most)| span(&(least..=most), ".."))
                    .collect();
                let left = &case.least_after[answer as usize];
                lines.push(format!("  If it asks {}, {answer} leaves at least {}:", question.join(","), shown(left)));
                lines.extend(reason(why, left, questions - 1).iter().map(|line| format!("    {line}")));
            }
        }
    }
    lines
}

fn reason(reason: Reason, position: &[I256], questions: u32) -> Vec<String> {
    let j = match reason {
        Reason::Lemma(index) => return vec![format!("It is lost by lemma {}.", name(questions, index))],
        Reason::Bound(0) => return too_heavy(position, questions),
        Reason::Bound(j) => j,
    };
    let (translate, cost) = (&position[j..], 3 * j as u32);
    let taking = format!(
        "Taking {} from everyone leaves {}, and saves at least {cost} questions",
        counted(j, "lie"),
        shown(translate)
    );
    match questions.checked_sub(cost) {
        Some(left) => {
            [vec![format!("{taking}, so {left} would have to do for that.")], too_heavy(translate, left)].concat()
        }
        None => vec![format!("{taking}, which is more than there are.")],
    }
}

fn too_heavy(position: &[I256], mut questions: u32) -> Vec<String> {
    let leaves = |questions: u32| I256::of(1) << questions;
    let mut heavy = volume(position, questions);
    if heavy <= leaves(questions) && position[0] > position[1] {
        let others = [&position[1..2], &position[1..]].concat();
        let leaving =
            format!("Without the candidates that have no lie left it is {}, which is no harder.", shown(&others));
        return [vec![leaving], too_heavy(&others, questions)].concat();
    }
    let term = |class: usize| {
        let (size, weight) = (position[class] - position[class + 1], volume(&vec![I256::of(1); class + 1], questions));
        size.is_positive().then(|| format!("{size} x {weight}"))
    };
    let terms: Vec<String> = (0..position.len() - 1).rev().filter_map(term).collect();
    let mut lines =
        vec![format!("With {} the volume is {} = {heavy}", counted(questions, "question"), terms.join(" + "))];
    let mut shape = Shape::of(position);
    while heavy <= leaves(questions)
        && let Some((known, stride)) = shape.answer_residue(questions)
    {
        let half = (heavy + I256::of(1)) / I256::of(2);
        (heavy, questions, shape) = (half + (known - half).rem_euclid(stride), questions - 1, shape.after_an_answer());
        let residue = known % stride;
        lines.push(format!(
            "Each answer's volume is {residue} modulo {stride}, so with {questions} left one is at least {heavy}"
        ));
    }
    let last = lines.len() - 1;
    lines[..last].iter_mut().for_each(|line| line.push('.'));
    lines[last] += &format!(" > 2^{questions} = {}.", leaves(questions));
    lines
}

/// A position by lies charged, as users type it.
fn shown(position: &[I256]) -> String {
    position.windows(2).rev().map(|pair| (pair[0] - pair[1]).to_string()).collect::<Vec<_>>().join(",")
}
