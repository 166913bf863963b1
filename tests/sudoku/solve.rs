//! `solve`, `count` and `check`: their lines and their exit codes.

use crate::command::run;
use crate::{PUZZLE, SOLUTION};

const TWO_WAYS: &str = "..3434....4343..";
const CLASH: &str = "11..............";

fn outcome(args: &[&str], input: &str) -> (i32, String) {
    let run = run(args, input);
    (run.code, run.out)
}

#[test]
fn the_input_is_a_file_or_stdin_or_the_puzzle_itself() {
    let dashes = PUZZLE.replace('.', "-");
    for args in [
        &["solve", "puzzle.txt"][..],
        &["solve"],
        &["solve", "-"],
        &["solve", PUZZLE],
        &["solve", &dashes, "--engine", "generic"],
    ] {
        assert_eq!(outcome(args, PUZZLE), (0, format!("{SOLUTION}\n")));
    }
    for missing in ["no-such-file.txt", "--frist"] {
        let run = run(&["solve", missing], "");
        assert!(run.code == 2 && run.err.contains(missing), "{}", run.err);
    }
}

#[test]
fn a_batch_exits_with_its_worst_item() {
    let code =
        |lines: &[&str], flags: &[&str]| run(&[&["solve"], flags].concat(), lines.join("\n")).code;
    let no_time = ["--engine", "generic", "--time-limit", "0"];
    assert_eq!(code(&[PUZZLE, TWO_WAYS], &[]), 0);
    assert_eq!(code(&[PUZZLE, TWO_WAYS], &["--unique"]), 1);
    assert_eq!(code(&[CLASH, PUZZLE], &[]), 1);
    assert_eq!(code(&[CLASH, PUZZLE], &no_time), 3);
    assert_eq!(code(&[CLASH, &PUZZLE[1..], PUZZLE], &no_time), 2);
}

#[test]
fn a_bad_line_is_named_and_loses_nothing_else() {
    let run = run(&["solve"], format!("{PUZZLE}\n{}\u{1b}\n{CLASH}\n{TWO_WAYS}\n", &PUZZLE[1..]));
    assert_eq!(run.out, format!("{SOLUTION}\nerror\nnone\nmultiple 1234341221434321\n"));
    assert!(run.err.contains("<stdin>:2:81") && !run.err.contains('\u{1b}'), "{}", run.err);
}

#[test]
fn json_has_one_object_for_each_puzzle() {
    let statuses = |flags: &[&str]| -> Vec<String> {
        let out = run(
            &[&["solve", "--format", "json"], flags].concat(),
            [PUZZLE, TWO_WAYS, CLASH, &PUZZLE[1..]].join("\n"),
        )
        .out;
        let objects: Vec<serde_json::Value> =
            out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(objects[0]["solution"][8], serde_json::json!([7, 3, 2, 4, 5, 6, 1, 9, 8]));
        objects.iter().map(|object| object["status"].as_str().unwrap().into()).collect()
    };
    assert_eq!(statuses(&[]), ["unique", "multiple", "none", "error"]);
    assert_eq!(statuses(&["--first"]), ["solved", "solved", "none", "error"]);
}

#[test]
fn a_grid_reads_back_and_a_large_puzzle_is_answered_in_its_symbols() {
    assert_eq!(
        outcome(&["solve"], &run(&["solve", PUZZLE, "--format", "grid"], "").out),
        (0, format!("{SOLUTION}\n"))
    );
    assert_eq!(
        run(&["solve", CLASH, "--format", "grid"], "").out,
        "none: row 1 has 1 at r1c1 and r1c2\n\n"
    );
    let letter = |at: usize| char::from(b'a' + ((at % 16 + at / 16 * 4 + at / 64) % 16) as u8);
    let puzzle: String = (0..256).map(|at| if at % 7 == 0 { '.' } else { letter(at) }).collect();
    assert_eq!(outcome(&["solve", &puzzle], ""), (0, (0..256).map(letter).chain(['\n']).collect()));
}

