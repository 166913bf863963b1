//! Small problems whose right answers can be seen at a glance, through the command.

use serde_json::Value;

use crate::desk::Desk;

/// The JSON of `solve`, and what it said.
#[track_caller]
fn solve(problem: &str, flags: &str, code: i32) -> (Value, String) {
    let run =
        Desk::with(&[("p.toml", problem)]).run(&format!("solve p.toml --format json{flags}"), code);
    (serde_json::from_str(&run.out).unwrap(), run.err)
}

const DAY: &str = "slots = [
    { name = 'am', date = 2027-05-10, start = '09:00', minutes = 180 },
    { name = 'pm', date = 2027-05-10, start = '12:30', minutes = 120 },
]
tags = [{ student = 'slow', extra-time = '50%' }]
";

#[test]
fn a_weighted_same_room_is_paid_for_and_a_hard_one_is_blamed() {
    let problem = "slots = 2\nmax-rooms = 2\nexams = { Law = { size = 90 }, Art = { size = 9 } }
        rooms = { A = 50, B = 50 }\n[[rule]]\nsame-room = ['Law', 'Art']\n";
    assert_eq!(solve(&format!("{problem}weight = 3"), "", 0).0["cost"], 13.0);
    assert!(solve(problem, "", 1).1.contains("Law must be in one room"));
}

#[test]
fn an_exam_seats_the_greater_of_its_size_and_its_named_students() {
    let problem = "slots = 1\nexams = { Law = { size = 30 } }\nstudents = { a = ['Law'] }\n";
    assert!(
        solve(&format!("{problem}rooms = {{ A = 29 }}"), "", 1).1.contains("Law has 30 students")
    );
    solve(&format!("{problem}rooms = {{ A = 30 }}"), "", 0);
}

#[test]
fn extra_time_may_end_as_a_room_closes_but_not_after() {
    let closed_from = |time| {
        format!(
            "{DAY}exams = {{ Law = {{ minutes = 180 }} }}\nstudents = {{ slow = ['Law'] }}
            rooms = {{ A = {{ seats = 5, closed = [{{ from = '2027-05-10 {time}' }}] }} }}"
        )
    };
    solve(&closed_from("13:30"), "", 0);
    assert!(solve(&closed_from("13:29"), "", 1).1.contains("a sitting in am would run on"));
}

#[test]
fn a_student_with_extra_time_holds_one_seat_and_not_the_hall() {
    let with = |size| {
        format!(
            "{DAY}exams = {{ Law = {{ minutes = 180, size = 10 }}, Art = {{ size = {size} }} }}
            students = {{ slow = ['Law'] }}\nrooms = {{ Hall = 10 }}"
        )
    };
    solve(&with(9), "", 0);
    solve(&with(10), "", 1);
}

#[test]
fn others_use_a_special_room_only_as_far_as_they_must_unless_it_is_general() {
    let with = |size, general| {
        format!(
            "slots = 1\nmax-rooms = 2\nexams = {{ Law = {{ size = {size} }} }}\n[rooms]
            Hall = {{ seats = 20, penalty = 5 }}\nQuiet = {{ seats = 9, tags = ['quiet'], general = {general} }}"
        )
    };
    let outcome = |size, general| {
        let (json, _) = solve(&with(size, general), "", 0);
        assert_eq!((&json["proved_cheapest"], &json["least_cost"]), (&true.into(), &json["cost"]));
        (json["cost"].as_f64().unwrap(), json["intruders"].as_u64())
    };
    assert_eq!(outcome(5, false), (5.0, Some(0)));
    assert_eq!(outcome(22, false), (15.0, Some(2)));
    assert_eq!(outcome(5, true), (0.0, None));
    let checked = Desk::with(&[("p.toml", &with(5, false))])
        .checked("p.toml", "exam,slot,room\nLaw,1,Quiet\n");
    assert_eq!(checked["intrusions"][0]["exams"][0], "Law");
}

#[test]
fn a_cost_that_is_not_proved_has_a_lower_bound_with_special_rooms_too() {
    // Each of 200 exams pays 3 at least, and the conflicts send half of them to pay 5.
    let pairs: Vec<_> = (0..200).map(|at| format!("['e{at}', 'e{}']", (at + 1) % 200)).collect();
    let sizes: Vec<_> = (0..200).map(|at| format!("e{at} = {{ size = 1 }}")).collect();
    for special in ["", "Quiet = { seats = 9, tags = ['quiet'] }"] {
        let problem = format!(
            "slots = [{{ name = 'a', penalty = 3 }}, {{ name = 'b', penalty = 5 }}]
            conflicts = [{}]\nexams = {{ {} }}\n[rooms]\nHall = 500\n{special}",
            pairs.join(", "),
            sizes.join(", ")
        );
        let (json, _) = solve(&problem, " --work-limit 30", 0);
        let [least, cost] = ["least_cost", "cost"].map(|key| json[key].as_f64().unwrap());
        assert!(600.0 <= least && least <= cost && cost == 800.0, "{special}: {least}, {cost}");
    }
}

#[test]
fn the_fewest_slots_reach_those_that_rules_name() {
    let problem = "exams = ['Law', 'Art']\n[[rule]]\nexams = ['Law']\nin-slots = [7]";
    let (json, _) = solve(problem, " --min-slots", 0);
    assert_eq!([&json["slots"], &json["lower_bound"]], [7, 7]);
}

#[test]
fn the_summary_counts_the_slots_that_are_used() {
    let said = solve("slots = 9\nstudents = { a = ['Law', 'Art'] }", "", 0).1;
    assert!(said.contains("in 2 of 9 slots"), "{said}");
}
