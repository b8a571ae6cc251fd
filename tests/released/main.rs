//! The two promises: a program written against a release keeps working, and a file stored with it still opens.
#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;

mod api;
mod commands;
mod files;

/// Runs a line in this folder, with `$OUT` as an empty folder to write in.
fn run(line: &str) -> common::Run {
    let out = tempfile::tempdir().unwrap();
    let mut shell = common::shell(line);
    shell.current_dir(common::repository("tests/released")).env("OUT", out.path()).output().unwrap().into()
}
