//! The olympiad's interface, which the modules that are verified and those that are emitted share.

use crate::game::Count;

/// The length of `pytanie`.
pub(crate) const MODULE_NUMBERS: Count = 2048;

// Each file with its name.
pub(crate) const GRA_H: (&str, &str) = ("gra.h", include_str!("gra.h"));
pub(crate) const GRAMOD_H: (&str, &str) = ("gramod.h", include_str!("gramod.h"));
pub(crate) const GRAMOD_C: (&str, &str) = ("gramod.c", include_str!("gramod.c"));
pub(crate) const GRAMOD_PAS: (&str, &str) = ("gramod.pas", include_str!("gramod.pas"));
