//! What `solve` prints, for either kind of question.

use std::fmt;

use serde_json::{Value, json};
use ulam_game::comparison::Basis;
use ulam_game::game::{Ask, Count, Position};
use ulam_game::internal::counted;
use ulam_game::search::Estimate;

pub struct Outcome {
    pub position: Position,
    pub ask: Ask,
    pub questions: Estimate<u32>,
    pub lower_basis: Basis,
    pub upper_basis: Basis,
    pub refutation: Vec<String>,
    /// How many of each class, and which numbers.
    pub first_question: Option<(Vec<Count>, String)>,
    /// Whether the text shows the first question.
    pub explain: bool,
}

impl Outcome {
    pub fn to_json(&self) -> Value {
        json!({
            "position": strings(self.position.counts()),
            "lies": self.position.lies(),
            "ask": self.ask.name(),
            "lower": self.questions.lower(),
            "upper": self.questions.upper(),
            "questions": self.questions.exact(),
            "lower_basis": self.lower_basis.to_string(),
            "upper_basis": self.questions.upper().map(|_| self.upper_basis.to_string()),
            "first_question": self.first_question.as_ref().map(|(counts, _)| strings(counts)),
            "refutation": self.refutation,
        })
    }

    fn headline(&self) -> String {
        let game = self.position.as_start().map(|game| game.with_ask(self.ask));
        let subject = game.map_or(format!("The position {}", self.position), |game| game.to_string());
        match self.questions {
            Estimate::Exact(value) => format!("{subject}: exactly {}.", counted(value, "question")),
            Estimate::Between(lower, upper) => {
                let is_in_reach =
                    self.ask == Ask::Any || self.position.candidates() < 1 << 32 || self.position.lies() == 1;
                let advice = if is_in_reach { " A larger --effort may settle it." } else { "" };
                format!("{subject}: between {lower} and {upper} questions.{advice}")
            }
            Estimate::AtLeast(lower) => {
                let questions = counted(lower, "question");
                format!("{subject}: at least {questions}, and no strategy found. Try a larger --effort.")
            }
        }
    }

    fn write_basis(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNWALKED: &str = "; it has more games than --max-games, so it was not walked";
        write!(f, "\n\nWhat stands behind it:")?;
        if let lower @ 1.. = self.questions.lower() {
            let basis = match self.lower_basis {
                Basis::Certificate => "a certificate, since arbitrary sets need as many",
                _ => "the search alone, with no certificate",
            };
            write!(f, "\n  At least {lower}: {basis}.")?;
        }
        let (basis, caveat) = match self.upper_basis {
            Basis::Walk => ("that was walked against every adversary", ""),
            Basis::Theorem => ("whose worst case is a theorem", UNWALKED),
            _ => ("that rests on the search alone", UNWALKED),
        };
        self.questions
            .upper()
            .iter()
            .try_for_each(|upper| write!(f, "\n  At most {upper}: a strategy {basis}{caveat}."))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline())?;
        if !self.refutation.is_empty() {
            write!(f, "\n\nWhy {} cannot do:\n  {}", self.questions.lower() - 1, self.refutation.join("\n  "))?;
        }
        // With arbitrary sets both bounds always have a certificate.
        if self.ask != Ask::Any {
            self.write_basis(f)?;
        }
        if let Some((counts, numbers)) = self.first_question.as_ref().filter(|_| self.explain) {
            let (counts, which) = (strings(counts).join(","), if self.ask == Ask::Any { "such as" } else { "namely" });
            write!(f, "\n\nFirst question: ask {counts} of {}, {which} the numbers {numbers}.", self.position)?;
        }
        Ok(())
    }
}

fn strings(counts: &[Count]) -> Vec<String> {
    counts.iter().map(Count::to_string).collect()
}
