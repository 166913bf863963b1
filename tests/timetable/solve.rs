//! `solve`, `check` and `graph` on good input.

use std::fs;

use serde_json::{Value, json};

use crate::command::{run, run_in};

const RING: &str = r#"conflicts = [["a", "b"], ["b", "c"], ["c", "d"], ["d", "e"], ["e", "a"]]"#;

fn as_json(args: &[&str], input: &str) -> (i32, Value) {
    let run = run(&[args, &["--format", "json"]].concat(), input);
    (run.code, serde_json::from_str(&run.out).unwrap())
}

/// Mycielski's graph: no triangle, yet it needs `order` colours, which is very hard to prove.
fn mycielski(order: usize) -> String {
    let (mut nodes, mut edges) = (2, vec![[0, 1]]);
    for _ in 2..order {
        let shadows = edges.iter().flat_map(|&[a, b]| [[a, b + nodes], [a + nodes, b]]);
        edges = edges
            .iter()
            .copied()
            .chain(shadows)
            .chain((0..nodes).map(|a| [a + nodes, 2 * nodes]))
            .collect();
        nodes = 2 * nodes + 1;
    }
    format!("conflicts = {edges:?}")
}

#[test]
fn the_six_exams_are_solved_and_each_format_passes_check() {
    for format in ["csv", "json", "sol"] {
        let solved = run(&["solve", "exams.toml", "--format", format], "");
        assert_eq!(solved.code, 0);
        let (code, report) = as_json(&["check", "exams.toml", "-"], &solved.out);
        assert_eq!((code, &report["feasible"]), (0, &json!(true)));
    }
    assert_eq!(run(&["solve", "exams.toml"], "").out.lines().count(), 4);
}

#[test]
fn too_few_slots_are_explained() {
    let (code, answer) = as_json(&["solve", "exams.toml", "--slots", "2"], "");
    assert_eq!(
        (code, &answer["status"], answer["reason"]["exams"].as_array().unwrap().len()),
        (1, &json!("infeasible"), 3)
    );
    assert_eq!(as_json(&["solve", "--slots", "2"], RING).1["status"], "infeasible");
}

#[test]
fn min_slots_says_whether_it_is_proved() {
    let (_, ring) = as_json(&["solve", "--min-slots"], RING);
    assert_eq!((&ring["slots"], &ring["proved_fewest"]), (&json!(3), &json!(true)));
    let (code, hard) = as_json(&["solve", "--min-slots", "--work-limit", "100"], &mycielski(8));
    assert_eq!((code, &hard["slots"], &hard["proved_fewest"]), (0, &json!(8), &json!(false)));
}

#[test]
fn min_slots_counts_seats() {
    let exams: String = (0..50).map(|exam| format!("exams.E{exam}.size = 30\n")).collect();
    let said = run(&["solve", "--min-slots"], format!("seats-per-slot = 100\n{exams}")).err;
    let proof =
        "17 slots, which is proved to be the fewest: 49 exams each have 30 students or more";
    assert!(said.contains(proof), "{said}");
}

#[test]
fn names_that_are_numbers_get_their_noun_once() {
    let folder = crate::desk::Desk::with(&[
        ("p.toml", "students = { 1 = [7, 8], 2 = [7, 8] }"),
        ("t.sol", "7 0\n8 0"),
    ]);
    let said = folder.run("check p.toml t.sol", 1).out;
    assert!(said.starts_with("exams 7 and 8 clash in slot 1: students 1 and 2 sit both"), "{said}");
}

#[test]
fn running_out_of_time_is_not_called_impossible() {
    let (code, answer) = as_json(&["solve", "--slots", "7", "--time-limit", "0.05"], &mycielski(8));
    assert_eq!((code, &answer["status"]), (3, &json!("unknown")));
}

