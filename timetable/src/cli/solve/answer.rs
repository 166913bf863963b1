//! What a search came to, as sentences and as JSON.

use std::collections::BTreeMap;
use std::time::Duration;

use csp_timetable::{FewestSlots, Outcome, Problem, Solved, Timetable};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::advice;
use crate::words::{cost_in_words, counted};

pub struct Answer {
    pub outcome: Outcome,
    slots: Option<usize>,
    /// With `--min-slots`: no timetable is shorter than this.
    lower_bound: Option<usize>,
    pub summary: String,
}

pub fn cost_summary(solved: &Solved, first: Duration, whole: Duration) -> String {
    let (cost, first, whole) =
        (cost_in_words(solved.cost), first.as_secs_f64(), whole.as_secs_f64());
    match solved.stop {
        None => format!("Its cost, {cost}, is proved to be the least."),
        Some(stop) => format!(
            "Its cost, {cost}, is not proved to be the least: {stop} after {whole:.1} s. The first timetable took {first:.2} s."
        ),
    }
}

pub fn in_slots(outcome: Outcome, problem: &Problem) -> Answer {
    let slots = problem.slots().len();
    let summary = match &outcome {
        Outcome::Solved(solved) => {
            format!(
                "Solved: no hard rule is broken, in {} of {}.",
                solved.timetable.length(),
                counted(slots, "slot")
            )
        }
        Outcome::Infeasible(reason) => {
            format!("There is no timetable in {}: {}.", counted(slots, "slot"), reason.text)
        }
        Outcome::Unknown(stop) => {
            format!(
                "Unknown: {stop} before a timetable was found. There may still be one: try a longer --time-limit."
            )
        }
        _ => "Unknown.".into(),
    };
    Answer { outcome, slots: Some(slots), lower_bound: None, summary }
}

pub fn in_fewest_slots(fewest: Result<FewestSlots, Outcome>, problem: &Problem) -> Answer {
    let FewestSlots { solved, slots: length, lower_bound, proof, .. } = match fewest {
        Ok(fewest) => fewest,
        Err(Outcome::Infeasible(reason)) => {
            let summary = format!("There is no timetable: {}.", reason.text);
            return Answer {
                outcome: Outcome::Infeasible(reason),
                slots: None,
                lower_bound: None,
                summary,
            };
        }
        Err(outcome) => return Answer { slots: None, ..in_slots(outcome, problem) },
    };
    let slots = counted(length, "slot");
    let mut summary = match proof {
        Ok(reason) => {
            format!("Solved in {slots}, which is proved to be the fewest: {}.", reason.text)
        }
        Err(stop) => format!(
            "Solved in {slots}, which is not proved to be the fewest: {stop}. At least {lower_bound} are needed."
        ),
    };
    if let stated @ 1.. = problem.slots().len()
        && stated < length
    {
        summary += &format!(
            " The problem has only {stated}: add the rest, or pass --slots {length} to `check`."
        );
    }
    Answer {
        outcome: Outcome::Solved(solved),
        slots: Some(length),
        lower_bound: Some(lower_bound),
        summary,
    }
}

#[derive(Default, Serialize)]
struct Json<'a> {
    status: &'a str,
    cost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proved_cheapest: Option<bool>,
    slots: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proved_fewest: Option<bool>,
    #[serde(flatten)]
    placed: Placed,
    /// The reason, remedies, clashes or moves.
    #[serde(flatten)]
    more: BTreeMap<&'a str, Value>,
}

/// The timetable, as the library writes it.
#[derive(Default, Deserialize, Serialize)]
struct Placed {
    exams: Vec<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    session: Option<String>,
}

impl Json<'_> {
    fn solved(self, timetable: &Timetable, cost: f64, is_proved: bool, problem: &Problem) -> Self {
        let placed = serde_json::from_str(&timetable.to_json(problem)).expect("it is our own JSON");
        Self {
            status: "solved",
            cost: Some(cost),
            proved_cheapest: Some(is_proved),
            placed,
            ..self
        }
    }

    fn line(&self) -> String {
        serde_json::to_string(self).expect("plain data, written to memory") + "\n"
    }
}

pub fn json(answer: &Answer, more: Option<(&str, Value)>, problem: &Problem) -> String {
    let &Answer { slots, lower_bound, ref summary, .. } = answer;
    let mut rest = Json {
        more: more.into_iter().collect(),
        slots,
        lower_bound,
        proved_fewest: lower_bound.map(|_| lower_bound == slots),
        ..Json::default()
    };
    match &answer.outcome {
        Outcome::Solved(solved) => {
            rest.solved(&solved.timetable, solved.cost, solved.stop.is_none(), problem)
        }
        Outcome::Infeasible(reason) => {
            rest.more.insert("reason", advice::reason_json(reason, summary, problem));
            Json { status: "infeasible", ..rest }
        }
        _ => Json { status: "unknown", ..rest },
    }
    .line()
}

/// A timetable that the search may yet improve on.
pub fn json_so_far(timetable: &Timetable, problem: &Problem) -> String {
    json_with(timetable, "solved", None, problem)
}

pub fn json_with(
    timetable: &Timetable,
    status: &str,
    more: Option<(&str, Value)>,
    problem: &Problem,
) -> String {
    let slots = Some(problem.slots().len().max(timetable.length()));
    let rest = Json { slots, more: more.into_iter().collect(), ..Json::default() };
    Json { status, ..rest.solved(timetable, problem.check(timetable).cost, false, problem) }.line()
}
