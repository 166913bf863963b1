//! Relations between two cells, as tables from the candidates of one to the digits that they allow
//! the other.

use std::collections::BTreeMap;

use super::marks::{Cells, LARGEST, Marks};

/// For each digit of one cell, those that the other may hold.
pub(super) type Rows = [u16; LARGEST];

#[derive(Default)]
pub(super) struct Pairs {
    /// For each relation and direction, what each low byte of candidates allows, and each high one.
    tables: Vec<[[u16; 256]; 2]>,
    known: BTreeMap<Rows, [u32; 2]>,
    /// For each cell, the others with the place of their table.
    links: Vec<Vec<(u8, u32)>>,
    pub linked: Cells,
}

impl Pairs {
    pub(super) fn add(&mut self, [a, b]: [u8; 2], rows: Rows) {
        let tables = *self.known.entry(rows).or_insert_with(|| {
            let column = |b: usize| (0..LARGEST).map(|a| (rows[a] >> b & 1) << a).sum();
            self.tables.extend([table(rows), table(std::array::from_fn(column))]);
            [2, 1].map(|back| self.tables.len() as u32 - back)
        });
        self.links.resize(self.links.len().max(usize::from(a.max(b)) + 1), Vec::new());
        for (from, link) in [(a, (b, tables[0])), (b, (a, tables[1]))] {
            self.links[usize::from(from)].push(link);
            self.linked.add(from);
        }
    }

    #[inline(always)]
    fn allowed(&self, table: u32, digits: u16) -> u16 {
        let [low, high] = &self.tables[table as usize];
        low[usize::from(digits & 255)] | high[usize::from(digits >> 8)]
    }

    /// Narrows the cells that are linked to this one.
    #[inline(always)]
    pub(super) fn follow(&self, cell: u8, marks: &mut Marks) {
        let digits = marks[cell];
        for &(other, table) in &self.links[usize::from(cell)] {
            marks[other] &= self.allowed(table, digits);
        }
    }
}

fn table(rows: Rows) -> [[u16; 256]; 2] {
    [0, 8].map(|first| {
        let mut table = [0; 256];
        for byte in 1..256_usize {
            table[byte] = table[byte & (byte - 1)] | rows[first + byte.trailing_zeros() as usize];
        }
        table
    })
}
