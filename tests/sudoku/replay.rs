//! `sudoku watch` and `sudoku render`, run as a user runs them.

#[path = "sudoku_watch/render.rs"]
mod render;
#[cfg(unix)]
#[path = "sudoku_watch/terminal.rs"]
mod terminal;
#[path = "sudoku_watch/tries.rs"]
mod tries;

use std::io::{Seek, Write};
use std::process::Command;

const SUDOKU: &str = env!("CARGO_BIN_EXE_sudoku");
const SMALL: &str = "1.....2..3.....4";
const CLASSIC: &str =
    ".9..528.3..4.....22..7.......7..5.8..85.3.61..3.1..2.......4..69.....1..5.236..7.";

struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

fn file_of(text: &str) -> std::fs::File {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    file.rewind().unwrap();
    file
}

fn sudoku(args: &[&str], stdin: &str) -> Ran {
    let output = Command::new(SUDOKU).args(args).stdin(file_of(stdin)).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

#[track_caller]
fn assert_refused(args: &[&str], stdin: &str, reason: &str) {
    let Ran { code, stdout, stderr } = sudoku(args, stdin);
    assert_eq!((code, &*stdout), (2, ""), "{stderr}");
    assert!(stderr.contains(reason), "{stderr}");
}

#[test]
fn watching_through_a_pipe_points_to_the_page() {
    assert_refused(&["watch", SMALL], "", "--output replay.html");
}

#[test]
fn a_replay_is_only_ever_html() {
    assert_refused(&["watch", SMALL, "--output", "replay.gif"], "", "not .gif");
}

#[test]
fn a_replay_exits_as_its_searches_ended() {
    let code = |args: &[&str]| sudoku(&[&["watch", "--output", "-"], args].concat(), "").code;
    assert_eq!(code(&[SMALL]), 0);
    assert_eq!(code(&["11.............."]), 1);
    assert_eq!(code(&[CLASSIC, "--limit", "5"]), 3);
    assert_eq!(code(&[CLASSIC, "--time-limit", "0"]), 3);
    assert_eq!(code(&[CLASSIC, "--limit", "1000"]), 0, "fail-first has the answer");
}
