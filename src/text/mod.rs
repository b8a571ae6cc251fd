//! Text as people type and save it: every reader and writer of the crate goes through here,
//! and reports what it cannot take with these errors.

mod count;
mod file;
mod lines;
mod wording;

pub use count::CountError;
pub use file::FileError;
pub(crate) use file::{decode, read_bytes};
pub use lines::ParseError;
pub(crate) use lines::{Line, Lines, parse_plain, trimmed, unmarked};
pub(crate) use wording::{excerpt, printable};
#[doc(hidden)]
pub use {
    count::{is_ambiguous, is_digit_group, parse_count, parse_count_list, parse_counts},
    file::{read_file, read_stdin, write_file},
    wording::{counted, grouped},
};
