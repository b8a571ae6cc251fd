//! Tells the files of one program from several solutions that are named together.

use std::path::Path;

use crate::process::{Language, Source};
use crate::text::decode;

/// Whether a file's name tells a language that can be built.
pub fn is_source(path: &Path) -> bool {
    Language::of(path).is_some()
}

/// The index of the main file, if these make one program. A file in no language, such as a header, goes with any.
///
/// `builds` says whether files build together. It is asked only where the text does not tell.
pub fn find_main(files: &[Source], builds: impl Fn(&[Source]) -> bool) -> Option<usize> {
    let code: Vec<Code> = files.iter().enumerate().filter_map(|(index, file)| Code::of(index, file)).collect();
    let first = code.first()?;
    if code.len() == 1 {
        return Some(first.index);
    } else if code.iter().any(|file| file.language != first.language) {
        return None;
    }
    if [Language::Pascal, Language::Python, Language::Rust].contains(&first.language) {
        let is_helper = |file: &Code| code.iter().any(|other| other.index != file.index && file.serves(other));
        return match Vec::from_iter(code.iter().filter(|file| !is_helper(file)))[..] {
            [] => Some(first.index),
            [main] => Some(main.index),
            _ => None,
        };
    }
    // The linker knows better than the text, where a helper's own `main` may be switched off.
    let all = Vec::from_iter(files[first.index..].iter().chain(&files[..first.index]).cloned());
    if first.language == Language::C && builds(&all) {
        return Some(first.index);
    }
    // One program with an error in it, unless its `main` needs none of the other files.
    let [main] = Vec::from_iter(code.iter().filter(|file| words(&file.text).any(|word| word == "main")))[..] else {
        return None;
    };
    let headers = files.iter().filter(|file| file.language().is_none());
    (!builds(&Vec::from_iter([&files[main.index]].into_iter().chain(headers).cloned()))).then_some(main.index)
}

/// A source file, in lower case.
struct Code {
    index: usize,
    /// C stands for C++ too, since they link together.
    language: Language,
    stem: String,
    text: String,
}

impl Code {
    fn of(index: usize, file: &Source) -> Option<Self> {
        let language =
            file.language().map(|language| if language == Language::Cpp { Language::C } else { language })?;
        let stem = file.name.rsplit_once('.')?.0.to_lowercase();
        Some(Self { index, language, stem, text: decode(&file.text).to_lowercase() })
    }

    /// Whether it is a module that `other` imports. A Pascal unit is one in any case.
    fn serves(&self, other: &Self) -> bool {
        let is_named_after = |keywords: &[&str], text: &str| {
            words(text).zip(words(text).skip(1)).any(|(keyword, name)| keywords.contains(&keyword) && name == self.stem)
        };
        match self.language {
            Language::Pascal => {
                is_named_after(&["unit"], &self.text) || is_named_after(&["$i", "$include"], &other.text)
            }
            Language::Python => python_imports(&other.text).any(|name| name == self.stem),
            _ => other.text.lines().any(|line| is_named_after(&["mod", "include", "path"], before(line, "//"))),
        }
    }
}

/// The words of each `import` statement, but for the names that `from` takes out of a module.
fn python_imports(text: &str) -> impl Iterator<Item = &str> {
    let statements = text.lines().flat_map(|line| before(line, "#").split([';', ':'])).map(str::trim);
    let imports =
        statements.filter(|code| words(code).any(|word| ["import", "__import__", "import_module"].contains(&word)));
    imports.flat_map(|code| words(before(before(code, " import "), " import(")))
}

fn before<'a>(text: &'a str, mark: &str) -> &'a str {
    text.split_once(mark).map_or(text, |(start, _)| start)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && !"_$".contains(letter)).filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_a_helper_only_if_another_imports_it() {
        for (extension, a, b, main) in [
            ("py", "import sys, b", "", Some(0)),
            ("py", "", "try: from a import f", Some(1)),
            ("py", "import b", "import a", Some(0)),
            ("py", "import sys; b = 1 # import b\nfrom math import b", "a = 2", None),
            ("pas", "uses B; begin end.", "UNIT B; interface implementation end.", Some(0)),
            ("pas", "{$I b.pas} begin end.", "const n = 1;", Some(0)),
            ("pas", "begin for i := b to 9 do end.", "program b; begin end.", None),
            ("rs", "mod b; fn main() {}", "pub fn f() {}", Some(0)),
            ("rs", "fn main() { let b = 1; } // a mod b", "fn main() {}", None),
        ] {
            let files = [("a", a), ("b", b)].map(|(stem, text)| Source::new(&format!("{stem}.{extension}"), text));
            assert_eq!(find_main(&files, |_| unreachable!("the text tells")), main, "{a}");
        }
    }
}
