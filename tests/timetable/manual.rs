//! The manual's files and commands do what it says.

use std::fs;
use std::path::Path;

use csp_timetable::Problem;

use crate::desk::Desk;

/// The language and the text of each block of code.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

#[test]
fn the_guide_leads_from_the_enrolments_to_a_repaired_publication() {
    let desk = Desk::with(&[]);
    let college = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/college");
    for file in fs::read_dir(college).unwrap().flatten() {
        fs::copy(file.path(), desk.path().join(file.file_name())).unwrap();
    }
    for (language, text) in blocks(include_str!("../../docs/guide.md")) {
        let session = desk.read("session.toml");
        match language {
            "toml" if text.starts_with("title") => assert!(session.ends_with(text)),
            "toml" => desk.write("session.toml", &format!("{session}\n{text}")),
            _ => {}
        }
        for step in text.split("$ timetable ").skip(1) {
            let (line, shown) = step.split_once('\n').unwrap();
            let limit =
                if line.starts_with("solve") { " --threads 1 --work-limit 100" } else { "" };
            let is_refused = shown.starts_with("There is no timetable");
            let run = desk.run(&format!("{line}{limit}"), is_refused.into());
            // Only a reason is the same whichever timetable the search finds.
            let opening = if is_refused { shown } else { shown.split(' ').next().unwrap() };
            assert!((run.out + &run.err).starts_with(opening), "{line}\n{}", run.err);
        }
    }
    assert_eq!(fs::read_dir(desk.path().join("office/calendars")).unwrap().count(), 360);
}

#[test]
fn the_examples_in_the_reference_make_one_problem() {
    let page = blocks(include_str!("../../docs/timetable.md"));
    let mut tables = page.filter(|&(language, _)| language == "toml").map(|(_, text)| text);
    let smallest: Problem = tables.next().unwrap().parse().unwrap();
    let students = "students = { s1001 = ['Maths'], s1002 = ['Art'] }\n";
    let whole: Problem = [students].into_iter().chain(tables).collect::<String>().parse().unwrap();
    // Nine days of two sessions, three evenings, and one Saturday.
    assert_eq!([smallest, whole].map(|problem| problem.slots().len()), [3, 9 * 2 + 3 + 1]);
}
