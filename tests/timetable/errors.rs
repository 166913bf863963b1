//! Bad input gets its line and a remedy.

use crate::command::{assert_refused, run};

#[test]
fn each_fault_is_reported_at_its_line() {
    let cases = [
        ("conflicts = [\n['Maths', 'Phisics']]", "<stdin>:3:11", "did you mean \"Physics\"?"),
        ("conflicts = [['Maths', 'maths']]", "<stdin>:2:24", "in conflict with itself"),
        ("conflicts = [['Maths']]", "<stdin>:2:14", "at least two"),
        ("conflicts = ['Maths', 'Physics']", "<stdin>:2:14", "must be a list"),
        ("slots = 0", "<stdin>:2:9", "at least one slot"),
        ("slots = []", "<stdin>:2:9", "at least one slot"),
        ("slots = 99999999999", "<stdin>:2:9", "too many slots"),
        ("slots = ['Mon', 'mon']", "<stdin>:2:17", "duplicate slot"),
        ("slots = 'three'", "<stdin>:2:9", "write slots = 3"),
        ("conflict = []", "<stdin>:2:1", "did you mean \"conflicts\"?"),
        ("[students]\ns1 = ['Maths', 'Maths']", "<stdin>:3:16", "twice"),
        ("[students]\ns1 = []\ns1 = []", "<stdin>:4:1", "duplicate key"),
        ("[students]\nconflict = ['Maths']", "<stdin>:3:1", "move it above"),
        ("[students]\nj.smith = ['Maths']", "<stdin>:3:1", "double quotes"),
        ("[students]\na = ['Art']\na = []", "<stdin>:4:1", "unknown exam"),
        ("[students]\nslots = 3", "<stdin>:3:1", "move it above"),
        ("conflicts = [[\"\\u001b[2J\", 'Maths']]", "<stdin>:2:15", "control character"),
        ("conflicts = [[“Maths”]]", "<stdin>:2:", "straight double quotes"),
    ];
    for (rest, place, words) in cases {
        let run = run(&["solve", "--slots", "3"], format!("exams = ['Maths', 'Physics']\n{rest}"));
        assert!(
            run.code == 2 && run.err.contains(place) && run.err.contains(words),
            "{rest}\n{}",
            run.err
        );
    }
    assert_refused(&["solve"], "exams = [\n'Art',\n' ART']", "first listed on line 2");
    assert_refused(&["solve"], "slots = 3", "names no exams");
}

#[test]
fn unknown_exams_are_all_reported_together_and_each_once() {
    let run = run(
        &["solve"],
        "slots = 2\nexams = ['Art']\n[students]\na = ['Arts', 'Music']\nb = ['Music', 'Latin']",
    );
    assert_eq!(run.err.matches("error: unknown exam").count(), 3);
}

#[test]
fn with_no_list_of_exams_a_slip_is_a_warning_and_a_code_is_not() {
    let warnings = |names: &str| {
        let run = run(&["convert"], format!("[students]\na = [{names}]"));
        assert_eq!(run.code, 0);
        run.err.matches("warning").count()
    };
    assert_eq!(warnings("'Physics', 'Phisics'"), 1);
    assert_eq!(warnings("'MA101', 'MA 101', 'Law', 'Lwa', 'Art', 'Arc'"), 2);
    assert_eq!(warnings("'Fran\u{e7}ais']\nb = ['Franc\u{327}ais'"), 1);
    assert_eq!(warnings("'Chemistry', 'Chemsitry', 'History', 'Histry'"), 2);
    assert_eq!(warnings("'Physics']\nb = ['physics '"), 1);
    assert_eq!(
        warnings(
            "'MA1001', 'MA1002', 'MA101', 'MB1001', 'Paper A', 'Paper B', 'French I', 'French II'"
        ),
        0
    );
}

#[test]
fn a_problem_reads_the_same_however_it_was_saved() {
    let text = "slots = ['Früh', 'Spät']\nconflicts = [['Français', 'Art']]\n";
    let solve = |bytes: Vec<u8>, flags: &[&str]| run(&[&["solve"], flags].concat(), bytes);
    let expected = solve(text.into(), &[]).out;
    assert!(expected.contains("Früh  Français"));
    let latin: Vec<_> = text.chars().map(|character| character as u8).collect();
    assert_eq!(solve(format!("\u{feff}{}", text.replace('\n', "\r\n")).into(), &[]).out, expected);
    assert_eq!(
        solve(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(), &[])
            .out,
        expected
    );
    assert_eq!(solve(latin.clone(), &["--encoding", "latin1"]).out, expected);
    assert!(solve(latin, &[]).err.contains("--encoding"));
}

#[test]
fn a_hard_space_or_a_wide_letter_is_the_same_name_and_a_lost_length_is_a_warning() {
    let desk = crate::desk::Desk::with(&[
        ("p.toml", "slots = ['Mon am']\nexams = 'e.csv'"),
        ("e.csv", "exam,minutes\nA,90\nB,n/a"),
        ("t.csv", "exam,slot\nA,Mon\u{a0}am\n\u{ff22},Mon am"),
    ]);
    let said = desk.run("check p.toml t.csv", 0).err;
    assert!(
        said.contains("no length")
            && said.contains("e.csv:3:1")
            && said.matches("warning").count() == 1,
        "{said}"
    );
}

#[test]
fn a_timetable_that_cannot_be_matched_to_the_problem_is_an_error() {
    let cases = [
        ("exam,slot\nMaths,1\nPhisics,2", "<stdin>:3:1", "did you mean"),
        ("exam,slot\nMaths,0", "<stdin>:2:7", "a number from 1"),
        ("exam,slot\nMaths,1\nMaths,2", "<stdin>:3:1", "already in slot 1"),
        ("Maths, 1\nArt, 2", "<stdin>:1:1", "header"),
        ("{\"exams\":\n 5}", "<stdin>:2:", "not a timetable"),
    ];
    for (timetable, place, words) in cases {
        let run = run(&["check", "exams.toml", "-"], timetable);
        assert!(run.code == 2 && run.err.contains(place) && run.err.contains(words), "{}", run.err);
    }
}
