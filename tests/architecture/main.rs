//! The source keeps to the floor plan in `docs/architecture.md`.

#[path = "../common/mod.rs"]
mod common;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use common::{repository, ulam};

/// Each Rust file below `src`, with its code: no comments, and no tests.
fn sources() -> Vec<(String, String)> {
    fn below(path: &Path) -> Vec<(String, String)> {
        let name = path.strip_prefix(repository("src")).unwrap().to_str().unwrap().replace('\\', "/");
        if path.is_dir() {
            return fs::read_dir(path).unwrap().flat_map(|entry| below(&entry.unwrap().path())).collect();
        }
        Vec::from_iter(name.ends_with(".rs").then(|| (name, code(&fs::read_to_string(path).unwrap()))))
    }
    below(&repository("src"))
}

fn code(text: &str) -> String {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n");
    let is_tests = |part: &str| part.lines().next().is_some_and(|line| line.ends_with("mod tests {"));
    lines.split("#[cfg(test)]\n").take_while(|part| !is_tests(part)).collect()
}

fn module(file: &str) -> &str {
    file.split(['/', '.']).next().unwrap()
}

/// What the manual lets a module import, if it lists the module.
fn allowed(module: &str) -> Option<Vec<&str>> {
    let cells = |line: &'static str| line.split(" | ").collect::<Vec<_>>();
    let quoted = |cell: &'static str| cell.split('`').skip(1).step_by(2);
    let rows = include_str!("../../docs/architecture.md").lines().map(cells).filter(|row| row.len() == 3);
    let row = rows.into_iter().find(|row| quoted(row[0]).any(|name| name == module))?;
    Some(quoted(row[2]).chain(["text", "progress", "Progress", module]).collect())
}

/// The names at the crate's root that a file reaches and may not.
fn forbidden(file: &str, code: &str) -> Vec<String> {
    let allowed = allowed(module(file)).unwrap_or_else(|| panic!("the floor plan has no place for {file}"));
    let depth = file.trim_end_matches("/mod.rs").split('/').count();
    let code = code.replace(&"super::".repeat(depth), "crate::");
    let first_word = |path: &str| path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap().to_owned();
    code.split("crate::").skip(1).map(first_word).filter(|name| !allowed.contains(&name.as_str())).collect()
}

#[test]
fn each_module_imports_only_what_the_floor_plan_allows() {
    for (file, code) in sources().iter().filter(|(file, _)| !["lib", "main", "cli", "internal"].contains(&module(file)))
    {
        assert_eq!(forbidden(file, code), [""; 0], "{file}");
    }
}

#[test]
fn the_checker_and_the_walk_may_import_only_the_plain_types() {
    for file in ["certificate/check.rs", "walk/shard.rs"] {
        assert_eq!(allowed(module(file)).unwrap(), ["game", "text", "progress", "Progress", module(file)]);
        assert!(forbidden(file, "use crate::game::Game; use super::Fault;").is_empty());
        for code in
            ["use crate::search::Search;", "super::super::strategy::f()", "use crate::{game, wire};", "crate::Solver"]
        {
            assert_eq!(forbidden(file, code).len(), 1, "{code}");
        }
    }
}

/// The files in which `is_found` holds of the code.
fn files_where(is_found: impl Fn(&str) -> bool) -> BTreeSet<String> {
    sources().into_iter().filter(|(_, code)| is_found(code)).map(|(file, _)| file).collect()
}

#[test]
fn all_that_is_hidden_is_in_one_module() {
    assert_eq!(files_where(|code| code.contains("doc(hidden)")), ["lib.rs".into()].into());
}

#[test]
fn no_command_tells_one_kind_of_question_from_another() {
    let files = files_where(|code| code.contains("Ask::Any") || code.contains("Ask::Comparison"));
    assert!(files.contains("solvers/mod.rs") && !files.iter().any(|file| module(file) == "cli"), "{files:?}");
}

#[test]
fn the_library_names_no_flag_but_where_the_web_page_says_how_to_make_it_again() {
    let script = ulam(&["completions", "fish"]).stdout;
    let flags: BTreeSet<_> =
        script.split(" -l ").skip(1).map(|rest| format!("--{}", rest.split(' ').next().unwrap())).collect();
    let names_a_flag =
        |code: &str| code.split(|c: char| !c.is_alphabetic() && c != '-').any(|word| flags.contains(word));
    let files = files_where(names_a_flag);
    assert_eq!(BTreeSet::from_iter(files.iter().map(|file| module(file))), ["cli", "report"].into(), "{files:?}");
}
