//! The command among files, pipes and signals.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;

use crate::command::{finish, run, run_in, spawn_in};
use crate::{PUZZLE, SOLUTION};

#[test]
fn a_puzzle_typed_into_a_pipe_is_answered_before_the_pipe_closes() {
    let mut child = spawn_in(Path::new("."), &["solve", "--threads", "3"]);
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let grid: String =
        PUZZLE.as_bytes().chunks(9).map(|row| String::from_utf8_lossy(row) + "\n").collect();
    for typed in [format!("{PUZZLE}\n"), grid, format!("{{\"puzzle\": \"{PUZZLE}\"}}\n")] {
        child.stdin.as_mut().unwrap().write_all(typed.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), SOLUTION);
    }
    assert_eq!(finish(child).code, 0);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = spawn_in(Path::new("."), &["solve", "--all", &".".repeat(81)]);
    assert_eq!(
        BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap().len(),
        81
    );
    let run = finish(child);
    assert_eq!((run.code, &*run.err), (0, ""));
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_wait_for_input() {
    let mut child = spawn_in(Path::new("."), &["count"]);
    let mut stdin = child.stdin.take().unwrap();
    writeln!(stdin, "{PUZZLE}").unwrap();
    assert_eq!(
        BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap(),
        "1"
    );
    crate::command::interrupt(&child);
    assert_eq!(finish(child).code, 3);
}

#[test]
fn an_output_file_takes_its_extensions_format_and_is_replaced_only_by_answers() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, output) = (folder.path(), folder.path().join("out.json"));
    assert_eq!(run_in(folder, &["solve", "--output", "out.json"], PUZZLE).out, "");
    let written = fs::read_to_string(&output).unwrap();
    assert!(written.starts_with("{\"status\": \"unique\", \"solution\": [[1, 2, 8,"));
    assert_eq!(run_in(folder, &["solve", "--output", "out.json"], "no puzzle here").code, 2);
    assert_eq!(fs::read_to_string(&output).unwrap(), written);
    assert!(
        run_in(folder, &["solve", "out.json", "--output", "./out.json"], "")
            .err
            .contains("both the input")
    );
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
    assert!(
        run_in(folder, &["solve", "--output", "no/such/folder"], PUZZLE)
            .err
            .contains("cannot write")
    );
}

#[test]
fn another_encoding_is_asked_for_and_then_read() {
    let input = [b"Caf\xe9\n", PUZZLE.as_bytes()].concat();
    assert!(run(&["solve"], &input).err.contains("--encoding"));
    assert_eq!(run(&["solve", "--encoding", "windows-1252"], &input).out, format!("{SOLUTION}\n"));
}
