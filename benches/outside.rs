//! `ulam verify gra.c`, compilation included, beside a plain C loop that replays every game.

mod common;

use std::process::Command;

use common::{best_of, on_threads};
use ulam_game::internal::{Program, Source};
use ulam_game::process::Limits;
use ulam_game::verify::OutsideSolver;

const MODULE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/solvers/gra.c");

/// The least that any verifier must do. It judges nothing, and its own compilation is not timed.
const PLAIN_LOOP: &str = r#"
#include <stdio.h>
#include "gra.h"

int main(void) {
    char no[64] = {0};
    int depth, games = 0;
    do {
        wiem = NIE;
        nowa_gra();
        for (depth = 0; wiem != TAK; depth++) {
            daj_pytanie();
            odpowiedz = no[depth] ? NIE : TAK;
            analizuj_odpowiedz();
        }
        games++;
        while (depth > 0 && no[depth - 1]) no[--depth] = 0;
        if (depth > 0) no[depth - 1] = 1;
    } while (depth > 0);
    printf("%d", games);
    return 0;
}
"#;

fn main() {
    let plain = Program::build(&[
        Source::new("loop.c", PLAIN_LOOP),
        Source::read(MODULE.as_ref()).unwrap(),
        Source::new("gra.h", include_str!("../src/olympiad/gra.h")),
        Source::new("gramod.h", include_str!("../src/olympiad/gramod.h")),
        Source::new("gramod.c", include_str!("../src/olympiad/gramod.c")),
    ])
    .unwrap();
    let limits = Limits::default().with_time(std::time::Duration::from_secs(60));
    let replay = || assert_eq!(plain.run(b"", limits).unwrap().output, b"30720");
    let verify = || {
        let output =
            Command::new(env!("CARGO_BIN_EXE_ulam")).args(["verify", MODULE, "--json", "--threads=2"]).output();
        let report: serde_json::Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
        assert_eq!((&report["verdict"], &report["games"]), (&"optimal".into(), &30_720.into()));
    };

    // In turns, so that a change in the machine's speed falls on both.
    let (mut theirs, mut ours) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..7 {
        theirs = theirs.min(best_of(1, replay));
        ours = ours.min(best_of(1, verify));
    }
    let compiling = on_threads(2, || best_of(3, || OutsideSolver::open(MODULE.as_ref(), &[]).unwrap()));
    println!("n = 2048, 30,720 games: plain C loop {theirs:.2} s, ulam verify on two threads {ours:.2} s");
    println!("  ratio {:.2}; of ulam's time, {compiling:.2} s is for compiling", ours / theirs);
}
