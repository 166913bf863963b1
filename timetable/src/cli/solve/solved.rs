//! The ending of a search that found a timetable: how good it is, and whether that is proved.

use std::collections::BTreeSet;
use std::time::Duration;

use csp_timetable::{FewestSlots, Problem, Solved};

use super::ending::{Ending, Status};
use crate::words::{cost_in_words, counted};

pub struct Times {
    pub first_timetable: Duration,
    pub whole: Duration,
}

pub fn in_its_slots(solved: Solved, times: &Times, problem: &Problem) -> Ending {
    let used: BTreeSet<_> = solved.timetable.placements().map(|(_, slot)| slot).collect();
    let (used, slots) = (used.len(), counted(problem.slots().len(), "slot"));
    let summary = format!("Solved: no hard rule is broken, in {used} of {slots}.");
    ending(solved, summary, times, problem)
}

pub fn in_fewest_slots(fewest: FewestSlots, times: &Times, problem: &Problem) -> Ending {
    let FewestSlots { solved, slots: length, lower_bound, proof, .. } = fewest;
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
    let mut ending = ending(solved, summary, times, problem);
    ending.slots = Some(length);
    ending.with("lower_bound", lower_bound).with("proved_fewest", lower_bound == length)
}

fn ending(solved: Solved, summary: String, times: &Times, problem: &Problem) -> Ending {
    let [first, whole] = [times.first_timetable, times.whole].map(|time| time.as_secs_f64());
    let cost = cost_in_words(solved.cost);
    let among = match problem.intruders(&solved.timetable) {
        None => "",
        Some(0) => " that keeps other students out of the special rooms",
        Some(_) => " that keeps as many other students out of the special rooms as can be",
    };
    let floor = match solved.least_cost > 0.0 {
        true => format!(" None{among} costs less than {}.", cost_in_words(solved.least_cost)),
        false => String::new(),
    };
    let verdict = match solved.stop {
        None => format!("Its cost, {cost}, is proved to be the least{among}."),
        Some(stop) => format!(
            "Its cost, {cost}, is not proved to be the least: {stop} after {whole:.1} s.{floor} The first timetable took {first:.2} s."
        ),
    };
    Ending::placing(Status::Solved, solved.timetable, solved.cost, problem)
        .with("proved_cheapest", solved.stop.is_none())
        .with("least_cost", solved.least_cost)
        .saying([summary, verdict])
}
