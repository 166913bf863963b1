//! The `timetable` command, end to end.

mod colouring;
#[path = "../command.rs"]
mod command;
mod errors;
mod rules;
mod office;
mod solve;
mod university;

const BINARY: &str = env!("CARGO_BIN_EXE_timetable");

#[test]
fn help_ends_with_examples() {
    command::assert_helpful(&["solve", "check", "where", "publish", "init", "convert", "graph"]);
}
