//! What pictures and booklets say, read back from their markup.

use csp_sudoku::{Booklet, BookletEntry, Cell, Digit, Grid, Puzzle, Symbols, Verdict};

/// The symbols in a layer of the first board, each with the cell that it is drawn in.
fn layer(svg: &str, name: &str) -> Vec<String> {
    let (_, rest) = svg.split_once(&format!("class=\"{name}\"")).unwrap();
    let texts = rest.split("</g>").next().unwrap().split("<text ").skip(1);
    let read = |text: &str| {
        let parts: Vec<_> = text.split(['"', '>', '<']).collect();
        let place = |at: usize| parts[at].parse::<usize>().unwrap() / 60;
        format!("{}={}", Cell::new(place(3), place(1)), parts[5])
    };
    texts.map(read).collect()
}

fn entry(text: &str) -> BookletEntry {
    let puzzle: Puzzle = text.parse().unwrap();
    BookletEntry::new(puzzle.clone(), puzzle.solve())
}

#[test]
fn givens_entered_digits_and_marks_each_have_their_own_layer() {
    let mut puzzle: Puzzle = "1... ..2. .... ....".parse().unwrap();
    let digit = |value| Digit::new(value).unwrap();
    puzzle.enter(Cell::new(3, 0), digit(4));
    puzzle.restrict(Cell::new(2, 3), [digit(1), digit(4)].into_iter().collect());
    let svg = puzzle.to_svg();
    assert_eq!(layer(&svg, "givens"), ["r1c1=1", "r2c3=2"]);
    assert_eq!(layer(&svg, "entered"), ["r4c1=4"]);
    assert_eq!(layer(&svg, "marks"), ["r3c4=1", "r3c4=4"]);
}

#[test]
fn every_mark_stays_in_its_cell_at_any_size() {
    for shape in ["2x2", "5x1", "3x2", "3x3", "4x3", "5x5", "8x8"] {
        let mut puzzle = Puzzle::new(Grid::empty(shape.parse().unwrap()));
        let digits = puzzle.shape().digits() - Digit::new(2).unwrap();
        puzzle.restrict(Cell::new(1, 2), digits);
        let expected: Vec<_> = digits.iter().map(|digit| format!("r2c3={digit}")).collect();
        assert_eq!(layer(&puzzle.to_svg(), "marks"), expected);
    }
}

#[test]
fn a_picture_keeps_the_boxes_and_symbols_of_its_puzzle() {
    let mut grid = Grid::empty("3x2".parse().unwrap());
    grid.set(Cell::new(5, 4), Digit::new(6));
    let svg = Puzzle::new(grid).with_symbols(Symbols::LETTERS).to_svg();
    assert_eq!(layer(&svg, "givens"), ["r6c5=F"]);
    assert!(svg.contains("d=\"M180 0v360M0 120h360M0 240h360\" stroke-width=\"3\""));
}

#[test]
fn an_answer_is_the_solution_whatever_the_user_entered() {
    let mut puzzle: Puzzle = "1243 3421 4312 21..".parse().unwrap();
    puzzle.enter(Cell::new(3, 2), Digit::new(4).unwrap());
    let html = Booklet::new([BookletEntry::new(puzzle.clone(), puzzle.solve())]).to_html();
    let (_, answers) = html.split_once("class=\"answer\"").unwrap();
    assert_eq!(layer(answers, "entered"), ["r4c3=3", "r4c4=4"]);
}

#[test]
fn only_a_unique_solution_is_printed_as_the_answer() {
    let proper: Puzzle = "1... ..2. .3.. ...4".parse().unwrap();
    let unproved = Verdict::Unknown(proper.solve().solution().cloned());
    for (entry, words) in [
        (entry("11.. .... .... ...."), "has no solution"),
        (entry("1... .... .... ...."), "has several solutions"),
        (BookletEntry::new(proper.clone(), unproved), "may have several solutions"),
        (BookletEntry::new(proper, Verdict::Unknown(None)), "was not solved in time"),
    ] {
        let html = Booklet::new([entry]).to_html();
        let (puzzles, answers) = html.split_once("class=\"answer\"").unwrap();
        assert!(puzzles.contains(words) && answers.contains(words) && !answers.contains("<svg"));
    }
}

#[test]
fn titles_and_captions_stay_text() {
    let entry = entry("1... ..2. .3.. ...4").caption("<i>hard");
    let html = Booklet::new([entry]).title("</title><script>").to_html();
    assert!(html.contains("&lt;i&gt;hard") && !html.contains("<i>") && !html.contains("<script>"));
}

#[test]
fn a_large_puzzle_decides_the_layout_of_its_own_page_alone() {
    let large = Puzzle::new(Grid::empty("4x4".parse().unwrap()));
    let mut entries = vec![entry("1.....2..3.....4"); 9];
    entries[2] = BookletEntry::new(large, Verdict::Unknown(None));
    let html = Booklet::new(entries).to_html();
    let sheets = html.split("<section").skip(1).map(|sheet| sheet.matches("<figure").count());
    assert_eq!(sheets.collect::<Vec<_>>(), [2, 1, 6, 4, 5]);
}
