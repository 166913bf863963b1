//! The clues that one constraint stands for.

use csp_core::LeanSort;

use super::setting::{Setting, Shift};
use super::{Item, base64};
use crate::formats::compressed::unescaped;
use crate::formats::import::{Reason, grouped};
use crate::rules::{self, Clue};
use crate::{Cell, Shape};

type Clues = Result<Vec<Clue>, Reason>;

pub(super) fn read(item: &Item, setting: &Setting, shift: Shift) -> Clues {
    let (name, arguments) = (item.name(), item.arguments());
    let (first, rest) =
        arguments.split_first().map_or(("", &[][..]), |(first, rest)| (*first, rest));
    let it = Reader { setting, shift };
    // The cells, of a constraint that has nothing else or has one argument before them.
    let (all, cells, amount) =
        (|| it.cells(&arguments), || it.cells(rest), || number::<u32>(first));
    let bare = |rule: Clue| arguments.is_empty().then_some(rule).ok_or("it takes no arguments");
    let clue = match name {
        "AntiKnight" => bare(rules::anti_knight())?,
        "AntiKing" => bare(rules::anti_king())?,
        "AntiConsecutive" => bare(rules::non_consecutive())?,
        "AntiTaxicab" => bare(rules::anti_taxicab())?,
        "DutchFlatmates" => bare(rules::dutch_flatmates())?,
        "GlobalEntropy" => bare(rules::global_entropy())?,
        "GlobalMod" => bare(rules::global_modular())?,
        "StrictKropki" => bare(rules::strict_kropki())?,
        "StrictXV" => bare(rules::strict_xv())?,
        "Windoku" if setting.shape.size() == 9 => bare(rules::windoku())?,
        "Windoku" => return Ok(windows(setting.shape)),
        "DisjointSets" if setting.shape.has_boxes() => bare(rules::disjoint_groups())?,
        "DisjointSets" => return Ok(disjoint_sets(setting.shape)),
        "Diagonal" if first == "1" => rules::diagonal_up(),
        "Diagonal" if first == "-1" => rules::diagonal_down(),
        "FullRankTies" if first == "none" => rules::no_rank_ties(),
        "FullRankTies" if ["any", "only-unclued"].contains(&first) => return Ok(Vec::new()),
        "RegionSize" if number(first) == Ok(setting.shape.size()) => return Ok(Vec::new()),
        // With a digit for each row, every region has the same ones.
        "Shape" | "NoBoxes" | "Jigsaw" | "RegionSameValues" | "SearchPriority" => {
            return Ok(Vec::new());
        }

        "Thermo" => rules::thermo(all()?),
        "Renban" => rules::renban(all()?),
        "Between" => rules::between(all()?),
        "Palindrome" => rules::palindrome(all()?),
        "Zipper" => rules::zipper(all()?),
        "Arrow" => rules::arrow(all()?),
        "DoubleArrow" => rules::double_arrow(all()?),
        "AllDifferent" => rules::extra_region(all()?),
        "EqualityCage" => rules::equality_cage(all()?),
        "CountingCircles" => rules::counting_circles(all()?),
        "CountDistinct" => rules::count_distinct(all()?),
        "ValueIndexing" => rules::index(all()?, None),
        "RegionSumLine" => it.region_sum(all()?),
        "Entropic" if arguments.len() == 2 => {
            rules::group_line(all()?, [[1, 2, 3], [4, 5, 6], [7, 8, 9]])
        }
        "Entropic" => rules::entropic(all()?),
        "Modular" if rest.len() == 2 && first == "3" => {
            let class =
                |class| setting.values.clone().filter(|it| it % 3 == class).collect::<Vec<_>>();
            rules::group_line(cells()?, [0, 1, 2].map(class))
        }
        "Modular" => rules::modulo(cells()?, amount()?),
        "Whisper" if amount().is_err() => rules::whisper(all()?, 5),
        "Whisper" => rules::whisper(cells()?, amount()?),
        "Lockout" => rules::lockout(cells()?, amount()?),
        "Lunchbox" => rules::lunchbox(cells()?, amount()?),
        "RellikCage" => rules::rellik(cells()?, amount()?),
        "LookAndSay" => rules::look_and_say(cells()?, first),
        "Cage" if ["", "0"].contains(&first) => return Ok(cage(cells()?, None)),
        "Cage" => return Ok(cage(cells()?, Some(amount()?))),
        "Sum" => sum(first, cells()?)?,
        "SumLine" => it.sum_line(rest, amount()?)?,
        "PillArrow" => return it.pill_arrow(cells()?, amount()?),
        "EqualSum" => rules::equal_sums(it.segments(&arguments)?),
        "SameValues" => match number::<usize>(first)? {
            sets @ 1.. if !rest.is_empty() && rest.len() % sets == 0 => {
                rules::same_digits(cells()?.chunks(rest.len() / sets))
            }
            _ => return Err("its cells do not divide into so many sets".into()),
        },
        "Indexing" if first == "R" => rules::row_index(cells()?),
        "Indexing" if first == "C" => rules::column_index(cells()?),
        "ContainAtLeast" => rules::contains(cells()?, setting.digits(first)?),
        "ContainExact" => return Ok(exact_counts(&cells()?, setting.digits(first)?)),
        "Quad" => {
            let corner = |(down, right)| setting.cell(first, (shift.0 + down, shift.1 + right));
            let cells: Result<Vec<_>, _> =
                [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().map(corner).collect();
            rules::quad(cells?, setting.digits(&rest.join("_"))?)
        }
        "ConnectedValues" if first.is_empty() => return it.connected(rest),
        "Given" => {
            let allowed =
                |(cell, values): (Cell, Vec<u8>)| rules::allowed([cell], values.chunks(1));
            return arguments.iter().map(|text| setting.given(text, shift).map(allowed)).collect();
        }

        "WhiteDot" => return it.between_neighbours(&all()?, rules::white_dot),
        "BlackDot" => return it.between_neighbours(&all()?, rules::black_dot),
        "GreaterThan" => return it.between_neighbours(&all()?, rules::greater),
        "X" => return it.between_neighbours(&all()?, rules::x),
        "V" => return it.between_neighbours(&all()?, rules::v),

        "Sandwich" => rules::sandwich(it.line(rest.first().unwrap_or(&""))?, amount()?),
        "LittleKiller" => rules::little_killer(it.diagonal(&cells()?)?, amount()?),
        "XSum" => return it.at_both_ends(first, rest, rules::x_sum),
        "Skyscraper" => return it.at_both_ends(first, rest, rules::skyscraper),
        "HiddenSkyscraper" => return it.at_both_ends(first, rest, rules::hidden_skyscraper),
        "NumberedRoom" => return it.at_both_ends(first, rest, rules::numbered_room),
        "FullRank" if setting.allows_tied_clues => {
            return it.at_both_ends(first, rest, rules::tied_rank);
        }
        "FullRank" => return it.at_both_ends(first, rest, rules::full_rank),

        "Regex" => {
            let pattern = if first.contains('%') { unescaped(first) } else { base64::text(first)? };
            return labelled(rest, |cells| Ok(rules::regex(it.cells(cells)?, &pattern)));
        }
        "NFA" => {
            let (moves, accept) = base64::automaton(first, &setting.values)?;
            let lines = rest.iter().filter(|it| it.is_empty() || it.starts_with('_')).count();
            if moves.len() * lines > 2_000_000 {
                return Err("its automaton is too large for so many lines".into());
            }
            return labelled(rest, |cells| {
                Ok(rules::automaton(it.segments(cells)?, moves.clone(), accept.clone()))
            });
        }
        "Pair" | "PairX" | "Binary" | "BinaryX" => {
            let (pairs, rule) = (
                it.pairs(first, name.starts_with('B'))?,
                match name.ends_with('X') {
                    true => rules::all_pairs,
                    false => rules::relation,
                },
            );
            return labelled(rest, |cells| Ok(rule(it.cells(cells)?, pairs.clone())));
        }
        "Diagonal" | "FullRankTies" | "RegionSize" | "Indexing" | "ConnectedValues" => {
            return Err(format!("it is not supported with {first:?}"));
        }
        _ => return Err("it is not supported".into()),
    };
    Ok(vec![clue])
}

fn number<T: std::str::FromStr>(text: &str) -> Result<T, Reason> {
    text.parse().map_err(|_| format!("{text:?} is not a number for it"))
}

/// `10`, or with a factor for each cell, `10_=_2_-1`.
fn sum(total: &str, cells: Vec<Cell>) -> Result<Clue, Reason> {
    let (total, factors) = match total.split_once("_=_") {
        Some((total, factors)) => {
            (total, factors.split('_').map(number).collect::<Result<_, _>>()?)
        }
        None => (total, vec![1; cells.len()]),
    };
    if factors.len() != cells.len() {
        return Err(format!("it has {} cells, but {} factors", cells.len(), factors.len()));
    }
    Ok(rules::sum(cells.into_iter().zip(factors), number(total)?))
}

/// A cell that is listed twice counts twice in the sum.
fn cage(cells: Vec<Cell>, total: Option<u32>) -> Vec<Clue> {
    let once = Cell::each_once(&cells);
    if once.len() == cells.len() {
        return vec![rules::cage(cells, total)];
    }
    let sum = total.map(|total| rules::sum(cells.into_iter().map(|cell| (cell, 1)), total.into()));
    [rules::cage(once, None)].into_iter().chain(sum).collect()
}

/// Areas of the shape of a box, with a row and a column around each.
fn windows(shape: Shape) -> Vec<Clue> {
    let Some(boxed) = Shape::for_size(shape.size()) else { return Vec::new() };
    let band = |at: usize, side: usize| {
        let start = at - at % (side + 1);
        (start < at && start + side + 1 < shape.size()).then_some(start)
    };
    let window = |cell: Cell| {
        Some((
            cell,
            [band(cell.row(), boxed.box_height())?, band(cell.column(), boxed.box_width())?],
        ))
    };
    grouped(shape.cells().filter_map(window)).into_iter().map(rules::extra_region).collect()
}

fn exact_counts(cells: &[Cell], mut digits: Vec<u8>) -> Vec<Clue> {
    digits.sort_lean();
    let count = |same: &[u8]| rules::count(cells.to_vec(), [same[0]], same.len() as u32);
    digits
        .chunk_by(u8::eq)
        .map(count)
        .chain([rules::contains(cells.to_vec(), digits.clone())])
        .collect()
}

/// They go by the usual boxes, even on a grid that has none.
fn disjoint_sets(shape: Shape) -> Vec<Clue> {
    let sets = Shape::for_size(shape.size()).map(|boxed| {
        let place =
            |cell: Cell| (cell.row() % boxed.box_height(), cell.column() % boxed.box_width());
        grouped(shape.cells().map(|cell| (cell, place(cell))))
    });
    sets.into_iter().flatten().map(rules::extra_region).collect()
}

/// A clue for each of several lines. An empty argument parts two, and `_name` names those after it.
fn labelled(arguments: &[&str], clue: impl Fn(&[&str]) -> Result<Clue, Reason>) -> Clues {
    let (mut label, mut clues) = (String::new(), Vec::new());
    for mut cells in arguments.chunk_by(|_, next| !next.is_empty() && !next.starts_with('_')) {
        if let Some(name) = cells[0].strip_prefix('_') {
            label = unescaped(name).replace(char::is_control, " ");
        }
        if cells[0].is_empty() || cells[0].starts_with('_') {
            cells = &cells[1..];
        }
        if !cells.is_empty() {
            clues.push(clue(cells)?.labelled(&label));
        }
    }
    Ok(clues)
}

struct Reader<'a> {
    setting: &'a Setting,
    shift: Shift,
}

