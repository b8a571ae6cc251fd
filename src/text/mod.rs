//! Text as people type and save it: every reader and writer of the crate goes through here,
//! and reports what it cannot take with these errors.

pub(crate) mod count;
pub(crate) mod file;
mod lines;
pub(crate) mod wording;

pub use count::CountError;
pub(crate) use count::{is_digit_group, parse_count, parse_count_list};
pub use file::FileError;
pub(crate) use file::{read_bytes, read_file};
pub use lines::ParseError;
pub(crate) use lines::{Line, Lines, parse_plain, trimmed, unmarked};
pub(crate) use wording::{counted, excerpt, grouped, printable};
