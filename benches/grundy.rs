//! Grundy values to heap 10^6, beside `ogsolve -m rc2`.
//!
//! `ogsolve` is a separate program: `cargo install ogsolve`, or name it in the variable `OGSOLVE`.

mod common;

use std::process::Command;

use common::{best_of, on_threads, peak_memory, thread_counts};
use ulam_game::nim::{Reach, Rules, Values};

const HEAP: u64 = 1_000_000;

/// The value that the peer gives the last heap, or `None` if it is not installed.
fn peer_value(game: &str) -> Option<u64> {
    let program = std::env::var_os("OGSOLVE").unwrap_or("ogsolve".into());
    let output = Command::new(program).args(["-m", "rc2", "-n", &HEAP.to_string(), game]).output().ok()?;
    let text = String::from_utf8_lossy(&output.stdout);
    let value = text.split_once(&format!("nimber of {HEAP}:")).and_then(|(_, rest)| rest.split_whitespace().next());
    Some(value.and_then(|value| value.parse().ok()).unwrap_or_else(|| panic!("ogsolve gave no value: {output:?}")))
}

fn main() {
    println!("Every value to heap {HEAP}, in seconds, the best of 3 runs:");
    for game in ["0.6", "0.16", "0.56", "0.127", "grundy"] {
        let Ok(Rules::Heap(rules)) = game.parse() else { panic!("{game} is a game on single heaps") };
        let compute = |reach| Values::compute(&rules, reach, &|_| {}).unwrap();
        let time = |threads, reach| on_threads(threads, || best_of(3, || compute(reach)));
        let values = compute(Reach::Heap(HEAP));
        println!("{game}: the last value is {}", values.get(HEAP).unwrap());

        let mut answer = None;
        let peer = rules.is_octal().then(|| best_of(3, || answer = peer_value(game))).filter(|_| answer.is_some());
        match peer {
            Some(seconds) => println!("  ogsolve: {seconds:.3}"),
            None if rules.is_octal() => {
                println!("  ogsolve is absent (not on PATH or in OGSOLVE), so there is no ratio")
            }
            None => println!("  ogsolve is not run: this is no octal game"),
        }
        assert!(answer.is_none() || answer == values.get(HEAP), "ogsolve says {answer:?}");

        let show = |how: String, seconds: f64| {
            let ratio = peer.map_or(String::new(), |peer| format!(", {:.1} times faster", peer / seconds));
            println!("  {how}: {seconds:.3}{ratio}");
        };
        for threads in thread_counts() {
            show(format!("{threads} thread(s)"), time(threads, Reach::EveryHeap(HEAP)));
        }
        if values.period().is_some() {
            show("1 thread, stopping at the proved period".into(), time(1, Reach::Heap(HEAP)));
        }
    }
    println!("peak memory {}", peak_memory());
}