impl Reader<'_> {
    fn cells(&self, arguments: &[&str]) -> Result<Vec<Cell>, Reason> {
        if arguments.len() > 2 * self.setting.shape.cell_count() {
            return Err("it has too many cells".into());
        }
        arguments.iter().map(|text| self.setting.cell(text, self.shift)).collect()
    }

    fn segments(&self, arguments: &[&str]) -> Result<Vec<Vec<Cell>>, Reason> {
        arguments.split(|&text| text == "-").map(|cells| self.cells(cells)).collect()
    }

    /// A mark between each two of the cells that share an edge, in the order listed.
    fn between_neighbours(&self, cells: &[Cell], mark: fn(Cell, Cell) -> Clue) -> Clues {
        let touch = |&(a, b): &(Cell, Cell)| self.setting.shape.neighbours(a).any(|it| it == b);
        let later = |(at, &a): (usize, &Cell)| cells[at + 1..].iter().map(move |&b| (a, b));
        let marks: Vec<_> = cells
            .iter()
            .enumerate()
            .flat_map(later)
            .filter(touch)
            .map(|(a, b)| mark(a, b))
            .collect();
        Some(marks)
            .filter(|marks| !marks.is_empty())
            .ok_or_else(|| "no two of its cells touch".into())
    }

    /// `R3` or `C12`.
    fn line(&self, name: &str) -> Result<Vec<Cell>, Reason> {
        let (axis, place) = name.split_at_checked(1).unwrap_or_default();
        let is_on = |cell: &Cell| match axis {
            "R" => place.parse() == Ok(cell.row() + 1),
            _ => axis == "C" && place.parse() == Ok(cell.column() + 1),
        };
        let cells: Vec<_> = self.setting.shape.cells().filter(is_on).collect();
        Some(cells)
            .filter(|cells| !cells.is_empty() && self.shift == (0, 0))
            .ok_or_else(|| format!("{name:?} is not a row or column"))
    }

    /// A number for the start of a row or column, and one for its end. Either may be empty.
    fn at_both_ends(
        &self,
        line: &str,
        numbers: &[&str],
        rule: fn(Vec<Cell>, u32) -> Clue,
    ) -> Clues {
        let cells = self.line(line)?;
        if numbers.len() > 2 {
            return Err("it has more than two numbers".into());
        }
        let ends = [cells.clone(), cells.into_iter().rev().collect()].into_iter().zip(numbers);
        ends.filter(|(_, text)| !text.is_empty())
            .map(|(cells, text)| Ok(rule(cells, number(text)?)))
            .collect()
    }

    /// Each side of the grid has one direction: the left goes down, the top left, and so on round.
    fn diagonal(&self, cells: &[Cell]) -> Result<Vec<Cell>, Reason> {
        let (shape, last) = (self.setting.shape, self.setting.shape.size() - 1);
        let &[first] = cells else { return Err("it needs one cell".into()) };
        let step = match (first.row(), first.column()) {
            (row, 0) if row < last => (1, 1),
            (0, _) => (1, -1),
            (row, column) if column == last && row < last => (-1, -1),
            (row, 1..) if row == last && first.column() < last => (-1, 1),
            _ => return Err(format!("no diagonal starts at {first}")),
        };
        Ok(std::iter::successors(Some(first), |&cell| shape.step(cell, step)).collect())
    }

    /// There, a line that ends where it began is no loop, but counts that cell twice.
    fn region_sum(&self, cells: Vec<Cell>) -> Clue {
        let region = |cell: &Cell| self.setting.regions.iter().position(|it| it.contains(cell));
        let stretches: Vec<_> = cells.chunk_by(|a, b| region(a) == region(b)).collect();
        match cells.first() == cells.last() && stretches.len() > 1 {
            true => rules::equal_sums(stretches),
            false => rules::region_sum(cells.clone()),
        }
    }

    fn sum_line(&self, arguments: &[&str], sum: u32) -> Result<Clue, Reason> {
        let cells = match arguments {
            [first, middle @ .., "LOOP"] => self.cells(&[&[*first], middle, &[*first]].concat())?,
            [first, .., last] if first == last => {
                return Err("it ends where it began, but is no LOOP".into());
            }
            _ => self.cells(arguments)?,
        };
        Ok(rules::sum_line(cells, sum))
    }

    /// The pill is read as it stands on the page, and has one decimal digit in each later cell.
    fn pill_arrow(&self, mut cells: Vec<Cell>, length: u32) -> Clues {
        let pill = cells.get_mut(..length as usize).ok_or("it is shorter than its pill")?;
        pill.sort_lean();
        let decimal = |&cell: &Cell| {
            rules::allowed([cell], (*self.setting.values.start()..=9).map(|it| [it]))
        };
        let limits: Vec<_> =
            pill.iter().skip(1).filter(|_| *self.setting.values.end() > 9).map(decimal).collect();
        Ok([vec![rules::pill_arrow(cells, length)], limits].concat())
    }

    /// The digits, and perhaps how many cells hold them.
    fn connected(&self, arguments: &[&str]) -> Clues {
        let digits = self.setting.digits(arguments.first().unwrap_or(&""))?;
        let size = arguments
            .get(1)
            .filter(|size| !size.is_empty())
            .map(|size| number(size))
            .transpose()?;
        let count = size.map(|size| rules::count(self.setting.shape.cells(), digits.clone(), size));
        Ok([rules::connected(digits)].into_iter().chain(count).collect())
    }

    /// A bit for each two digits. The older form has the last two signs of base 64 the other way round.
    fn pairs(&self, key: &str, is_older: bool) -> Result<Vec<[u8; 2]>, Reason> {
        let swapped = |sign| match sign {
            '-' if is_older => '_',
            '_' if is_older => '-',
            sign => sign,
        };
        let (size, lowest) = (self.setting.shape.size(), *self.setting.values.start());
        let places = base64::bit_set(&key.chars().map(swapped).collect::<String>())?;
        let pair = |place: usize| [place / size, place % size].map(|at| lowest + at as u8);
        Ok(places.into_iter().filter(|&place| place < size * size).map(pair).collect())
    }
}
