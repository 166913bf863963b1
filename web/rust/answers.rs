//! The library's answers, as the objects of `api.d.ts`.

use csp_sudoku::logic::{Advice, Candidate, Step};
use csp_sudoku::rules::{Clue, Extent, Field, Rule, RuleKind};
use csp_sudoku::worksheet::{Finding, Hint, Worksheet};
use csp_sudoku::{
    Cell, Digit, Digits, Puzzle, Replay, SearchStep, Shape, Standing, Statement, Verdict,
};
use serde_json::{Map, Value, json};

const NO_BOXES: &str = "no-boxes";

fn places(shape: Shape, cells: &[Cell]) -> Value {
    cells.iter().map(|&cell| shape.index(cell)).collect()
}

fn sets(sets: impl IntoIterator<Item = Digits>) -> Value {
    sets.into_iter().map(|set| set.iter().map(Digit::get).collect::<Value>()).collect()
}

pub fn kind(kind: RuleKind) -> Value {
    let gesture = match kind.extent() {
        Extent::Grid => "grid",
        Extent::Everywhere => "values",
        Extent::Area => "area",
        Extent::Line => "line",
        Extent::List => "list",
        Extent::Pair => "pair",
        Extent::Side => "side",
        Extent::Diagonal => "diagonal",
        Extent::Nested => "clues",
    };
    let field = |Field { name, holds, is_optional, example, .. }| json!({ "name": name, "holds": holds, "optional": is_optional, "example": example });
    let sample = kind.sample();
    json!({
        "name": kind.name(),
        "noun": kind.noun(),
        "about": sample.iter().flat_map(Puzzle::rules).map(Rule::demand).collect::<String>(),
        "gesture": gesture,
        "fields": kind.fields().into_iter().map(field).collect::<Value>(),
        "icon": sample.and_then(|sample| sample.to_icon()).unwrap_or_default(),
    })
}

/// The one switch that is a matter of the grid's shape, and not a rule.
pub fn no_boxes() -> Value {
    json!({
        "name": NO_BOXES,
        "noun": "no boxes",
        "about": "only rows and columns hold each digit once",
        "gesture": "grid",
        "fields": [],
        "icon": "",
    })
}

pub fn view(sheet: &Worksheet, state: &str) -> Value {
    let (puzzle, played) = (sheet.puzzle(), sheet.played());
    let (shape, symbols, heading) = (puzzle.shape(), puzzle.symbols(), puzzle.heading());
    let clues = puzzle.rules().filter_map(<dyn Rule>::as_clue);
    let clue = |clue: &Clue| {
        let values = clue.typed_values().map(|(key, text)| (key.into(), text.into()));
        json!({
            "kind": clue.kind(),
            "name": clue.name(),
            "demand": clue.demand(),
            "cells": places(shape, clue.cells()),
            "values": values.collect::<Map<_, _>>(),
        })
    };
    let is_switch =
        |name: &&str| name.parse().is_ok_and(|it: RuleKind| it.extent() == Extent::Grid);
    let switches = clues.clone().map(Clue::kind).filter(is_switch);
    let faults: Vec<_> = (played.faults().iter())
        .map(|fault| json!({ "text": fault.text(symbols), "cells": places(shape, fault.cells()) }))
        .collect();
    json!({
        "state": state,
        "size": shape.size(),
        "symbols": shape.digits().iter().map(|digit| symbols.write(digit)).collect::<Value>(),
        "title": heading.title.as_deref().unwrap_or_default(),
        "author": heading.author.as_deref().unwrap_or_default(),
        "notes": heading.notes.as_deref().unwrap_or_default(),
        "givens": puzzle.givens().values(),
        "entered": sheet.entered().values(),
        "marks": sets(shape.cells().map(|cell| sheet.marks(cell))),
        "allowed": sets(shape.cells().map(|cell| sheet.allowed(cell))),
        "clues": clues.map(clue).collect::<Value>(),
        "switches": switches.chain(puzzle.regions().is_empty().then_some(NO_BOXES)).collect::<Value>(),
        "svg": puzzle.to_inline_svg(),
        "solved": faults.is_empty() && played.progress().is_full(),
        "faults": faults,
    })
}

