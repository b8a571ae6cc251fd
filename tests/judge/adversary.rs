//! The adversary is as hard as can be, and never contradicts itself.

use proptest::prelude::*;
use ulam_game::game::{Answer, Game, Question};
use ulam_game::search::OneLieValues;
use ulam_game::verify::{Adversary, Challenge, OwnSolver, Referee, play_game};

use crate::common::seeded;

#[test]
fn no_optimal_solver_finishes_early() {
    let small = (0..=3).flat_map(|lies| (1..=40).map(move |numbers| (numbers, lies)));
    let mut adversary = Adversary::new();
    for (numbers, lies) in small.chain([(2048, 1), (1_000_000, 4), (1 << 64, 2)]) {
        let games = [Game::new(numbers, lies).unwrap()];
        let (solver, challenge) = (OwnSolver::built_in(&games).unwrap(), Challenge::optimal(&games).unwrap()[0]);
        let played =
            play_game(&mut solver.player(), &challenge, |before, question| adversary.answer(before, question).0);
        assert_eq!((played.fault, Some(played.record.rounds.len() as u32)), (None, challenge.optimum), "{}", games[0]);
    }
}

/// Any questions on 24 numbers, as bits: the empty and the full one too.
fn questions() -> impl Strategy<Value = Vec<Question>> {
    let bits = prop_oneof![4 => 0..1u64 << 24, 1 => Just(0), 1 => Just(u64::MAX)];
    prop::collection::vec(bits.prop_map(|bits| (0..24u64).filter(|at| bits >> at & 1 == 1).collect()), 0..24)
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_secret_always_remains(questions in questions(), lies in 0..4u32) {
        let (mut adversary, mut referee) = (Adversary::new(), Referee::new(Game::new(24, lies).unwrap()));
        let mut charged = [0; 24];
        for question in questions {
            let answer;
            (answer, referee) = adversary.answer(&referee, &question);
            for (number, charged) in (0..).zip(&mut charged) {
                *charged += u32::from(question.contains(number) != (answer == Answer::Yes));
            }
            prop_assert!(charged.iter().any(|&charged| charged <= lies));
        }
    }

    #[test]
    fn the_other_answer_never_leaves_more_to_go(questions in questions()) {
        let values = OneLieValues::search(24).unwrap();
        let to_go = |referee: &Referee| {
            let class = |lies| referee.runs().filter(|run| run.1 == lies).map(|run| run.0.count() as u32).sum();
            values.questions(class(0), class(1)).unwrap()
        };
        let (mut adversary, mut referee) = (Adversary::new(), Referee::new(Game::new(24, 1).unwrap()));
        for question in questions {
            let most = Answer::BOTH.iter().filter_map(|&answer| referee.after(&question, answer)).map(|after| to_go(&after)).max();
            referee = adversary.answer(&referee, &question).1;
            prop_assert_eq!(Some(to_go(&referee)), most);
        }
    }
}