#[cfg(unix)]
#[test]
fn ctrl_c_writes_the_shortest_timetable_so_far() {
    use std::io::{BufRead, BufReader, Write};

    let mut child = crate::command::spawn_in(
        ".".as_ref(),
        &["solve", "--min-slots", "--trace", "--time-limit", "600", "--format", "sol"],
    );
    child.stdin.take().unwrap().write_all(mycielski(8).as_bytes()).unwrap();
    let mut trace = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(trace.any(|line| line.ends_with("in 7 slots")));
    crate::command::interrupt(&child);
    assert!(trace.any(|line| line.contains("not proved to be the fewest")));
    let run = crate::command::finish(child);
    assert_eq!((run.code, run.out.lines().count()), (0, 191));
}

#[test]
fn a_trace_tells_each_try_clash_and_undo() {
    let path = r#"conflicts = [["A", "B"], ["B", "C"]]"#;
    let plain = "start: 3 exams in 2 slots\ntry B in slot 1\n  try A in slot 1\n    clash: A and B conflict, and are both in slot 1\n  undo A in slot 1\n  try A in slot 2\n";
    assert!(
        run(&["solve", "--slots", "2", "--trace", "--propagation", "check"], path)
            .err
            .starts_with(plain)
    );
    let full = run(&["solve", "--slots", "2", "--trace"], RING).err;
    assert!(
        ["try a in slot 1", "forced: b in slot 2", "clash: ", "undo a in slot 1", "dead end"]
            .iter()
            .all(|step| full.contains(step)),
        "{full}"
    );
}

#[test]
fn check_lists_every_broken_rule() {
    let edited = "Draft 2\n\nSlot;Exam\n1;Maths\n1;art\n1;Physics\n;\n4;History\n2;Chemistry\n";
    let run = run(&["check", "exams.toml"], edited);
    let expected = "Biology has no slot\nHistory is in slot 4, but the problem has only 3 slots\n\
                    Maths and Art clash in slot 1: s1001 sits both\n\
                    Maths and Physics clash in slot 1: they are listed as a conflict (exams.toml:3)\n\
                    Not feasible: 4 rules are broken.\nCost: 10\n  closeness                     10\n";
    assert_eq!((run.code, &*run.out), (1, expected));
}

#[test]
fn names_stay_text_and_an_old_timetable_outlives_a_failure() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(
        folder.join("p.toml"),
        "slots = [\"@noon\", \"Mon, 2pm\"]\nconflicts = [['=1+1', 'say \"hi\"']]",
    )
    .unwrap();
    assert_eq!(run_in(folder, &["solve", "p.toml", "--output", "t.csv"], "").code, 0);
    assert_eq!(
        run_in(folder, &["solve", "p.toml", "--output", "t.csv", "--slots", "1"], "").code,
        1
    );
    assert_eq!(
        fs::read_to_string(folder.join("t.csv")).unwrap(),
        "exam,slot,room\n'=1+1,'@noon,\n\"say \"\"hi\"\"\",\"Mon, 2pm\",\n"
    );
    assert_eq!(run_in(folder, &["check", "p.toml", "t.csv"], "").code, 0);
    let dot = run_in(folder, &["graph", "p.toml"], "").out;
    assert!(dot.contains(r#"label = "say \"hi\"""#) && dot.contains("0 -- 1"), "{dot}");
}

#[test]
fn a_toronto_instance_is_solved_and_costed() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("u.crs"), "0001 2\r\n0002 1\r\n0003 2\r\n").unwrap();
    fs::write(folder.join("u.stu"), "0001 0002 \r\n\r\n0001 0003\r\n3\r\n").unwrap();
    assert!(run_in(folder, &["solve", "u.stu"], "").err.contains("--slots"));
    assert_eq!(
        run_in(folder, &["solve", "u.stu", "--slots", "2", "--format", "sol"], "").out,
        "0001 0\n0002 1\n0003 1\n"
    );
    assert_eq!(run_in(folder, &["check", "u.stu"], "exam,slot\n1,1.0\n2,2.0\n3,2e0\n").code, 0);
    // Gaps of 1 and 3 cost 16 and 4, among three students.
    assert!(
        run_in(folder, &["check", "u.stu"], "1 0\n2 1\n3 3\n").out.contains("Cost: 6.666667\n")
    );
    fs::write(folder.join("u.stu"), "").unwrap();
    assert!(run_in(folder, &["solve", "u.stu", "--slots", "2"], "").err.contains("no students"));
}
