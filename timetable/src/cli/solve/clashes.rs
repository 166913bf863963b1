//! The ending of `--fewest-clashes`: who has a clash, and whether fewer could.

use csp_timetable::{Problem, Relaxed};
use serde_json::{Value, json};

use super::ending::{Ending, Status};
use crate::check::breach_json;
use crate::words::{cost_in_words, counted, students};

pub fn ending(relaxed: Relaxed, problem: &Problem) -> Ending {
    let (status, lines) = if relaxed.clashes.is_empty() {
        let cost = cost_in_words(relaxed.cost);
        (Status::Solved, vec![format!("Solved: no student has a clash. Its cost is {cost}.")])
    } else {
        (Status::Relaxed, lines(&relaxed, problem))
    };
    let clashes: Value = relaxed.clashes.iter().map(|clash| breach_json(clash, problem)).collect();
    let json = json!({
        "students": students(&relaxed.students, problem),
        "proved_fewest": relaxed.stop.is_none(),
        "clashes": clashes,
    });
    Ending::placing(status, relaxed.timetable, relaxed.cost, problem)
        .saying(lines)
        .with("relaxed", json)
}

fn lines(relaxed: &Relaxed, problem: &Problem) -> Vec<String> {
    let listed = relaxed.clashes.iter().filter(|clash| clash.students.is_empty()).count();
    let counts = [(relaxed.students.len(), "student"), (listed, "listed conflict")];
    let counts: Vec<_> = counts
        .into_iter()
        .filter(|&(count, _)| count > 0)
        .map(|(count, noun)| counted(count, noun))
        .collect();
    let proof = match relaxed.stop {
        None => "which is proved to be the fewest".into(),
        Some(stop) => format!("which is not proved to be the fewest: {stop}"),
    };
    let mut lines = vec![format!(
        "NOT CLASH-FREE: this timetable has a clash for {}, {proof}.",
        counts.join(" and ")
    )];
    for clash in &relaxed.clashes {
        lines.push(format!("  - {}", clash.text));
    }
    if !relaxed.students.is_empty() {
        lines.push(format!(
            "The students with a clash: {}",
            students(&relaxed.students, problem).join(", ")
        ));
    }
    lines.push(match (&relaxed.reason, relaxed.stop) {
        (Some(reason), _) => format!("Every timetable has a clash: {}.", reason.text),
        (None, None) => "Every timetable has a clash.".into(),
        (None, Some(_)) => {
            "There may still be a timetable with no clash: try a longer --time-limit.".into()
        }
    });
    lines
}
