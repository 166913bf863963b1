//! What a search came to, as a sentence and as JSON.

use csp_timetable::{Fewest, Outcome, Problem, Stop};
use serde::Serialize;

pub struct Answer {
    pub outcome: Outcome,
    slots: Option<usize>,
    /// With `--min-slots`: no timetable is shorter than this.
    lower_bound: Option<usize>,
    pub summary: String,
}

fn slots_in_words(count: usize) -> String {
    if count == 1 { "1 slot".into() } else { format!("{count} slots") }
}

fn stopped(stop: Stop) -> String {
    format!(
        "Unknown: {stop} before a timetable was found. There may still be one: try a longer --time-limit."
    )
}

pub fn in_slots(outcome: Outcome, slots: usize) -> Answer {
    let summary = match &outcome {
        Outcome::Solved(timetable) => {
            format!("Solved: no clashes, in {} of {}.", timetable.length(), slots_in_words(slots))
        }
        Outcome::Infeasible(reason) => {
            format!("There is no timetable in {}: {}.", slots_in_words(slots), reason.text)
        }
        Outcome::Unknown(stop) => stopped(*stop),
        _ => "Unknown.".into(),
    };
    Answer { outcome, slots: Some(slots), lower_bound: None, summary }
}

pub fn in_fewest_slots(fewest: Result<Fewest, Stop>, problem: &Problem) -> Answer {
    let Fewest { timetable, lower_bound, proof, .. } = match fewest {
        Ok(fewest) => fewest,
        Err(stop) => {
            return Answer {
                outcome: Outcome::Unknown(stop),
                slots: None,
                lower_bound: None,
                summary: stopped(stop),
            };
        }
    };
    let (length, slots) = (timetable.length(), slots_in_words(timetable.length()));
    let mut summary = match proof {
        Ok(reason) => {
            format!("Solved in {slots}, which is proved to be the fewest: {}.", reason.text)
        }
        Err(stop) => format!(
            "Solved in {slots}, which is not proved to be the fewest: {stop}. At least {lower_bound} are needed."
        ),
    };
    if let Some(stated) = problem.slot_count().filter(|&stated| stated < length) {
        summary += &format!(
            " The problem has only {stated}: add the rest, or pass --slots {length} to `check`."
        );
    }
    Answer {
        outcome: Outcome::Solved(timetable),
        slots: Some(length),
        lower_bound: Some(lower_bound),
        summary,
    }
}

#[derive(Default, Serialize)]
struct Json<'a> {
    status: &'a str,
    cost: Option<f64>,
    slots: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proved_fewest: Option<bool>,
    exams: Vec<JsonExam<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<JsonReason<'a>>,
}

#[derive(Serialize)]
struct JsonExam<'a> {
    exam: &'a str,
    slot: String,
    rooms: [&'a str; 0],
}

#[derive(Serialize)]
struct JsonReason<'a> {
    exams: Vec<&'a str>,
    text: &'a str,
}

pub fn json(answer: &Answer, problem: &Problem) -> String {
    let &Answer { slots, lower_bound, ref summary, .. } = answer;
    let rest = Json {
        slots,
        lower_bound,
        proved_fewest: lower_bound.map(|_| lower_bound == slots),
        ..Json::default()
    };
    let json = match &answer.outcome {
        Outcome::Solved(timetable) => {
            let row = |(exam, slot)| JsonExam {
                exam: problem.exam_name(exam),
                slot: problem.slot_name(slot),
                rooms: [],
            };
            Json {
                status: "solved",
                cost: Some(problem.cost(timetable)),
                exams: timetable.placements().map(row).collect(),
                ..rest
            }
        }
        Outcome::Infeasible(reason) => {
            let exams = reason.exams.iter().map(|&exam| problem.exam_name(exam)).collect();
            Json { status: "infeasible", reason: Some(JsonReason { exams, text: summary }), ..rest }
        }
        _ => Json { status: "unknown", ..rest },
    };
    serde_json::to_string(&json).expect("plain data, written to memory") + "\n"
}
