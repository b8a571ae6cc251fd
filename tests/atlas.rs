//! The committed tables. Like their certificates, this file is left out of the packaged crate.

mod common;

use std::fs;

use common::repository;
use ulam_game::certificate::{Claim, check_file, first_uncovered};
use ulam_game::game::Game;
use ulam_game::search::Search;

#[test]
fn each_row_of_the_committed_atlas_is_the_claim_of_a_valid_certificate() {
    let read = |name: String| fs::read_to_string(repository("proofs/atlas").join(name)).unwrap();
    let claims = (1..=12).flat_map(|lies| check_file(&read(format!("lies-{lies:02}.cert"))).unwrap());
    let row = |claim| match claim {
        Claim::Largest { largest, lies, questions } => {
            format!("{lies},{questions},{},{}\n", largest.start(), largest.end())
        }
        other => panic!("{other}"),
    };
    assert_eq!(
        read("atlas.csv".into()),
        format!("lies,questions,lower,upper\n{}", claims.map(row).collect::<String>())
    );
}

#[test]
fn the_committed_rows_for_every_number_of_lies_cover_their_games_and_begin_the_whole_table() {
    let read = |name: String| fs::read_to_string(repository("proofs").join(name)).unwrap();
    let names = (2..=35).map(|c| format!("c-{c:02}")).chain(["smallest".into()]);
    let claims: Vec<Claim> =
        names.flat_map(|name| check_file(&read(format!("every-lie/{name}.cert"))).unwrap()).collect();
    assert_eq!(first_uncovered(&claims, 141_435_472), None);
    assert_eq!(first_uncovered(&claims, 141_435_473), Some((141_435_473, 14)));
    assert!(read("every-lie.csv".into()).starts_with(&read("every-lie/complete.csv".into())));
}

/// Most of these cells have no committed certificate, so this is what would notice a slip in the file.
#[test]
fn every_cell_of_the_whole_table_is_exact_and_is_where_the_bounds_end() {
    let table = fs::read_to_string(repository("proofs/every-lie.csv")).unwrap();
    for line in table.lines().skip(1) {
        let [c, lies, _, lower, upper] = line.split(',').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let (lies, largest) = (lies.parse().unwrap(), lower.parse::<u128>().unwrap());
        let by_bounds = |n| Search::new().effort(0).solve(&Game::new(n, lies).unwrap().start()).questions().lower();
        let questions = 3 * lies + c.parse::<u32>().unwrap();
        assert!(lower == upper && by_bounds(largest) == questions && by_bounds(largest + 1) > questions, "{line}");
    }
}
