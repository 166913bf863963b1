//! The Sudoku library, as the page calls it. Nothing is kept between calls: each takes a worksheet's
//! address, and gives plain objects of the types in `api.d.ts`.

#![cfg(target_family = "wasm")]

mod answers;
mod problem;
mod requests;

use std::time::Duration;

use csp_sudoku::generate::Family;
use csp_sudoku::logic::Level;
use csp_sudoku::rules::{RuleKind, RuleNames};
use csp_sudoku::worksheet::Worksheet;
use csp_sudoku::{Notation, Replay, ReplayLimits, Solver};
use js_sys::{Function, JSON};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use problem::Problem;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type * as api from "../api";"#;

/// A printed sheet has its answer if that is found in this time.
const TIME_FOR_ANSWER: Duration = Duration::from_secs(2);

type Answer = Result<JsValue, Problem>;

fn to_js(value: &Value) -> JsValue {
    JSON::parse(&value.to_string()).expect("it was written as JSON")
}

fn from_js<T: DeserializeOwned>(value: &JsValue) -> Result<T, Problem> {
    let text = JSON::stringify(value).ok().and_then(|text| text.as_string());
    serde_json::from_str(&text.unwrap_or_default()).map_err(Problem::new)
}

fn limit(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX)
}

/// The view of a worksheet as a reload would find it.
fn stored(sheet: &Worksheet) -> Result<Value, Problem> {
    let state = sheet.to_address();
    Ok(answers::view(&Worksheet::from_address(&state)?, &state))
}

/// A bug should say what it is, where a bare trap says "unreachable".
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// Every kind of rule.
#[wasm_bindgen(unchecked_return_type = "api.Kind[]")]
pub fn kinds() -> JsValue {
    to_js(&RuleKind::all().map(answers::kind).chain([answers::no_boxes()]).collect())
}

/// What a new puzzle can be.
#[wasm_bindgen(unchecked_return_type = "api.Choices")]
pub fn choices() -> JsValue {
    let variants: Vec<_> = Family::ALL.iter().map(|it| it.0).chain(RuleNames::all()).collect();
    let (levels, sizes) = (Level::ALL.map(Level::name), Vec::from_iter(4..=16));
    to_js(&json!({ "levels": levels, "variants": variants, "sizes": sizes }))
}

/// An empty grid.
#[wasm_bindgen(unchecked_return_type = "api.View")]
pub fn blank(size: usize) -> Answer {
    Ok(to_js(&stored(&Worksheet::blank(size)?)?))
}

/// The puzzle at a place in some input, from 0. With `as_read`, a link's drawings and written rules
/// are ignored.
#[wasm_bindgen(unchecked_return_type = "api.Opened")]
pub fn read(bytes: &[u8], place: usize, as_read: Option<bool>) -> Answer {
    let opened = Worksheet::open(bytes, place, as_read == Some(true))?;
    let view = stored(&opened.sheet)?;
    Ok(to_js(&json!({ "view": view, "more": opened.has_more, "warnings": opened.warnings })))
}

/// All that there is to show.
#[wasm_bindgen(unchecked_return_type = "api.View")]
pub fn view(state: &str) -> Answer {
    Ok(to_js(&answers::view(&Worksheet::from_address(state)?, state)))
}

/// The view after an edit.
#[wasm_bindgen(unchecked_return_type = "api.View")]
pub fn edit(
    state: &str,
    #[wasm_bindgen(unchecked_param_type = "api.Edit")] edit: JsValue,
) -> Answer {
    let sheet = Worksheet::from_address(state)?;
    let edit = from_js::<requests::Edit>(&edit)?.on(sheet.puzzle())?;
    Ok(to_js(&stored(&sheet.edited(edit)?)?))
}

/// The puzzle as it was set.
#[wasm_bindgen]
pub fn write(
    state: &str,
    #[wasm_bindgen(unchecked_param_type = "api.Format")] format: &str,
) -> Result<String, Problem> {
    let sheet = Worksheet::from_address(state)?;
    let puzzle = sheet.puzzle();
    match format {
        "toml" => Ok(sheet.to_toml()),
        "link" => Ok(puzzle.to_link(puzzle.heading())?.trim_end().into()),
        "svg" => Ok(puzzle.to_svg()),
        "line" => (puzzle.write(Notation::Line))
            .ok_or_else(|| Problem::new("a line cannot hold this puzzle: write it as TOML")),
        "print" => Ok(sheet.to_booklet(TIME_FOR_ANSWER).to_html()),
        _ => Err(Problem::new(format!("there is no format called {format:?}"))),
    }
}

/// The verdict alone.
#[wasm_bindgen(unchecked_return_type = "api.Verdict")]
pub fn solve(state: &str, seconds: f64) -> Answer {
    let sheet = Worksheet::from_address(state)?;
    let verdict = Solver::new().time_limit(limit(seconds)).solve(sheet.puzzle());
    Ok(to_js(&answers::verdict(sheet.puzzle(), &verdict)))
}

/// Reports the verdict, and then all else that a setter asks, as it is proved.
#[wasm_bindgen]
pub fn analyse(
    state: &str,
    seconds: f64,
    #[wasm_bindgen(unchecked_param_type = "(finding: api.Finding) => void")] report: &Function,
) -> Result<(), JsValue> {
    let sheet = Worksheet::from_address(state).map_err(Problem::from)?;
    let mut outcome = Ok(());
    sheet.review(limit(seconds), |finding| {
        if outcome.is_ok() {
            let finding = to_js(&answers::finding(sheet.puzzle(), finding));
            outcome = report.call1(&JsValue::NULL, &finding).map(drop);
        }
    });
    outcome
}

/// The way to the player's next digit, or what they have wrong.
#[wasm_bindgen(unchecked_return_type = "api.Hint")]
pub fn hint(state: &str, seconds: f64) -> Answer {
    Ok(to_js(&answers::hint(&Worksheet::from_address(state)?.hint(limit(seconds)))))
}

/// A new puzzle.
#[wasm_bindgen(unchecked_return_type = "api.View")]
pub fn generate(
    #[wasm_bindgen(unchecked_param_type = "api.Request")] request: JsValue,
    seconds: f64,
) -> Answer {
    let generator = from_js::<requests::NewPuzzle>(&request)?.generator()?;
    let made = generator.time_limit(limit(seconds)).puzzle(0).map_err(Problem::new)?;
    Ok(to_js(&stored(&Worksheet::new(&made.puzzle)?)?))
}

/// Reading order against fail-first. Each has half of the time.
#[wasm_bindgen(unchecked_return_type = "api.Replay")]
pub fn replay(state: &str, seconds: f64) -> Answer {
    let mut limits = ReplayLimits::default();
    limits.time = Some(limit(seconds) / 2);
    Ok(to_js(&answers::replay(&Replay::record(Worksheet::from_address(state)?.puzzle(), &limits))))
}
