//! The main job, and its walk beside a `stateright` model of the same solver.

mod common;

use std::sync::LazyLock;

use common::{best_of, on_threads, peak_memory, thread_counts};
use stateright::{Checker, Model, Property};
use ulam_game::game::Game;
use ulam_game::prove::prove;
use ulam_game::search::OneLieValues;
use ulam_game::strategy::{Table, TableSolver};
use ulam_game::verify::{Challenge, Walk};

const N: usize = 2048;
const QUESTIONS: u32 = 15;

static TABLE: LazyLock<Table> = LazyLock::new(|| OneLieValues::search(N as u128).unwrap().table());

struct LiarGame;

#[derive(Clone, Debug, Hash, PartialEq)]
struct State {
    /// The lies charged to each number; 2 is out.
    lies: Vec<u8>,
    /// The answers as bits after a leading 1, which keeps histories apart.
    history: u32,
    /// Where the solver's circle of one-lie numbers begins.
    anchor: usize,
}

impl State {
    fn count(&self, lies: u8) -> usize {
        self.lies.iter().map(|&charged| u16::from(charged == lies)).sum::<u16>().into()
    }
}

impl Model for LiarGame {
    type State = State;
    type Action = bool;

    fn init_states(&self) -> Vec<State> {
        vec![State { lies: vec![0; N], history: 1, anchor: N }]
    }

    fn actions(&self, state: &State, actions: &mut Vec<bool>) {
        if state.count(2) < N - 1 {
            actions.extend([true, false]);
        }
    }

    /// Asks what `TableSolver` asks: the last truthful numbers, and the one-lie numbers after them.
    fn next_state(&self, state: &State, yes: bool) -> Option<State> {
        let one_lie = state.count(1);
        let row = TABLE.row(state.count(0) as u32, one_lie as u32)?;
        let (ask_truthful, mut wanted) = (row.ask_truthful as usize, one_lie.min(row.ask_one_lie as usize));
        let mut lies = state.lies.clone();
        for number in (state.anchor..N).chain(0..state.anchor) {
            let inside = match lies[number] {
                0 => number >= state.anchor - ask_truthful,
                1 if wanted > 0 => {
                    wanted -= 1;
                    true
                }
                1 => false,
                _ => continue,
            };
            lies[number] += u8::from(inside != yes);
        }
        let anchor = if yes { state.anchor } else { state.anchor - ask_truthful };
        Some(State { lies, history: state.history << 1 | u32::from(yes), anchor })
    }

    fn properties(&self) -> Vec<Property<Self>> {
        let holds = |_: &Self, state: &State| state.count(2) < N && state.history.ilog2() <= QUESTIONS;
        vec![Property::always("a number is left, within the budget", holds)]
    }
}

/// How many states the checker met, and how many faults.
fn outcome(checker: impl Checker<LiarGame>) -> (usize, usize) {
    let checker = checker.join();
    (checker.unique_state_count(), checker.discoveries().len())
}

fn main() {
    let job = |max_n, threads, runs| on_threads(threads, || best_of(runs, || prove(max_n, &|_| {}).unwrap()));
    let (one, two) = (job(N as u128, 1, 7), job(N as u128, 2, 7));
    let search = best_of(7, || OneLieValues::search(N as u128).unwrap().table());
    println!("prove: {one:.3} s on one thread, {two:.3} s on two: {:.2} times faster", one / two);
    println!("  peak memory {}", peak_memory());
    println!("  search and extraction: {:.1} ms, {:.1}% of the job on two threads", search * 1e3, search / two * 1e2);
    for max_n in [N as u128, 10 * N as u128] {
        let mut positions = 0;
        let seconds = on_threads(2, || best_of(1, || positions = prove(max_n, &|_| {}).unwrap().report.positions));
        println!(
            "  --max-n {max_n}: {positions} positions in {seconds:.2} s, {:.2} ns each",
            seconds * 1e9 / positions as f64
        );
    }

    let challenge = Challenge::new(Game::new(N as u128, 1).unwrap(), QUESTIONS);
    let walk = || Walk::new([challenge]).run(|| TableSolver::new(&TABLE)).unwrap();
    let positions = walk().positions as usize;
    let model_check = |threads, depth_first| {
        let checker = LiarGame.checker().threads(threads);
        let found = if depth_first { outcome(checker.spawn_dfs()) } else { outcome(checker.spawn_bfs()) };
        assert_eq!(found, (positions, 0), "the model must have the walk's positions, and no fault");
    };
    println!("n = {N}, {positions} positions, in ns for each:");
    let (mut ours, mut theirs) = (f64::INFINITY, f64::INFINITY);
    for threads in thread_counts() {
        let each = |seconds: f64| seconds * 1e9 / positions as f64;
        let walked = each(on_threads(threads, || best_of(500, walk)));
        let [dfs, bfs] = [true, false].map(|depth_first| each(best_of(5, || model_check(threads, depth_first))));
        println!("  {threads} thread(s): walk {walked:.2}, stateright {dfs:.0} depth first, {bfs:.0} breadth first");
        (ours, theirs) = (ours.min(walked), theirs.min(dfs).min(bfs));
    }
    println!("  best against best: {:.0} times faster", theirs / ours);
}
