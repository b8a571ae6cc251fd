//! `ulam play`, with a person who follows the prompts.

use std::io::{BufReader, Read, Write};
use std::process::{Command, Stdio};

use ulam_game::game::Game;
use ulam_game::internal::read_set;
use ulam_game::verify::Protocol;

use crate::common::{Run, ulam, ulam_with_input};

/// Thinks of `secret`, lies at these questions, and says at the end whether the number is right.
fn answer(game: Game, secret: u64, lies_at: &[usize]) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ulam"));
    command.args(["play", "-n", &game.numbers().to_string(), "--lies", &game.lies().to_string()]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdout, mut asked) = (String::new(), 0);
    for byte in BufReader::new(child.stdout.take().unwrap()).bytes() {
        stdout.push(byte.unwrap().into());
        let Some(prompt) = stdout.rsplit('\n').next().and_then(|line| line.strip_suffix("? ")) else { continue };
        let reply = if let Some((_, set)) = prompt.split_once("Is it ").filter(|_| !stdout.contains("Right?")) {
            asked += 1;
            let set = read_set(Protocol::ZeroBased, set.trim_matches(['i', 'n', ' ', '{', '}']), game).unwrap();
            if set.contains(secret) != lies_at.contains(&asked) { "y" } else { "n" }.into()
        } else if prompt.ends_with("Right") {
            if prompt.contains(&format!(" {secret}.")) { "yes" } else { "no" }.into()
        } else if prompt == "Which was it" {
            secret.to_string()
        } else {
            continue;
        };
        writeln!(child.stdin.as_ref().unwrap(), "{reply}").unwrap();
    }
    Run { status: child.wait().unwrap().code().unwrap(), stdout, stderr: String::new() }
}

#[test]
fn the_solver_finds_the_number_and_points_at_the_lies() {
    let game = Game::new(2048, 1).unwrap();
    answer(game, 1234, &[]).expect(0, "For 1234, no answer was a lie.");
    for lie in 1..=11 {
        answer(game, 1234, &[lie]).expect(0, &format!("For 1234, answer {lie} was the lie:\n{lie:>3}. Is it"));
    }
    answer(Game::new(1_000_000, 2).unwrap(), 777, &[2, 9]).expect(0, "For 777, 2 answers were lies:\n  2. Is it");
}

#[test]
fn a_person_who_lies_too_often_is_shown_where() {
    answer(Game::new(2048, 1).unwrap(), 1234, &[1, 2])
        .expect(1, "2 answers were lies")
        .expect(1, "with at most 1 lie.");
}

#[test]
fn a_person_who_asks_wins_only_when_one_number_is_left() {
    let ask = |input| ulam_with_input(&["play", "ask", "-n", "2", "--one-based"], input);
    ask("1\n1\n1\n! 1\n").expect(0, "Right, in 3 questions. Well played.").expect(0, "answer 2 was the lie");
    ask("1 - 2\n1..1\n1\n1\n!1\n").expect(0, "Right, in 4 questions; 3 can do.");
    ask("1\n! 1\n").expect(1, "No, it is 2.\nFor 2, answer 1 was the lie");
    ask("1\nhint\n").expect(3, "If I have told 0 lies, it is 1.\n     If I have told 1 lie, it is 2.");
}

#[test]
fn a_typo_costs_no_question_and_leaving_is_undecided() {
    let run = ulam_with_input(&["play", "ask", "-n", "8"], "8\n3-1\nhalf\n,\n\n! 1-2\nq\n");
    run.expect(3, "The numbers are 0 to 7").expect(3, "Name one number").expect(3, "left with 8 numbers");
    assert!(!run.stdout.contains("2. "));
    let run = ulam_with_input(&["play", "-n", "8"], "maybe\nY\r\n");
    run.expect(3, "Type y or n").expect(3, "  2. ");
    assert!(!run.stdout.contains("3. "));
    assert_eq!(run, ulam_with_input(&["play", "-n", "8"], "maybe\nY\n"));
    ulam(&["play", "-n", "0"]).expect(2, "at least one number");
}
