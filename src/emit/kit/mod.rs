//! The files that the olympiad's organisers handed out.

use crate::olympiad::{GRA_H, GRAMOD_C, GRAMOD_H, GRAMOD_PAS};

/// The olympiad's files for both languages, each with its name. `rywal` is the supervisor, and
/// `gra.pas` the skeleton that a contestant fills in.
pub const KIT: &[(&str, &str)] = &[
    GRAMOD_H,
    GRAMOD_C,
    GRA_H,
    ("rywal.c", include_str!("rywal.c")),
    GRAMOD_PAS,
    ("gra.pas", include_str!("gra.pas")),
    ("rywal.pas", include_str!("rywal.pas")),
];
