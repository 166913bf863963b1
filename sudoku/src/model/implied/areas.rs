//! The unions of houses that people add up. Each is a list of places in the list of houses.

use csp_core::LeanSort;

use crate::model::Facts;
use crate::{Cell, House};

/// Each run of adjacent rows, and of adjacent columns.
pub(super) fn runs(facts: &Facts) -> impl Iterator<Item = Vec<usize>> {
    let size = facts.shape.size();
    let spans = (0..size).flat_map(move |first| (first..size).map(move |last| (first, last)));
    // On a large grid, a long run is of use only if it starts from an edge.
    let spans =
        spans.filter(move |&(first, last)| last - first < 9 || first == 0 || last + 1 == size);
    spans.flat_map(move |(first, last)| {
        [0, size].map(|start| (start + first..=start + last).collect())
    })
}

/// Each other house alone, and each few boxes or regions that touch.
pub(super) fn clusters(facts: &Facts) -> Vec<Vec<usize>> {
    let (shape, houses) = (facts.shape, &facts.houses);
    let others = 2 * shape.size()..houses.len();
    let is_region = |&at: &usize| matches!(houses[at].0, House::Box(_) | House::Region(_));
    let regions: Vec<_> = others.clone().filter(is_region).collect();
    let touch = |a: usize, b: usize| {
        let is_in_b = |cell: Cell| houses[b].1.binary_search(&cell).is_ok();
        houses[a].1.iter().any(|&cell| shape.neighbours(cell).any(is_in_b))
    };
    let touching =
        |&a: &usize| regions.iter().copied().filter(|&b| b != a && touch(a, b)).collect();
    let around: Vec<Vec<usize>> = regions.iter().map(touching).collect();

    let mut all: Vec<_> = others.map(|at| vec![at]).collect();
    let mut latest: Vec<_> = regions.iter().map(|&at| vec![at]).collect();
    for _ in 1..if shape.size() <= 9 { 4 } else { 2 } {
        let mut grown = Vec::new();
        for cluster in &latest {
            let next =
                cluster.iter().flat_map(|at| &around[regions.partition_point(|other| other < at)]);
            for &next in next.filter(|next| !cluster.contains(next)) {
                grown.push_mut([cluster, &[next][..]].concat()).sort_lean();
            }
        }
        grown.sort_lean();
        grown.dedup();
        all.extend(grown.iter().cloned());
        latest = grown;
    }
    all
}
