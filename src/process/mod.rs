//! Compiles and runs outside programs under limits.
