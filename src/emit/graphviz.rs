//! A strategy as a Graphviz file.

use crate::certificate::Certificate;
use crate::game::Count;
use crate::strategy::{Diagram, Next, PositionBox};
use crate::text::grouped;

/// The most boxes that hold a question. `dot` takes about 2 s for so many, and 11 s for twice as many.
const MAX_QUESTIONS_DRAWN: usize = 1000;

const STYLE: &str = r##"  graph [fontname="Helvetica", fontsize=12, labelloc=t, nodesep=0.3, ranksep=0.25, pad=0.15]
  node [fontname="Helvetica", fontsize=12, shape=box, style="rounded,filled", color="#0072b2", fillcolor="#e6f1f8"]
  edge [fontname="Helvetica", fontsize=10, color="#555555", arrowsize=0.7]"##;

/// The strategy of a certificate in Graphviz's DOT language: a box for each position that can arise,
/// with its question, and an arrow for each answer.
///
/// Of a very large strategy only the first positions are drawn, and the picture says so. It also says
/// why it is empty for a claim about every number of lies.
pub fn graphviz(certificate: &Certificate) -> String {
    let Diagram { boxes } = Diagram::new(certificate, MAX_QUESTIONS_DRAWN);
    let mut claim = certificate.claim().to_string();
    claim[..1].make_ascii_uppercase();
    let mut title = match boxes.is_empty() {
        true => format!("{claim}.\\nOnly a strategy for one number of lies has positions to draw."),
        false => format!("{claim}.\\nCounts are of candidates by lies charged, 0 first."),
    };
    if boxes.iter().any(|drawn| matches!(drawn.next, Next::Truncated)) {
        let drawn = grouped(MAX_QUESTIONS_DRAWN);
        title += &format!("\\nOnly the {drawn} largest positions are followed; play goes on from the dashed boxes.");
    }

    let mut lines = vec!["digraph strategy {".to_owned(), STYLE.to_owned(), format!("  label=\"{title}\"")];
    for (index, drawn) in boxes.iter().enumerate() {
        lines.push(format!("  {index} [{}]", attributes(drawn)));
        lines
            .extend(drawn.arrows().iter().map(|(target, label)| format!("  {index} -> {target} [label=\" {label}\"]")));
    }
    lines.join("\n") + "\n}\n"
}

fn attributes(PositionBox { position, questions_left, next }: &PositionBox) -> String {
    match next {
        Next::Ask(asked, _) => {
            let asked = asked.iter().map(Count::to_string).collect::<Vec<_>>().join(",");
            format!("label=<<b>{position}</b><br/>ask {asked}<br/>{questions_left} left>")
        }
        Next::Found => format!(r##"label=<<b>{position}</b><br/>found>, color="#b36b00", fillcolor="#fdf0d9""##),
        Next::Truncated => format!(r#"label=<<b>{position}</b><br/>{questions_left} left>, style="rounded,dashed""#),
    }
}
