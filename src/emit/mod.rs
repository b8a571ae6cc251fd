//! Stand-alone solvers as source text, and strategies as pictures.
//!
//! A solver is a file of `templates` with a table filled in: the strategies of certificates. All
//! four languages play that table in the same way, for any number of lies.
//!
//! ```
//! use ulam_game::emit::{Language, Solver};
//! use ulam_game::game::Game;
//! use ulam_game::search::Search;
//!
//! let game = Game::new(2048, 1)?;
//! let solution = Search::new().solve(&game.start());
//! let solver = Solver::new(Language::C, game, solution.certificate())?;
//! assert!(solver.is_optimal && solver.source.contains("void daj_pytanie(void)"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod graphviz;
pub(crate) mod kit;
mod language;
mod plan;
mod render;

use crate::certificate::Certificate;
use crate::game::Game;
pub use graphviz::graphviz;
pub use language::{EmitError, Language};
use plan::Plan;

/// A source file that needs nothing of this crate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solver {
    /// The text of the file.
    pub source: String,
    /// The most questions that it asks.
    pub questions: u32,
    /// Whether the certificates prove that fewer cannot do, for the game that it was made for.
    pub is_optimal: bool,
}

impl Solver {
    /// A solver for `game`. A program on the line protocol also plays fewer numbers, each size by the
    /// certificate that wins it soonest; its header says where that is proved to be optimal.
    pub fn new<'c>(
        language: Language,
        game: Game,
        certificates: impl IntoIterator<Item = &'c Certificate>,
    ) -> Result<Self, EmitError> {
        language.admit(game)?;
        let smallest = if language.is_module() { game.numbers() } else { 1 };
        let plan = game.classical().and_then(|game| Plan::new(game, smallest, &Vec::from_iter(certificates)));
        let plan = plan.filter(|plan| plan.top().questions <= language.max_questions());
        let plan = plan.ok_or(EmitError::NoStrategy(game))?;
        Ok(Self {
            source: render::source(language, &plan),
            questions: plan.top().questions,
            is_optimal: plan.is_optimal(),
        })
    }
}
