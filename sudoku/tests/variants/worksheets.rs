//! Worksheets and the list of rules, as an editor uses them.

use std::time::Duration;

use csp_sudoku::logic::Advice;
use csp_sudoku::rules::{self, Extent, Rule, RuleKind};
use csp_sudoku::worksheet::{Edit, Finding, Worksheet};
use csp_sudoku::{Cell, Digit, Digits, Puzzle, Solver, Standing, Verdict};

use crate::{parsed, solutions};

const AMPLE: Duration = Duration::from_secs(60);
/// It needs more than singles.
const HARD: &str =
    "1.....569492.561.8.561.924...964.8.1.64.1....218.356.4.4.5...169.5.614.2621.....5";

fn cells(text: &str) -> Vec<Cell> {
    Cell::list(text).unwrap()
}

fn digit(value: u8) -> Digit {
    Digit::new(value).unwrap()
}

fn sheet(text: &str) -> Worksheet {
    Worksheet::new(&parsed(text)).unwrap()
}

/// Each edit is also checked to survive a reload.
fn after(start: &Worksheet, edits: impl IntoIterator<Item = Edit>) -> Worksheet {
    edits.into_iter().fold(start.clone(), |sheet, edit| {
        let next = sheet.edited(edit).unwrap();
        assert_eq!(Worksheet::from_address(&next.to_address()).as_ref(), Ok(&next));
        next
    })
}

fn names(sheet: &Worksheet) -> Vec<String> {
    sheet.puzzle().rules().map(Rule::name).collect()
}

fn typed(kind: &str, on: &str, values: &[(&str, &str)]) -> Result<rules::Clue, String> {
    let kind: RuleKind = kind.parse().unwrap();
    kind.clue(&parsed("size = 9"), &cells(on), values).map_err(|error| error.to_string())
}

#[test]
fn every_kind_has_a_sample_that_is_typed_back_and_stored_whole() {
    for kind in RuleKind::all() {
        let sample = kind.sample().unwrap_or_else(|| panic!("{} has no sample", kind.name()));
        let clue = sample.rules().next().and_then(<dyn Rule>::as_clue).unwrap();
        assert_eq!(clue.kind(), kind.name());
        assert!(!clue.demand().is_empty());
        assert!(clue.cells().is_empty() || sample.to_icon().is_some(), "{}", kind.name());
        let values: Vec<_> = clue.typed_values().collect();
        let values: Vec<_> = values.iter().map(|(key, text)| (*key, &**text)).collect();
        if kind.extent() != Extent::Nested {
            assert_eq!(kind.clue(&sample, clue.cells(), &values).as_ref(), Ok(clue));
        }
        let blank = Worksheet::new(&sample.without_rule(0)).unwrap();
        assert_eq!(after(&blank, [Edit::Add(clue.clone())]).puzzle(), &sample);
    }
}

#[test]
fn values_are_read_however_they_are_typed() {
    let square = "r1c1 r1c2 r2c1 r2c2";
    for text in ["1 2 2", "122", " 1,2, 2 ", "[1, 2, 2]"] {
        assert_eq!(
            typed("quad", square, &[("digits", text)]),
            Ok(rules::quad(cells(square), [1, 2, 2]))
        );
    }
    for text in ["1 2; 3 4", "12;34;", "[[1, 2], [3, 4]]"] {
        let clue = rules::allowed(cells("r1c1 r1c2"), [[1, 2], [3, 4]]);
        assert_eq!(typed("allowed", "r1c1 r1c2", &[("digits", text)]), Ok(clue));
    }
    assert_eq!(typed("cage", square, &[("sum", " ")]), Ok(rules::cage(cells(square), None)));
}