pub fn verdict(puzzle: &Puzzle, verdict: &Verdict) -> Value {
    let status = match verdict {
        Verdict::None => "none",
        Verdict::Unique(_) => "unique",
        Verdict::Multiple(_) => "multiple",
        _ => "unknown",
    };
    let doubt = match puzzle.standing(verdict) {
        Standing::Sound => None,
        Standing::Unconfirmed(why) | Standing::Doubtful(why) => Some(why),
    };
    let solution = verdict.solution().map(|grid| grid.values());
    json!({ "is": "verdict", "status": status, "solution": solution, "doubt": doubt })
}

pub fn finding(puzzle: &Puzzle, finding: Finding) -> Value {
    let statement = |statement: &Statement| {
        json!({
            "name": statement.name(puzzle.symbols()),
            "clue": if let Statement::Rule(place, _) = statement { Some(place) } else { None },
            "cells": places(puzzle.shape(), statement.cells()),
        })
    };
    let list = |statements: &[Statement]| statements.iter().map(statement).collect::<Value>();
    match finding {
        Finding::Verdict(found) => verdict(puzzle, found),
        Finding::Candidates(found) => json!({
            "is": "candidates",
            "proved": sets(found.digits.iter().copied()),
            "open": sets(found.undecided.iter().copied()),
            "done": found.undecided.iter().all(|digits| digits.is_empty()),
        }),
        Finding::Conflict(conflict) => json!({
            "is": "conflict",
            "text": conflict.text(),
            "statements": list(&conflict.statements),
            "svg": puzzle.overlay(&conflict.statements),
        }),
        Finding::Rating(difficulty) => json!({
            "is": "rating",
            "rating": difficulty.rating.to_string(),
            "level": difficulty.rating.level().name(),
            "hardest": difficulty.hardest,
        }),
        Finding::Redundancy(found) => json!({
            "is": "redundant",
            "statements": list(&found.redundant),
            "undecided": list(&found.undecided),
            "svg": puzzle.overlay(&found.redundant),
        }),
    }
}

pub fn hint(Hint { advice, marks, pointer: (text, cells), next, .. }: &Hint) -> Value {
    let shape = marks.grid().shape();
    let Advice::Steps(route) = advice else {
        return json!({ "status": advice.status(), "text": text, "cells": places(shape, cells) });
    };
    let pairs = |candidates: &[Candidate]| -> Value {
        candidates.iter().map(|&(cell, digit)| json!([shape.index(cell), digit.get()])).collect()
    };
    let step = |step: &Step| {
        json!({
            "strategy": step.strategy(),
            "text": step.text(),
            "pattern": places(shape, step.cells()),
            "blockers": places(shape, &step.blockers(marks)),
            "placed": pairs(step.placements()),
            "removed": pairs(step.removals()),
        })
    };
    let whole = &route.whole;
    let candidates = || sets(shape.cells().map(|cell| marks.candidates(cell)));
    json!({
        "status": advice.status(),
        "look": { "text": text, "cells": places(shape, cells) },
        "strategy": whole.strategy(),
        "rating": whole.rating().to_string(),
        "steps": route.steps.iter().map(step).collect::<Value>(),
        "candidates": (!whole.is_single()).then(candidates),
        "next": next.to_address(),
    })
}

pub fn replay(replay: &Replay) -> Value {
    let searches = replay.endings().map(|(method, end)| {
        let is_finished = end.step() != SearchStep::Stopped;
        json!({ "name": method.name(), "tries": end.tries(), "finished": is_finished })
    });
    json!({ "html": replay.to_html(), "searches": searches.collect::<Value>() })
}
