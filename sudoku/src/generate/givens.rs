//! Givens, indexed so that a few word operations show whether an emptied cell is a single. That
//! settles about half of a reducer's questions with no search.

use crate::{Cell, Digit, Digits, Grid};

pub(super) struct Givens {
    grid: Grid,
    /// What is known of row `n`, column `n`, box `n` and digit `n + 1`.
    index: Vec<Entry>,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    in_row: Digits,
    in_column: Digits,
    in_box: Digits,
    /// A bit for each column in which the row is filled.
    row_filled: u64,
    /// A bit for each row in which the column is filled.
    column_filled: u64,
    rows_with_digit: u64,
    columns_with_digit: u64,
}

impl Givens {
    /// The grid's digits must not clash.
    pub(super) fn new(grid: &Grid) -> Self {
        let mut givens =
            Self { grid: grid.clone(), index: vec![Entry::default(); grid.shape().size()] };
        grid.filled().for_each(|(cell, digit)| givens.toggle(cell, digit));
        givens
    }

    #[inline]
    pub(super) fn grid(&self) -> &Grid {
        &self.grid
    }

    #[inline]
    pub(super) fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        for changed in [self.grid.get(cell), digit].into_iter().flatten() {
            self.toggle(cell, changed);
        }
        self.grid.set(cell, digit);
    }

    #[inline]
    fn toggle(&mut self, cell: Cell, digit: Digit) {
        let (row, column, bit) = (cell.row(), cell.column(), Digits::from(digit).0);
        self.index[row].in_row.0 ^= bit;
        self.index[column].in_column.0 ^= bit;
        self.index[self.grid.shape().box_index(cell)].in_box.0 ^= bit;
        self.index[row].row_filled ^= 1 << column;
        self.index[column].column_filled ^= 1 << row;
        self.index[digit.index()].rows_with_digit ^= 1 << row;
        self.index[digit.index()].columns_with_digit ^= 1 << column;
    }

    /// Whether an empty cell, where the digit is legal, is plainly a naked or hidden single for it.
    #[inline]
    pub(super) fn force(&self, cell: Cell, digit: Digit) -> bool {
        let (shape, index) = (self.grid.shape(), &self.index);
        let (row, column) = (&index[cell.row()], &index[cell.column()]);
        let Entry { rows_with_digit, columns_with_digit, .. } = index[digit.index()];
        let one_left = |taken: u64| (shape.digits().0 & !taken).is_power_of_two();

        let (width, height) = (shape.box_width(), shape.box_height());
        let (top, left) = (cell.row() / height * height, cell.column() / width * width);
        let open_columns = (u64::MAX >> (64 - width) << left) & !columns_with_digit;
        let places_in_box = (top..top + height)
            .filter(|row| rows_with_digit >> row & 1 == 0)
            .map(|row| (open_columns & !index[row].row_filled).count_ones());

        one_left((row.in_row | column.in_column | index[shape.box_index(cell)].in_box).0)
            || one_left(row.row_filled | columns_with_digit)
            || one_left(column.column_filled | rows_with_digit)
            || places_in_box.sum::<u32>() == 1
    }
}