#[test]
fn all_lists_each_solution_and_parts_puzzles_with_an_empty_line() {
    let (code, out) =
        outcome(&["solve", "--all", "--limit", "3"], &[PUZZLE, CLASH, TWO_WAYS].join("\n"));
    let parts: Vec<Vec<_>> = out.split("\n\n").map(|part| part.lines().collect()).collect();
    assert_eq!(
        (code, &parts[0][..], &parts[1][..], parts[2].len()),
        (1, &[SOLUTION][..], &["none"][..], 3)
    );
    assert_eq!(run(&["solve", "--all", "--box", "2x2"], ".".repeat(16)).out.lines().count(), 288);
}

#[test]
fn count_marks_a_limit_and_exits_with_0_for_any_count() {
    let input = [PUZZLE, CLASH, TWO_WAYS, &".".repeat(81)].join("\n");
    assert_eq!(outcome(&["count", "--limit", "1000"], &input), (0, "1\n0\n4\n1000+\n".into()));
    let (code, out) = outcome(&["count", "--time-limit", "0.01"], &".".repeat(81));
    assert!(code == 0 && out.ends_with("+\n"));
}

#[test]
fn check_names_the_cells() {
    let check = |args: &[&str]| outcome(&[&["check"], args].concat(), "");
    assert_eq!(check(&[SOLUTION]), (0, "legal: the grid is solved\n".into()));
    assert_eq!(
        check(&[&format!("+7{}", &PUZZLE[1..])]),
        (1, "illegal: row 1 has 7 at r1c1 and r1c4; column 1 has 7 at r1c1 and r9c1\n".into())
    );
    assert_eq!(check(&["12.. .... ..3. ..4."]), (1, "illegal: r1c3 has no digit left\n".into()));
    assert_eq!(
        check(&[PUZZLE, "--move", "r1c1=9"]),
        (1, "illegal: r1c1=9 is blocked by r1c9, r2c3 and r5c1\n".into())
    );
    assert_eq!(check(&[PUZZLE, "--move", "r1c4=3"]), (1, "illegal: r1c4 is a given 7\n".into()));
    assert_eq!(check(&[PUZZLE, "--move", "R1C1=3"]).0, 0);
    assert_eq!(check(&[PUZZLE, "--move", "r1c1"]), (0, "1 3 6 8\n".into()));
    assert!(["r10c1", "r1c1=0", "a1"].iter().all(|bad| check(&[PUZZLE, "--move", bad]).0 == 2));
}

/// Lines of digits and dots take a short cut, which the same lines with other blanks do not.
#[test]
fn plain_lines_get_the_same_answers_and_tries_as_any_others() {
    // Its contradiction takes the kernel thousands of guesses, which the short cut does not wait for.
    let long = ".94...3........5......65.......5..8.3.7..6.....9...............8..4..96....8.....";
    let (several, clash) = (PUZZLE.replace(['1', '2'], "."), PUZZLE.replacen('.', "7", 1));
    let round = [PUZZLE, &several, "# a comment", &clash, crate::CLASSIC].join("\n") + "\n";
    let rounds = round.repeat(30);
    let input = format!("{rounds}{long}\n{rounds}{CLASH}\n{rounds}{PUZZLE}1\n{PUZZLE}\n{rounds}");
    for flags in [&[][..], &["--first"], &["--unique"], &["--engine", "generic"]] {
        let args = [&["solve", "--stats"], flags].concat();
        let [plain, other] = [&input, &input.replace('.', "_")].map(|input| {
            let run = run(&args, input);
            let tries = run.err.split(", ").find(|part| part.starts_with("tries"));
            (run.code, run.out, tries.expect("--stats has them").to_owned())
        });
        assert_eq!(plain.1.lines().next(), Some(SOLUTION));
        assert_eq!(plain.1.lines().count(), 4 * 30 * 4 + 4);
        assert!(plain == other, "{flags:?}");
    }
}
