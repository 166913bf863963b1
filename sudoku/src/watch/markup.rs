//! The replay page's markup and words. `replay.js` plays it.

use csp_core::LeanSort;
use maud::{Markup, PreEscaped, html};
use serde_json::json;

use super::recording::{IN_FULL, Recording};
use super::replay::PLAIN_PATIENCE;
use super::{Replay, SearchStep};
use crate::draw::{Board, CELL, page};

impl Replay {
    /// One self-contained page, of a few megabytes at most however long the searches.
    pub fn to_html(&self) -> String {
        let body = html! {
            main {
                header {
                    h1 { "One puzzle, two searches" }
                    p #comparison { (self.comparison()) }
                }
                noscript { p { "Turn on JavaScript to play the searches." } }
                .searches.variant[self.puzzle.has_rules()] { @for recording in &self.recordings { (self.pane(recording)) } }
                (controls())
                (self.notes())
            }
            script #data type="application/json" { (PreEscaped(self.data())) }
            script type="module" { (PreEscaped(include_str!("replay.js"))) }
        };
        page("Sudoku: one puzzle, two searches", include_str!("replay.css"), body)
    }

    /// With `<` escaped, so that the name of a rule cannot end the `<script>`.
    fn data(&self) -> String {
        let (shape, symbols) = (self.puzzle.shape(), self.puzzle.symbols());
        let symbols: Vec<_> = shape.digits().iter().map(|digit| symbols.write(digit)).collect();
        let searches = self.recordings.each_ref().map(|recording| &recording.frames);
        let givens = self.puzzle.givens().values();
        let failures = self.recordings.each_ref().map(|recording| &recording.failures);
        let data = json!({
            "cellSide": CELL, "symbols": symbols, "givens": givens, "searches": searches, "failures": failures
        });
        data.to_string().replace('<', "\\u003c")
    }

    fn comparison(&self) -> String {
        let mut ranked = self.recordings.each_ref();
        ranked.sort_lean_by_key(|recording| recording.end.tries());
        let [fewer, more] = ranked.map(|recording| &recording.end);
        // Rounded down, so that "at least" is true.
        let ratio = match more.tries() * 10 / fewer.tries().max(1) {
            _ if fewer.step() == SearchStep::Stopped => {
                return "A limit cut the comparison short.".into();
            }
            ..=10 => return "There is little to choose between the two orders here.".into(),
            tenths @ ..100 => format!("{}.{}", tenths / 10, tenths % 10),
            tenths => grouped(tenths / 10),
        };
        let about = if more.step() == SearchStep::Stopped { "at least" } else { "about" };
        format!("{} takes {about} {ratio} times as many tries.", ranked[1].method.name())
    }

    fn pane(&self, Recording { method, end, .. }: &Recording) -> Markup {
        let ending = end.step().describe(self.puzzle.symbols());
        let more = if end.step() == SearchStep::Stopped { "+" } else { "" };
        html! {
            section.search aria-label=(method.name()) data-ending=(ending) {
                .heading {
                    div { h2 { (method.name()) } p.summary { (method.summary()) } }
                    p.count {
                        b.tries { "0" }
                        span { " of " span.total { (grouped(end.tries())) (more) } " tries" }
                    }
                }
                (Board::new(&self.puzzle).filled_with(self.puzzle.givens()))
                p.caption {}
                svg.depth viewBox="0 0 600 100" preserveAspectRatio="none" role="img"
                    aria-label="Cells filled, over the course of the search"
                {
                    path.whole {} path.past {}
                }
            }
        }
    }

    fn notes(&self) -> Markup {
        html! {
            .notes {
                ul.legend {
                    li { i.fits {} "fits" }
                    li { i.clash {} "clashes" }
                    li { i.blocker {} "blocks it" }
                    li { i.dead-end {} "dead end" }
                }
                @for recording @ Recording { method, end, .. } in &self.recordings {
                    @let tries = grouped(end.tries());
                    @if end.step() == SearchStep::Stopped {
                        p.left-out {
                            b { (method.name()) } " was stopped, unfinished, after " (tries)
                            " tries. The rest of that search is left out."
                        }
                    }
                    @let left_out = end.tries() - recording.tries_shown() as u64;
                    @if left_out > 0 {
                        p.left-out {
                            b { (method.name()) } " is shown in full for its first "
                            (grouped(IN_FULL)) " tries, and then in snapshots: "
                            (grouped(left_out)) " of its " (tries)
                            " tries are counted but left out. The slider and the chart move by \
                            what is shown, so their later part covers many more tries."
                        }
                    }
                }
                p {
                    @if self.recordings[0].method.infers() {
                        "Plain backtracking had not finished this puzzle after "
                        (grouped(PLAIN_PATIENCE)) " tries, even fail-first. So here both searches \
                        try a cell's lowest candidate, work out what each rule then forces, and go \
                        back if that ends in a clash. Digits that are forced are not tries. "
                    } @else {
                        "Both searches write the digits into a cell one by one, and go back when \
                        none fits. Each digit written is a try. "
                        @if self.puzzle.has_rules() {
                            "A sum or other clue is tested once its cells are full. "
                        }
                    }
                    "The searches differ only in which cell comes next. Under each grid is a chart \
                    of how many cells are filled."
                }
                p.keys {
                    kbd { "Space" } " plays or pauses, " kbd { "←" } " " kbd { "→" } " step, "
                    kbd { "Home" } " " kbd { "End" } " jump, " kbd { "−" } " " kbd { "+" }
                    " change the speed."
                }
            }
        }
    }
}

fn controls() -> Markup {
    let button = |id: &str, label: &str, icon: &str| {
        html! {
            button #(id) type="button" aria-label=(label) title=(label) {
                svg viewBox="0 0 24 24" aria-hidden="true" { path d=(icon) {} }
            }
        }
    };
    html! {
        .controls role="group" aria-label="Playback" {
            .buttons {
                (button("start", "Go to the start", "M5 5h3v14H5zM19 5v14L9 12z"))
                (button("back", "One try back", "M15 4l2 2-6 6 6 6-2 2-8-8z"))
                button #play type="button" { "Play" }
                (button("forward", "One try forward", "M9 4L7 6l6 6-6 6 2 2 8-8z"))
                (button("end", "Go to the end", "M16 5h3v14h-3zM5 5v14l10-7z"))
            }
            input #position type="range" min="0" value="0" aria-label="Position" autocomplete="off";
            select #speed aria-label="Tries a second" {
                @for speed in [1, 3, 10, 30, 100, 300, 1000, 3000] {
                    option value=(speed) selected[speed == 10] { (grouped(speed)) " / s" }
                }
            }
            p #announcement .unseen role="status" {}
        }
    }
}

/// A number with commas between its thousands.
fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
