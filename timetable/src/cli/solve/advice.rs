//! What an officer is told beside a timetable, or in place of one: the reason and its remedies, who
//! has a clash, and what has moved. Each comes as lines for stderr and as fields for JSON.

use std::collections::BTreeSet;

use csp_timetable::{Cause, Exam, Move, Problem, Reason, Relaxed, Remedy, Repair, Student};
use serde_json::{Value, json};

use crate::words::{cost_in_words, counted};

/// How many of a reason's demands are shown as text.
const SHOWN: usize = 30;

fn students<'a>(students: &[Student], problem: &'a Problem) -> Vec<&'a str> {
    students.iter().map(|&student| &*problem[student].name).collect()
}

fn exams<'a>(exams: &[Exam], problem: &'a Problem) -> Vec<&'a str> {
    exams.iter().map(|&exam| &*problem[exam].name).collect()
}

/// "exams.toml:4, 9; rooms.csv:2".
fn places(cause: &Cause) -> String {
    let files = cause.origins.chunk_by(|a, b| a.file == b.file).map(|origins| {
        let lines: Vec<_> = origins.iter().map(|origin| origin.line.to_string()).collect();
        format!("{}:{}", origins[0].file, lines.join(", "))
    });
    files.collect::<Vec<_>>().join("; ")
}

pub fn reason_lines(reason: &Reason) -> Vec<String> {
    let mut causes: Vec<_> = reason.causes.iter().collect();
    if causes.len() > SHOWN {
        causes.sort_by_key(|cause| cause.students.len());
    }
    let line = |cause: &&Cause| match &*places(cause) {
        "" => format!("  - {}", cause.text),
        places => format!("  - {} ({places})", cause.text),
    };
    let mut lines: Vec<_> = causes.iter().take(SHOWN).map(line).collect();
    if let Some(rest @ 1..) = causes.len().checked_sub(SHOWN) {
        lines.push(format!(
            "  - and {rest} more, with as many students or more; --format json lists them all"
        ));
    }
    lines.extend((!reason.is_minimal).then(|| "A shorter reason may exist.".into()));
    lines
}

pub fn reason_json(reason: &Reason, text: &str, problem: &Problem) -> Value {
    let cause = |cause: &Cause| {
        let origins: Vec<_> = cause.origins.iter().map(ToString::to_string).collect();
        json!({
            "kind": cause.kind, "text": cause.text, "exams": exams(&cause.exams, problem),
            "students": students(&cause.students, problem), "where": origins
        })
    };
    let causes: Value = reason.causes.iter().map(cause).collect();
    json!({ "exams": exams(&reason.exams, problem), "text": text, "minimal": reason.is_minimal, "causes": causes })
}

pub fn remedy_lines(remedies: &[Remedy]) -> Vec<String> {
    let heading = match remedies.len() {
        0 => "No remedy was verified in the time. Try a longer --remedy-time, or --fewest-clashes.",
        1 => "A timetable was found after this change:",
        _ => "A timetable was found after each of these changes; any one is enough:",
    };
    [heading.into()]
        .into_iter()
        .chain(remedies.iter().map(|remedy| format!("  - {}", remedy.text)))
        .collect()
}

pub fn remedies_json(remedies: &[Remedy], problem: &Problem) -> Value {
    remedies.iter().map(|remedy| json!({ "text": remedy.text, "students": students(&remedy.students, problem) })).collect()
}

pub fn relaxed_lines(relaxed: &Relaxed, problem: &Problem) -> Vec<String> {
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

pub fn relaxed_json(relaxed: &Relaxed, problem: &Problem) -> Value {
    let clashes = relaxed.clashes.iter().map(|clash| {
        json!({ "exams": exams(&clash.exams, problem), "students": students(&clash.students, problem), "text": clash.text })
    });
    json!({ "students": students(&relaxed.students, problem), "proved_fewest": relaxed.stop.is_none(), "clashes": clashes.collect::<Value>() })
}

pub fn repair_lines(repair: &Repair, problem: &Problem) -> Vec<String> {
    let verdict = |moves: usize, least: usize, place: &str| match moves {
        0 => format!("No exam moves to another {place}."),
        _ if moves == least => format!(
            "{} moved to another {place}, which is proved to be the least.",
            counted(moves, "exam")
        ),
        _ => format!(
            "{} moved to another {place}, which is not proved to be the least: at least {least} must.",
            counted(moves, "exam")
        ),
    };
    let mut lines = vec![format!(
        "Repaired: no hard rule is broken. Its cost is {}.",
        cost_in_words(repair.cost)
    )];
    lines.push(verdict(repair.slot_moves(), repair.least_slot_moves, "slot"));
    lines.extend(
        (problem.rooms().len() > 0)
            .then(|| verdict(repair.room_moves(), repair.least_room_moves, "room")),
    );
    for change in &repair.moves {
        let names = students(&change.students, problem);
        let first = names
            .iter()
            .take(5)
            .copied()
            .chain((names.len() > 5).then_some("..."))
            .collect::<Vec<_>>()
            .join(", ");
        let whom = if names.is_empty() {
            String::new()
        } else {
            format!(" ({}: {first})", counted(names.len(), "student"))
        };
        lines.push(format!("  - {}{whom}", change.text));
    }
    let affected: BTreeSet<_> = repair.moves.iter().flat_map(|change| &change.students).collect();
    if !affected.is_empty() {
        lines.push(format!(
            "That affects {}. --changes FILE.csv lists each.",
            counted(affected.len(), "student")
        ));
    }
    lines
}

pub fn repair_json(repair: &Repair, problem: &Problem) -> Value {
    let change = |change: &Move| {
        json!({
            "exam": problem[change.exam].name, "to_another_slot": change.is_to_another_slot,
            "to_another_room": change.is_to_another_room, "students": students(&change.students, problem), "text": change.text
        })
    };
    json!({
        "slot_moves": repair.slot_moves(), "room_moves": repair.room_moves(),
        "least_slot_moves": repair.least_slot_moves, "least_room_moves": repair.least_room_moves,
        "proved_least": repair.slot_moves() == repair.least_slot_moves,
        "moves": repair.moves.iter().map(change).collect::<Value>()
    })
}
