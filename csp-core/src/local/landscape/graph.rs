//! Which variables have costs between them, laid out for the three things that a move does: to
//! follow a chain, to price the edges within it, and to update the neighbours.

use std::collections::HashMap;
use std::ops::Range;

use super::price::ONE_VIOLATION;
use crate::local::costs::PairTable;

/// Entries of the cost table are updated this many at a time.
pub(in crate::local) const LANES: usize = 4;
pub(in crate::local) type Chunk = [i64; LANES];

/// A pair table as one end sees it: a row for each of its own values.
pub(in crate::local) struct Matrix {
    size: usize,
    /// The chunks in a row.
    stride: usize,
    chunks: Vec<Chunk>,
    /// For each row, the chunks that are not all zero.
    occupied: Vec<Vec<u32>>,
    is_diagonal_costly: bool,
}

impl Matrix {
    /// The table as its first variable sees it, and as its second does.
    pub(super) fn both_ways(table: &PairTable) -> [Self; 2] {
        let size = table.size();
        [Self::new(size, |a, b| table.cost(a, b)), Self::new(size, |a, b| table.cost(b, a))]
    }

    fn new(size: usize, cost: impl Fn(i64, i64) -> u64) -> Self {
        let stride = size.div_ceil(LANES);
        let chunk = |at: usize| {
            std::array::from_fn(|lane| {
                cost((at / stride) as i64, (at % stride * LANES + lane) as i64) as i64
            })
        };
        let chunks: Vec<Chunk> = (0..size * stride).map(chunk).collect();
        let occupied = |row: usize| {
            (0..stride as u32)
                .filter(|&at| chunks[row * stride + at as usize] != [0; LANES])
                .collect()
        };
        let occupied = (0..size).map(occupied).collect();
        let is_diagonal_costly = (0..size as i64).any(|value| cost(value, value) > 0);
        Self { size, stride, chunks, occupied, is_diagonal_costly }
    }

    pub(super) fn size(&self) -> usize {
        self.size
    }

    /// The costs when this end has a value. It is empty for a value outside the table.
    #[inline]
    pub(in crate::local) fn row(&self, value: i64) -> &[Chunk] {
        let start = value as usize * self.stride;
        self.chunks.get(start..start + self.stride).unwrap_or_default()
    }

    #[inline]
    pub(in crate::local) fn occupied(&self, value: i64) -> &[u32] {
        self.occupied.get(value as usize).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub(in crate::local) fn cost(&self, own: i64, other: i64) -> i64 {
        self.row(own).as_flattened().get(other as usize).copied().unwrap_or(0)
    }
}

/// A matrix and its weight.
pub(super) type Strand = (u32, i64);

/// A variable's neighbours among the 64 variables of one word of a bit set.
#[derive(Clone, Copy)]
pub(in crate::local) struct Block {
    pub(in crate::local) word: u32,
    /// Where the bond with the first of them is.
    first: u32,
    pub(in crate::local) neighbours: u64,
    /// Those that may not have the same value as this variable.
    pub(in crate::local) rivals: u64,
}

/// The neighbours that share one strand with a variable.
pub(in crate::local) struct Fan {
    pub(in crate::local) matrix: u32,
    pub(in crate::local) weight: i64,
    rows: Range<u32>,
}

#[derive(Default)]
pub(in crate::local) struct Graph {
    pub(in crate::local) matrices: Vec<Matrix>,
    blocks: Vec<Vec<Block>>,
    /// For each edge of each variable, its place in `bonds`.
    bond_of: Vec<u32>,
    /// All that lies between two variables. Few are distinct.
    bonds: Vec<Vec<Strand>>,
    bond_numbers: HashMap<Vec<Strand>, u32>,
    fans: Vec<Vec<Fan>>,
    /// The neighbours in each fan: first as variables, then as their rows of the cost table.
    rows: Vec<u32>,
}

impl Graph {
    /// Adds the next variable. A hard strand that is repeated counts once.
    pub(super) fn push(&mut self, mut strands: Vec<(u32, Strand)>) {
        strands.sort_unstable();
        strands.dedup_by(|later, earlier| later == earlier && later.1.1 == ONE_VIOLATION);
        let (mut blocks, mut bond) = (Vec::<Block>::new(), Vec::new());
        for between in strands.chunk_by(|a, b| a.0 == b.0) {
            let (word, bit) = (between[0].0 / 64, 1 << (between[0].0 % 64));
            if blocks.last().is_none_or(|block| block.word != word) {
                let first = self.bond_of.len() as u32;
                blocks.push(Block { word, first, neighbours: 0, rivals: 0 });
            }
            bond.clear();
            bond.extend(between.iter().map(|&(_, strand)| strand));
            let is_rival = bond.iter().any(|&(matrix, weight)| {
                weight == ONE_VIOLATION && self.matrices[matrix as usize].is_diagonal_costly
            });
            let last = blocks.len() - 1;
            blocks[last].neighbours |= bit;
            blocks[last].rivals |= if is_rival { bit } else { 0 };
            let number = self.bond_numbers.get(&bond).copied().unwrap_or_else(|| {
                self.bond_numbers.insert(bond.clone(), self.bonds.len() as u32);
                self.bonds.push(bond.clone());
                self.bonds.len() as u32 - 1
            });
            self.bond_of.push(number);
        }
        blocks.shrink_to_fit();
        self.blocks.push(blocks);

        strands.sort_unstable_by_key(|&(other, strand)| (strand, other));
        let fan = |alike: &[(u32, Strand)]| {
            let ((matrix, weight), start) = (alike[0].1, self.rows.len() as u32);
            self.rows.extend(alike.iter().map(|&(other, _)| other));
            Fan { matrix, weight, rows: start..self.rows.len() as u32 }
        };
        let fans = strands.chunk_by(|a, b| a.1 == b.1).map(fan).collect();
        self.fans.push(fans);
    }

    /// Says which chunk of the cost table each variable's row starts at.
    pub(super) fn locate_rows(&mut self, start_of: impl Fn(usize) -> u32) {
        self.rows.iter_mut().for_each(|other| *other = start_of(*other as usize));
    }

    #[inline]
    pub(in crate::local) fn blocks(&self, var: usize) -> &[Block] {
        &self.blocks[var]
    }

    /// The strands to the neighbour at this bit of a block.
    #[inline]
    pub(in crate::local) fn bond(&self, block: &Block, bit: u32) -> &[Strand] {
        let rank = (block.neighbours & ((1 << bit) - 1)).count_ones();
        &self.bonds[self.bond_of[(block.first + rank) as usize] as usize]
    }

    #[inline]
    pub(in crate::local) fn fans(&self, var: usize) -> &[Fan] {
        &self.fans[var]
    }

    #[inline]
    pub(in crate::local) fn rows(&self, fan: &Fan) -> &[u32] {
        &self.rows[fan.rows.start as usize..fan.rows.end as usize]
    }
}

/// The places of the bits that are set.
#[inline]
pub(in crate::local) fn bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        bit
    })
}
