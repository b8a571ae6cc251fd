//! The input and output files of a solution. Under DOS their names had no case.

use std::collections::BTreeSet;
use std::fs;

use crate::process::{Folder, ProcessError};
use crate::text::read_file;

pub(super) struct Files<'a> {
    pub(super) input: &'a str,
    pub(super) output: &'a str,
}

impl Files<'_> {
    /// A fresh folder that holds the input, under each usual spelling of its name.
    pub(super) fn lay_out(&self, input: &str) -> Result<Folder, ProcessError> {
        let folder = Folder::new()?;
        folder.write(self.input, input.as_bytes())?;
        for name in spellings(self.input).iter().filter(|&name| name != self.input && self.ignores_case()) {
            // A link spares a copy, where the file system has links.
            if fs::hard_link(folder.path().join(self.input), folder.path().join(name)).is_err() {
                folder.write(name, input.as_bytes())?;
            }
        }
        Ok(folder)
    }

    /// The output under its own name, or else under any spelling of it.
    pub(super) fn read_output(&self, folder: &Folder, limit: u64) -> Option<String> {
        read_file(&folder.path().join(self.output), limit).ok().or_else(|| {
            let names = fs::read_dir(folder.path()).ok()?.flatten().map(|entry| entry.file_name());
            let name = names.filter(|name| name.eq_ignore_ascii_case(self.output) && self.ignores_case()).min()?;
            read_file(&folder.path().join(name), limit).ok()
        })
    }

    /// Not if case alone tells the two files apart.
    fn ignores_case(&self) -> bool {
        !self.input.eq_ignore_ascii_case(self.output)
    }
}

/// The stem and the extension each as given, in lower case, in upper case and with a capital.
fn spellings(name: &str) -> BTreeSet<String> {
    let cases = |part: &str| {
        let mut capitalised = part.to_ascii_lowercase();
        if let Some(first) = capitalised.get_mut(..=usize::from(part.starts_with('.'))) {
            first.make_ascii_uppercase();
        }
        [part.into(), part.to_ascii_lowercase(), part.to_ascii_uppercase(), capitalised]
    };
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    cases(stem).iter().flat_map(|stem| cases(extension).map(|extension| format!("{stem}{extension}"))).collect()
}
