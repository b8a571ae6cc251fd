//! Values of the game in which only "is x < y?" may be asked, and what stands behind each.
//!
//! Certificates are for arbitrary sets, so here a bound can rest on less. Every [`Figure`] says on what.
//!
//! ```
//! use ulam_game::comparison::{Basis, Comparisons};
//! use ulam_game::game::Game;
//! use ulam_game::search::{Estimate, Search};
//!
//! let figure = Comparisons::new(Search::new()).solve(Game::new(8, 1)?);
//! assert_eq!(figure.estimate, Estimate::Exact(7)); // arbitrary sets need 6
//! assert_eq!((figure.lower_basis, figure.upper_basis), (Basis::Search, Basis::Walk));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use crate::solvers::comparison::{Band, Basis, Cell, Comparisons, Figure};
