//! Fills a plan into a template. Only figures of our own go in, never a user's text.

use textwrap::WordSplitter::NoHyphenation;

use super::Language;
use super::plan::{Node, Plan, Start};
use crate::game::Count;
use crate::text::{counted, span};

/// The width of a comment's text.
const PROSE_WIDTH: usize = 76;

pub(super) fn source(language: Language, plan: &Plan) -> String {
    let (template, margin) = match language {
        Language::C => (include_str!("templates/gra.c.in"), " * "),
        Language::Pascal => (include_str!("templates/gra.pas.in"), "  "),
        Language::Python => (include_str!("templates/solver.py.in"), ""),
        Language::Rust => (include_str!("templates/solver.rs.in"), "//! "),
    };
    let start = |Start { numbers, questions, node }: &Start| format!("    ({numbers}, {questions}, {node}),");
    let nodes = (0..plan.nodes.len()).map(|place| row(language, plan, place));
    let fields = [
        ("@PROMISE@", wrap(&promise(language, plan), margin)),
        ("@METHOD@", wrap(include_str!("templates/method.txt"), margin)),
        ("@NUMBERS@", plan.game.numbers().to_string()),
        ("@LIES@", plan.game.lies().to_string()),
        ("@QUESTIONS@", plan.top().questions.to_string()),
        ("@ROOT@", plan.top().node.to_string()),
        ("@LAST_NODE@", (plan.nodes.len() - 1).to_string()),
        ("@STARTS@", plan.starts.iter().map(start).collect::<Vec<_>>().join("\n")),
        ("@NODES@", nodes.collect::<Vec<_>>().join("\n")),
    ];
    fields.iter().fold(template.into(), |text, (name, value)| text.replace(name, value))
}

/// What the solver plays, and how well.
fn promise(language: Language, plan: &Plan) -> String {
    let (numbers, questions) = (plan.game.numbers(), counted(plan.top().questions, "question"));
    let plays = format!("Plays {} in at most {questions}", *plan.game);
    let gaps = plan.unproved.iter().map(|gap| span(gap, " to ")).collect::<Vec<_>>().join(", ");
    match (language.is_module(), gaps.is_empty()) {
        (true, true) => format!("{plays}, which is optimal."),
        (true, false) => format!("{plays}, which is not proved to be optimal."),
        (false, true) => format!("{plays}. It plays every N from 1 to {numbers}, and is optimal for each."),
        (false, false) => format!(
            "{plays}. It plays every N from 1 to {numbers}, and is proved to be optimal for each except {gaps}."
        ),
    }
}

fn row(language: Language, plan: &Plan, place: usize) -> String {
    let Node { links, counts } = &plan.nodes[place];
    let [yes, no] = links.unwrap_or([place; 2]);
    let count = |&count: &Count| if count == plan.game.numbers() { "N".into() } else { count.to_string() };
    let most = counts.iter().map(count).collect::<Vec<_>>().join(", ");
    match language {
        Language::C => format!("    /* {place:2} */ {{{yes}, {no}, {{{most}}}}},"),
        Language::Pascal => {
            let comma = if place + 1 < plan.nodes.len() { "," } else { "" };
            format!("    {{ {place:2} }} (yes: {yes}; no: {no}; most: ({most})){comma}")
        }
        Language::Python => format!("    Node({yes}, {no}, [{most}]),  # {place}"),
        Language::Rust => format!("    Node {{ yes: {yes}, no: {no}, most: [{most}] }}, // {place}"),
    }
}

/// The words of a text as lines that begin with `margin`.
fn wrap(text: &str, margin: &str) -> String {
    let options = textwrap::Options::new(PROSE_WIDTH).initial_indent(margin).subsequent_indent(margin);
    textwrap::fill(&text.trim().replace('\n', " "), options.word_splitter(NoHyphenation))
}
