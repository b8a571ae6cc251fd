//! A table of figures, in each output format.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use ulam_game::comparison::{Basis, Figure};
use ulam_game::game::{Ask, Count};
use ulam_game::internal::{counted, has_certificates};
use ulam_game::search::Estimate;

use crate::cli::console::{csv_text, strings};

const LEGEND: &str = "\
The letters say what stands behind the lower and the upper bound: C a certificate for arbitrary sets,
W a strategy that was walked, T a theorem, S the search alone.";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Json,
    #[value(alias = "md")]
    Markdown,
    #[value(alias = "tex")]
    Latex,
    #[value(name = "bfile", aliases = ["b-file", "oeis"])]
    BFile,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    /// A row is a number of questions, and its figure the largest n.
    LargestN,
    /// A row is an n, and its figure the fewest questions.
    Questions,
}

#[derive(Clone)]
pub struct Entry {
    pub lies: u32,
    pub row: Count,
    pub figure: Estimate<Count>,
    /// What stands behind the lower and the upper bound.
    pub basis: [Basis; 2],
}

/// Entries in the order of lies, and then of rows.
pub struct Sheet {
    pub view: View,
    pub ask: Ask,
    pub entries: Vec<Entry>,
}

#[derive(Serialize)]
struct Json {
    ask: &'static str,
    rows: Vec<JsonRow>,
}

