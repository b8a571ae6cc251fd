//! `ulam table --lies all`.

use serde_json::json;
use ulam_game::game::Game;
use ulam_game::search::Search;

use crate::every_lie::scratch;

#[test]
fn the_table_has_the_known_thresholds_and_agrees_with_the_ordinary_cells() {
    let json = scratch()("ulam table --lies all --max-n 1000 --json").expect(0, "").json();
    let rows = json["rows"].as_array().unwrap();
    let thresholds = rows.iter().filter(|row| row["to_lies"].is_null()).map(|row| row["largest"].as_str().unwrap());
    assert_eq!(thresholds.collect::<Vec<_>>().join(" "), "4 8 16 28 50 88 154 264 451 768 1294");

    let atlas = Search::new().largest_games(&Vec::from_iter((0..=6).map(|lies| Game::new(4096, lies).unwrap())));
    for (c, lies) in (2..=12).flat_map(|c| (0..=6).map(move |lies| (c, lies))) {
        let bound = |row: &serde_json::Value, name: &str| row[name].as_u64().map_or(u32::MAX, |lies| lies as u32);
        let has_cell =
            |row: &&_| bound(row, "c") == c && (bound(row, "from_lies")..=bound(row, "to_lies")).contains(&lies);
        let cell = atlas.iter().find(|cell| (cell.lies, cell.questions) == (lies, 3 * lies + c)).unwrap();
        let figures: Vec<_> = rows.iter().filter(has_cell).map(|row| row["largest"].as_str().unwrap()).collect();
        assert_eq!(figures, [cell.largest.to_string()], "c = {c}, {lies} lies");
    }
}

#[test]
fn the_folder_covers_every_game_up_to_its_last_threshold_and_needs_each_file() {
    let run = scratch();
    run("ulam table --lies all --max-n 100 --write t").expect(0, "");
    run("ulam check t/*.cert --covers 154").expect(0, "Covered");
    run("ulam check t/*.cert --covers 155").expect(1, "155 numbers with 2 lies");
    for (file, first) in [("smallest", "1 number with 0"), ("c-02", "4 numbers with 0"), ("c-06", "33 numbers with 0")]
    {
        run(&format!("ulam check $(ls t/*.cert | grep -v {file}) --covers 100")).expect(1, first);
    }
}

#[test]
fn a_folder_is_checked_and_its_rows_depend_on_neither_the_size_nor_the_threads() {
    let run = scratch();
    run("ulam table --lies all --max-n 50 --write small --threads 1").expect(0, "");
    run("ulam table --lies all --max-n 51 --write large --threads 3").expect(0, "");
    run("for file in small/*.cert; do cmp $file large/${file#*/} || exit 1; done; ls small | xargs")
        .expect(0, "c-02.cert c-03.cert c-04.cert c-05.cert c-06.cert complete.csv smallest.cert\n");

    run("ulam table --lies all --max-n 50 --check small").expect(0, "");
    run("ulam table --lies all --max-n 50 --check large 2>&1")
        .expect(1, "by another run, to be deleted or moved: c-07");
    run("sed -i.old 's/largest 50 /largest 49..50 /' small/c-06.cert").expect(0, "");
    run("ulam table --lies all --max-n 50 --check small 2>&1").expect(1, "c-06.cert");
}

#[test]
fn parts_share_the_cells_with_other_tables_and_a_wrong_cell_is_not_taken() {
    let (run, table) = (scratch(), "ulam table --lies all --max-n 100");
    let whole = run(table).stdout;
    run(&format!("{table} --work w --part 1/2 && {table} --work w --part 2/2")).expect(0, "Part 2/2 is finished");
    let gathered = run(&format!("{table} --work w"));
    assert!(gathered.stdout == whole && gathered.stderr.contains(", 0 computed"), "{gathered:?}");
    run("ulam table --lies 1 --max-n 100 --work w 2>&1").expect(0, "2 jobs loaded");

    run("cp w/largest-every-lie-c05.cert w/largest-every-lie-c06.cert").expect(0, "");
    let mended = run(&format!("{table} --work w"));
    assert!(mended.stdout == whole && mended.stderr.contains("it is for another cell"), "{mended:?}");
}

#[test]
fn with_no_effort_the_entries_are_ranges_and_cover_nothing_that_is_open() {
    let run = scratch();
    let json = run("ulam table --lies all --max-n 16 --effort 0 --write t --json").expect(0, "").json();
    let rows = json["rows"].as_array().unwrap();
    assert_eq!((&rows[2]["c"], &rows[2]["largest"], &rows[2]["upper"]), (&json!(4), &json!(null), &json!("16")));
    assert!(rows.last().unwrap()["c"].as_u64() > Some(4), "it goes on while no row is proved to handle 16");
    run("ulam check t/*.cert --covers 16").expect(1, "NOT COVERED");
}

#[test]
fn the_table_comes_in_every_format() {
    let run = scratch();
    let table = |format: &str| run(&format!("ulam table --lies all --max-n 17 --format {format}"));
    table("csv")
        .expect(0, "c,from_lies,to_lies,lower,upper\n2,0,,4,4\n3,0,,8,8\n4,0,,16,16\n5,0,0,32,32\n5,1,,28,28\n");
    table("bfile").expect(0, "for every e\n2 4\n3 8\n4 16\n5 28\n");
    table("text").expect(0, "\n 5       28       1      32\n");
    table("markdown").expect(0, "|  5 |      28 |      1 |     32 |");
    table("latex").expect(0, r" 5 &      28 &      1 &     32 \\");
}

#[test]
fn what_the_complete_table_cannot_give_is_refused_with_the_reason() {
    let run = scratch();
    run("ulam table --lies all -n 5").expect(2, "ulam solve N --lies all");
    run("ulam table --lies all --ask comparison").expect(2, "has no formula");
    run("ulam table --lies all --max-n 0").expect(2, "at least one number");
    run("ulam table --lies all --max-n 2^64+1").expect(2, "at most 2^64 numbers");
}
