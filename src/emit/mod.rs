//! Stand-alone solvers, as source text.
