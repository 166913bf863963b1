//! The `timetable` command, end to end.

#[path = "../command.rs"]
mod command;
mod errors;
mod office;
mod solve;

const BINARY: &str = env!("CARGO_BIN_EXE_timetable");

#[test]
fn help_ends_with_examples() {
    command::assert_helpful(&["solve", "check", "where", "publish", "init", "graph"]);
}