/// Counts of numbers are strings, since they can pass 2^53.
#[derive(Serialize)]
struct JsonRow {
    lies: u32,
    #[serde(flatten)]
    figures: JsonFigures,
    lower_basis: String,
    upper_basis: Option<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum JsonFigures {
    LargestN { questions: Count, lower: String, upper: Option<String>, largest: Option<String> },
    Questions { n: String, lower: Count, upper: Option<Count>, questions: Option<Count> },
}

impl Entry {
    pub fn new(lies: u32, row: Count, figure: Figure<impl Copy + PartialEq + Into<Count>>) -> Self {
        Self { lies, row, figure: figure.estimate.map(Into::into), basis: [figure.lower_basis, figure.upper_basis] }
    }
}

impl Sheet {
    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Text => self.text().join("\n"),
            Format::Csv => self.csv(false),
            Format::Json => self.json(),
            Format::Markdown => self.markdown().join("\n"),
            Format::Latex => self.latex().join("\n"),
            Format::BFile => self.b_file().join("\n"),
        }
    }

    fn title(&self) -> String {
        let questions = if self.ask == Ask::default() { "questions".into() } else { format!("{} questions", self.ask) };
        match self.view {
            View::LargestN => format!("The largest n that so many {questions} can handle"),
            View::Questions => format!("The fewest {questions} for n numbers"),
        }
    }

    fn row_name(&self) -> &'static str {
        if self.view == View::LargestN { "questions" } else { "n" }
    }

    /// Two letters beside a figure. With certificates there is nothing to tell apart.
    fn marks(&self, entry: &Entry) -> Option<String> {
        (!has_certificates(self.ask))
            .then(|| entry.basis.iter().map(|basis| format!("{basis:.1}").to_uppercase()).collect())
    }

    fn legend(&self, prefix: &str) -> Vec<String> {
        let lines = LEGEND.lines().filter(|_| !has_certificates(self.ask));
        lines.map(|line| format!("{prefix}{line}")).collect()
    }

    /// With the basis, it has all that a stored file must say: its game, and what stands behind each bound.
    pub fn csv(&self, with_basis: bool) -> String {
        let header = strings(["lies", self.row_name(), "lower", "upper", "ask", "lower_basis", "upper_basis"]);
        let row = |Entry { lies, row, figure, basis }: &Entry| {
            let upper = figure.upper().map_or(String::new(), |upper| upper.to_string());
            [strings([(*lies).into(), *row, figure.lower()]), vec![upper, self.ask.to_string()], strings(basis)]
                .concat()
        };
        let rows = [header].into_iter().chain(self.entries.iter().map(row));
        csv_text(rows.map(|row| row.into_iter().take(if with_basis { 7 } else { 4 })))
    }

    fn json(&self) -> String {
        let row = |&Entry { lies, row, figure, basis }: &Entry| {
            let (lower, upper, exact, text) =
                (figure.lower(), figure.upper(), figure.exact(), |n: Count| n.to_string());
            let figures = match self.view {
                View::LargestN => JsonFigures::LargestN {
                    questions: row,
                    lower: text(lower),
                    upper: upper.map(text),
                    largest: exact.map(text),
                },
                View::Questions => JsonFigures::Questions { n: text(row), lower, upper, questions: exact },
            };
            JsonRow {
                lies,
                figures,
                lower_basis: basis[0].to_string(),
                upper_basis: upper.map(|_| basis[1].to_string()),
            }
        };
        let json = Json { ask: self.ask.name(), rows: self.entries.iter().map(row).collect() };
        serde_json::to_string(&json).expect("all keys are strings")
    }

    fn b_file(&self) -> Vec<String> {
        let lies = self.entries.first().map_or(0, |entry| entry.lies);
        let mut lines = vec![format!("# {} in Ulam's game with {}", self.title(), counted(lies, "lie"))];
        lines.extend(self.legend("# "));
        for terms in self.entries.chunk_by(|one, other| one.basis == other.basis) {
            let (first, last) = (terms[0].row, terms[terms.len() - 1].row);
            lines.extend(self.marks(&terms[0]).map(|marks| format!("# {first}..{last}: {marks}")));
        }
        for Entry { row, figure, .. } in &self.entries {
            let Some(value) = figure.exact() else {
                lines.push(format!("# The sequence stops here: a({row}) is open, in {figure}"));
                break;
            };
            lines.push(format!("{row} {value}"));
        }
        lines
    }

    /// A header and then the rows, with a column for each number of lies, padded to equal widths.
    fn grid(&self, show: fn(Estimate<Count>) -> String) -> Vec<Vec<String>> {
        let columns: Vec<u32> =
            self.entries.iter().map(|entry| entry.lies).collect::<BTreeSet<_>>().into_iter().collect();
        let mut rows: BTreeMap<Count, Vec<String>> = BTreeMap::new();
        for entry @ Entry { lies, row, figure, .. } in &self.entries {
            let blank = || [vec![row.to_string()], vec![String::new(); columns.len()]].concat();
            let cell = [show(*figure)].into_iter().chain(self.marks(entry)).collect::<Vec<_>>().join(" ");
            rows.entry(*row).or_insert_with(blank)[columns.partition_point(|column| column <= lies)] = cell;
        }
        let header = [self.row_name().to_owned()].into_iter().chain(columns.iter().map(|lies| counted(lies, "lie")));
        let mut grid: Vec<Vec<String>> = [header.collect()].into_iter().chain(rows.into_values()).collect();
        for column in 0..=columns.len() {
            let width = grid.iter().map(|row| row[column].len()).max().unwrap_or(0).max(2);
            grid.iter_mut().for_each(|row| row[column] = format!("{:>width$}", row[column]));
        }
        grid
    }

    /// The legend as a paragraph of its own.
    fn footnote(&self) -> Option<String> {
        (!has_certificates(self.ask)).then(|| format!("\n{LEGEND}"))
    }

    fn text(&self) -> Vec<String> {
        let mut lines = vec![format!("{}:\n", self.title())];
        lines.extend(self.grid(|figure| figure.to_string()).iter().map(|row| row.join("  ").trim_end().to_owned()));
        lines.extend(self.footnote());
        let open = self.entries.iter().filter(|entry| entry.figure.exact().is_none()).count();
        if open > 0 {
            lines.push(format!("\nOpen, and shown as a range: {open}. A larger --effort may settle more."));
        }
        lines
    }

    fn markdown(&self) -> Vec<String> {
        let mut grid = self.grid(|figure| figure.to_string());
        grid.insert(1, grid[0].iter().map(|heading| "-".repeat(heading.len() - 1) + ":").collect());
        grid.iter().map(|row| format!("| {} |", row.join(" | "))).chain(self.footnote()).collect()
    }

    fn latex(&self) -> Vec<String> {
        let grid = self.grid(|figure| match figure {
            Estimate::Exact(value) => value.to_string(),
            Estimate::Between(lower, upper) => format!("{lower}--{upper}"),
            Estimate::AtLeast(lower) => format!("$\\geq {lower}$"),
        });
        let mut lines: Vec<String> = grid.iter().map(|row| row.join(" & ") + r" \\").collect();
        lines.insert(1, r"\hline".to_owned());
        lines.insert(0, format!("% {}\n\\begin{{tabular}}{{r|{}}}", self.title(), "r".repeat(grid[0].len() - 1)));
        lines.push(r"\end{tabular}".to_owned());
        lines.extend(self.legend("% "));
        lines
    }
}
