//! What only the binary, the tests, the benchmarks and the fuzz targets need, since they are crates
//! of their own. **Nothing here is promised**: it may change in any release.

pub use crate::adversary::{Interactor, Replay};
pub use crate::emit::kit::KIT;
pub use crate::process::internal::*;
pub use crate::stored::Artifact;
pub use crate::text::count::{is_ambiguous, is_digit_group, parse_count, parse_count_list, parse_counts};
pub use crate::text::file::{read_file, read_stdin, write_file};
pub use crate::text::wording::{counted, grouped};
pub use crate::wire::{MoveError, OwnedMove};

/// Behind `ulam nim verify`.
pub mod nim {
    pub use crate::nim::check::{Mistake, RuleReport, Subject, VerifyError};
    pub use crate::nim::trial::{Failure, Fault, Phase, Trial, TrialReport};
}
