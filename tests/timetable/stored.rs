//! Every release must open the files of those before it. `stored/` has a folder for each: add to
//! it, and never change one.

use std::path::Path;

use serde_json::{Value, json};

use crate::command::run_in;

#[track_caller]
fn costs(problem: &str, timetable: &str) -> Value {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/timetable/stored/0.1");
    let run = run_in(&folder, &["check", problem, timetable, "--format", "json"], "");
    assert_eq!((run.code, &*run.err), (0, ""), "{problem} {timetable}: {}", run.out);
    serde_json::from_str::<Value>(&run.out).unwrap()["costs"].take()
}

#[test]
fn each_form_of_a_session_and_its_timetable_costs_what_it_did() {
    // MA1 is on Monday morning in three rooms, =PH1 and Art follow it, and Français is next day.
    // So two students have gaps of one slot in a day; one has one slot and a night; one has two.
    let expected = json!({
        "before": 100.0, "not-in-slots": 200.0, "at-most": 2000.0, "closeness": 17.0 - 0.002,
        "two-in-a-row": 14.0, "spread": 6.0, "proximity": 56.0, "large-exams-late": 11.0,
        "slot-penalties": 12.0, "room-penalties": 15.0, "split": 20.0
    });
    for problem in ["session.toml", "converted.toml"] {
        for timetable in ["timetable.csv", "timetable.xlsx", "timetable.json"] {
            assert_eq!(costs(problem, timetable), expected);
        }
    }
}

#[test]
fn a_toronto_solution_costs_what_it_did() {
    // Gaps of 1; of 3, 5 and 2; and of 2.
    let proximity = f64::from(16 + (4 + 1 + 8) + 8) / 3.0;
    assert_eq!(costs("toronto.stu", "toronto.sol"), json!({ "proximity": proximity }));
}
