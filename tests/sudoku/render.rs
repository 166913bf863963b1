//! `sudoku render`.

use std::fs;

use crate::command::{assert_refused, run};
use crate::{CLASSIC, SMALL};

#[test]
fn the_extension_picks_the_format() {
    let folder = tempfile::tempdir().unwrap();
    for (name, start) in [("a.svg", "<svg"), ("a.HTML", "<!DOCTYPE html>")] {
        let path = folder.path().join(name);
        assert_eq!(run(&["render", "--output", path.to_str().unwrap()], CLASSIC).code, 0);
        assert!(fs::read_to_string(path).unwrap().starts_with(start));
    }
}

#[test]
fn a_request_that_cannot_be_met_says_why() {
    assert_refused(&["render"], SMALL, "--format");
    assert_refused(&["render", "--format", "svg", "--title", "T"], SMALL, "for a booklet");
    assert_refused(&["render", "--format", "html", "--per-page", "13"], SMALL, "1..=12");
    let long = "T".repeat(121);
    assert_refused(&["render", "--format", "html", "--title", &long], SMALL, "room for 120");
    assert_refused(&["render", "--format", "svg"], "", "no puzzle");
}

#[test]
fn a_booklet_holds_a_thousand_puzzles_and_no_more() {
    let (args, line) = (["render", "--format", "html"], format!("{CLASSIC}\n"));
    assert!(run(&args, line.repeat(1000)).out.contains("Answer 1000<"));
    assert_refused(&args, &line.repeat(1001), "more than 1000 puzzles");
}

#[test]
fn a_bad_line_is_named_and_the_old_booklet_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("booklet.html");
    fs::write(&path, "old").unwrap();
    let input = format!("{CLASSIC}\n{CLASSIC}\n{}\n{CLASSIC}\n", &CLASSIC[1..]);
    assert_refused(&["render", "--output", path.to_str().unwrap()], &input, "<stdin>:3");
    assert_eq!(fs::read_to_string(path).unwrap(), "old");
}

#[test]
fn a_flawed_puzzle_is_named_on_stderr() {
    let input = format!("{CLASSIC}\n{}\n11{}\n", ".".repeat(81), ".".repeat(79));
    let ran = run(&["render", "--format", "html"], &input);
    assert_eq!(ran.code, 1);
    assert!(ran.err.contains("puzzle 2 has several") && ran.err.contains("puzzle 3 has no"));
}

#[test]
fn a_picture_of_several_puzzles_is_of_the_first_and_says_so() {
    let args = ["render", "--format", "svg"];
    let ran = run(&args, format!("{CLASSIC}\n{}\n", ".".repeat(81)));
    assert_eq!(ran.out, run(&args, CLASSIC).out);
    assert!(ran.err.contains("this is the first"));
}