#[test]
fn a_bad_value_is_named() {
    for (kind, key, text, message) in [
        ("cage", "sum", "1 2", "\"1 2\" is not a whole number from 0"),
        ("cage", "sum", "-3", "\"-3\" is not a whole number from 0"),
        ("cage", "total", "3", "this cage has no value called \"total\""),
        ("quad", "digits", "10", "\"10\" is not a list of digits from 1 to 9"),
        ("clone", "copy", "r10c1", "\"r10c1\" is not cells of the grid"),
        ("rellik", "sum", "", "needs its sum"),
    ] {
        let error = typed(kind, "r1c1", &[(key, text)]).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn an_outside_clue_runs_on_to_the_far_edge() {
    let sum = [("sum", "12")];
    assert_eq!(typed("sandwich", "r9c2 r8c2", &sum), Ok(rules::sandwich(cells("r9c2-r1c2"), 12)));
    let diagonal = rules::little_killer(cells("r1c3-r3c1"), 12);
    assert_eq!(typed("little-killer", "r1c3 r2c2", &sum), Ok(diagonal));
}

#[test]
fn a_clue_replaces_its_like_and_can_be_grouped_or_removed() {
    let cage = |on, sum| Edit::Add(rules::cage(cells(on), sum));
    let edits = [cage("r1c1 r1c2", 3), cage("r3c1 r3c2", 5), cage("r1c2 r1c1", 7)];
    let two = after(&Worksheet::blank(4).unwrap(), edits);
    assert_eq!(names(&two), ["the cage at r3c1", "the cage at r1c2"]);
    assert_eq!(names(&after(&two, [Edit::Remove(0)])), ["the cage at r1c2"]);
    let either = after(&two, [Edit::Group("any-of".parse().unwrap(), vec![0, 1])]);
    let is_met = |grid: &&Vec<u8>| grid[0] + grid[1] == 7 || grid[8] + grid[9] == 5;
    let all = solutions(&parsed("size = 4"), Solver::new());
    assert_eq!(solutions(either.puzzle(), Solver::new()).len(), all.iter().filter(is_met).count());
}

#[test]
fn regions_take_the_place_of_boxes_until_those_are_switched_back() {
    let region = |on| Edit::Add(rules::region(cells(on)));
    let switch = |names: &str, is_on| Edit::Switch(names.parse().unwrap(), is_on);
    let start = after(&sheet("1... .... .... ...."), [Edit::Enter(cells("r4c4"), Digit::new(2))]);
    let edits = [switch("anti-king", true), region("r3c1-r3c3 r4c1"), region("r1c1-r1c3 r2c1")];
    let jigsaw = after(&start, edits.into_iter().chain([region("r1c1-r1c3 r2c2")]));
    assert_eq!(jigsaw.puzzle().regions(), [cells("r1c1-r1c3 r2c2"), cells("r3c1-r3c3 r4c1")]);
    assert_eq!(after(&jigsaw, [switch("no-boxes", false), switch("anti-king", false)]), start);
    assert_eq!(after(&start, [region("r1c1-r1c3 r2c1"), Edit::Remove(0)]), start);
    assert!(Worksheet::blank(5).unwrap().edited(switch("no-boxes", false)).is_err());
}

#[test]
fn the_player_writes_around_the_givens_and_changes_no_solution() {
    let (start, row) = (sheet("1... .... .... ...."), cells("r1c1-r1c4"));
    let marks = |sheet: &Worksheet| row.iter().map(|&it| sheet.marks(it).len()).collect::<Vec<_>>();
    let marked = after(&start, [2, 3, 4, 4].map(|value| Edit::Mark(row.clone(), digit(value))));
    assert_eq!(marks(&marked), [0, 2, 2, 2]);
    let played = after(&marked, [Edit::Enter(cells("r1c1 r1c2"), Digit::new(2))]);
    assert_eq!((&played.entered().values()[..2], marks(&played)), (&[0, 2][..], vec![0, 2, 1, 1]));
    assert_eq!(played.puzzle(), start.puzzle());
    assert_eq!(marks(&after(&played, [Edit::Enter(row.clone(), None)])), [0, 2, 0, 0]);
    assert_eq!(marks(&after(&start, [Edit::FillMarks])), [0, 3, 3, 3]);
    assert_eq!(after(&played, [Edit::Restart]), start);
    let given = after(&played, [Edit::Give(cells("r1c2"), Digit::new(3))]);
    assert_eq!(given.played().progress().to_string(), "13..............");
}

#[test]
fn a_setter_restricts_a_cell_and_frees_it() {
    let (start, allow) = (Worksheet::blank(4).unwrap(), |it| Edit::Allow(cells("r1c1"), digit(it)));
    let restricted = after(&start, [allow(1), allow(3)]);
    assert_eq!(solutions(restricted.puzzle(), Solver::new()).len(), 288 / 2);
    assert_eq!(after(&restricted, [allow(3), allow(1)]), start);
    assert_eq!(after(&restricted, [Edit::Give(cells("r1c1"), None)]), start);
}

#[test]
fn an_edit_that_does_not_fit_is_refused() {
    let start =
        after(&Worksheet::blank(4).unwrap(), [Edit::Switch("anti-king".parse().unwrap(), true)]);
    for edit in [
        Edit::Give(cells("r5c1"), None),
        Edit::Enter(cells("r1c1"), Digit::new(5)),
        Edit::Mark(cells("r1c9"), digit(1)),
        Edit::Add(rules::thermo(cells("r1c1"))),
        Edit::Add(rules::region(cells("r1c1 r1c2"))),
        Edit::Remove(1),
        Edit::Group("cage".parse().unwrap(), vec![0]),
        Edit::Group("any-of".parse().unwrap(), vec![]),
        Edit::Group("any-of".parse().unwrap(), vec![0]),
        Edit::Switch("windoku".parse().unwrap(), true),
    ] {
        assert!(start.edited(edit.clone()).is_err(), "{edit:?}");
    }
}

#[test]
fn an_address_keeps_the_words_and_the_doubts_of_a_link() {
    let grid = ["[{}, {}, {}, {}]"; 4].join(", ");
    let json = format!(r#"{{"grid": [{grid}], "title": "<b>#é\"", "ruleset": "Primes touch."}}"#);
    let opened = Worksheet::open(json.as_bytes(), 0, false).unwrap();
    assert_eq!(opened.warnings, ["this puzzle's written rules are not read"]);
    let link = format!(" http://localhost/index.html?set#{}\n", opened.sheet.to_address());
    let again = Worksheet::open(link.as_bytes(), 0, false).unwrap().sheet;
    let puzzle = again.puzzle();
    assert_eq!(puzzle.heading().title.as_deref(), Some("<b>#é\""));
    assert!(matches!(puzzle.standing(&puzzle.solve()), Standing::Doubtful(_)));
}

#[test]
fn a_large_grid_keeps_its_symbols_when_its_givens_no_longer_show_them() {
    let hex = sheet(&format!("0123456789ABCDEF{}", ".".repeat(240)));
    let cleared = ["r1c1", "r1c11-r1c16", "r1c2-r1c10"].map(|on| Edit::Give(cells(on), None));
    assert_eq!(after(&hex, cleared).puzzle().symbols(), csp_sudoku::Symbols::HEX);
}

#[test]
fn an_address_that_is_cut_short_is_an_error_or_whole() {
    let whole = after(&sheet(HARD), [Edit::FillMarks]);
    let address = whole.to_address();
    for end in 0..address.len() {
        assert!(Worksheet::from_address(&address[..end]).ok().is_none_or(|read| read == whole));
    }
}

#[test]
fn a_puzzle_too_long_to_compress_still_has_an_address() {
    let mut heading = csp_sudoku::Heading::default();
    heading.notes = Some((0..30_000).map(|it| format!("{} ", it * 7919 % 100_003)).collect());
    let long = after(&Worksheet::blank(4).unwrap(), [Edit::Describe(heading.clone())]);
    assert_eq!(Worksheet::from_address(&long.to_address()).unwrap().puzzle().heading(), &heading);
}

#[test]
fn each_puzzle_of_a_file_can_be_opened() {
    let open = |place| Worksheet::open(b"1...............\n.2..............\n", place, false);
    let found = [0, 1].map(|place| open(place).map(|it| (it.sheet, it.has_more)).unwrap());
    assert_eq!(found, [(sheet("1..............."), true), (sheet(".2.............."), false)]);
    assert!(open(2).is_err());
}

#[test]
fn a_byte_order_mark_gives_the_encoding() {
    let text = "\u{feff}title = 'Thé'\r\nsize = 4\r\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    for input in [text.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        let sheet = Worksheet::open(&input, 0, false).unwrap().sheet;
        assert_eq!(sheet.puzzle().heading().title.as_deref(), Some("Thé"));
    }
}

#[test]
fn taking_each_hint_solves_a_puzzle() {
    let (mut sheet, mut pointers) = (sheet(HARD), Vec::new());
    for _ in 0..81 {
        let hint = sheet.hint(AMPLE);
        let Advice::Steps(route) = &hint.advice else { break };
        assert!(!hint.pointer.1.is_empty() && hint.next != sheet);
        pointers.push((route.whole.strategy(), hint.pointer.0));
        sheet = after(&hint.next, [Edit::Mark(Vec::new(), digit(1))]);
    }
    assert_eq!(sheet.puzzle().solve(), Verdict::Unique(sheet.played().progress()));
    assert!(pointers.iter().any(|(strategy, _)| !strategy.ends_with("single")), "{pointers:?}");
    assert!(pointers.iter().any(|(_, text)| text.starts_with("Look at box ")), "{pointers:?}");
}

#[test]
fn a_few_marks_are_only_notes_but_a_full_set_is_checked() {
    let (start, cell) = (sheet("1... ..2. .3.. ...4"), cells("r1c2"));
    let status = |edits: Vec<Edit>| after(&start, edits).hint(AMPLE).advice.status();
    assert_eq!(status(vec![Edit::Mark(cell.clone(), digit(4))]), "step");
    assert_eq!(status(vec![Edit::FillMarks, Edit::Mark(cell.clone(), digit(2))]), "wrong");
    let hint = after(&start, [Edit::Enter(cell.clone(), Digit::new(4))]).hint(AMPLE);
    assert_eq!(hint.pointer, ("The 4 in r1c2 is wrong.".into(), cell));
}

/// The last finding of each kind, in words.
fn review(puzzle: &Puzzle) -> (Vec<String>, Vec<Digits>) {
    let (mut words, mut candidates) = (Vec::new(), Vec::new());
    Worksheet::new(puzzle).unwrap().review(AMPLE, |finding| match finding {
        Finding::Verdict(verdict) => assert_eq!(*verdict, puzzle.solve()),
        Finding::Candidates(found) => candidates.clone_from(&found.digits),
        Finding::Conflict(conflict) => words.push(conflict.text()),
        Finding::Rating(difficulty) => words.push(difficulty.rating.level().to_string()),
        Finding::Redundancy(found) if found.undecided.is_empty() => {
            words.extend(found.redundant.iter().map(|it| it.name(puzzle.symbols())));
        }
        Finding::Redundancy(_) => {}
    });
    words.sort();
    (words, candidates)
}

#[test]
fn a_review_tells_what_suits_the_verdict() {
    let with = |grid: &str, sum: u32| {
        parsed(&format!("grid = '{grid}'\n[[cage]]\ncells = 'r1c2 r1c3'\nsum = {sum}"))
    };
    let clash = "the cage at r1c2 and the given 1 at r1c1 cannot both hold";
    assert_eq!(review(&with("1.....2..3.....4", 3)).0, [clash]);
    let words = review(&with("1.....2..3.....4", 6)).0;
    assert_eq!(words[..2], ["easy", "the cage at r1c2"]);

    let draft = with("1...............", 6);
    let all = solutions(&draft, Solver::new());
    let held = |place| all.iter().map(|grid: &Vec<u8>| digit(grid[place])).collect();
    assert_eq!(review(&draft), (Vec::new(), (0..16).map(held).collect()));
}

#[test]
fn a_review_tells_candidates_in_a_few_batches() {
    let (began, mut told) = (std::time::Instant::now(), Vec::new());
    let clues = "[[thermo]]\ncells = 'r1c1 r2c2 r3c3 r4c4 r5c5 r6c6'\n\
        [[cage]]\ncells = 'r1c2 r1c3'\nsum = 9\n[[cage]]\ncells = 'r7c2 r7c3 r7c4'\nsum = 8";
    let draft = sheet(&format!("grid = '{}'\n{clues}", ".".repeat(81)));
    draft.review(AMPLE, |finding| {
        if let Finding::Candidates(found) = finding {
            told.push(found.undecided.iter().map(|digits| digits.len()).sum::<usize>());
        }
    });
    let pauses = began.elapsed().as_millis() as usize / 100;
    assert!((2..=25 + pauses).contains(&told.len()) && told.ends_with(&[0]), "{told:?}");
}

#[test]
fn only_a_unique_puzzle_is_printed_with_a_level() {
    let has_level = |text| sheet(text).to_booklet(AMPLE).to_html().contains("<span>easy</span>");
    assert_eq!(["1.....2..3.....4", "1..............."].map(has_level), [true, false]);
}

#[test]
fn an_overlay_has_only_the_clues_that_clash() {
    let cage = |row, sum| format!("[[cage]]\ncells = 'r{row}c1 r{row}c2'\nsum = {sum}\n");
    let puzzle = parsed(&format!("size = 4\n{}{}", cage(1, 5), cage(3, 19)));
    let overlay = puzzle.overlay(&Solver::new().conflict(&puzzle).unwrap().statements);
    assert_eq!((overlay.contains(">19<"), overlay.contains(">5<")), (true, false));
    assert!(puzzle.to_inline_svg().contains(">5<"));
}
