//! A start for the breakout method: greedy colouring by saturation (Brélaz's DSATUR, 1979).
//!
//! From random values, the many variables that could go anywhere are everywhere, and leave no value
//! free for those with many rivals. First fit packs them into the lowest values.

use std::collections::BinaryHeap;

use crate::local::landscape::Landscape;

/// A hint that goes on from the given one to every variable that has rivals. Where the tables do
/// not price everything it adds nothing, for bins and the like want their variables spread.
pub(crate) fn first_fit(landscape: &Landscape, mut hint: Vec<(usize, i64)>) -> Vec<(usize, i64)> {
    if !landscape.is_plain() {
        return hint;
    }
    hint.retain(|&(var, value)| landscape.allows(var, value));
    let vars = &landscape.vars;
    let rivals =
        |var| landscape.rivals(var).flat_map(|block| block.among(!0)).map(|(rival, _)| rival);
    let mut hinted = vec![None; vars.len()];
    hint.iter().for_each(|&(var, value)| hinted[var] = Some(value));
    // For each variable that waits, how many of its rivals have each value, and how many are free.
    let mut clashes: Vec<_> = vars.iter().map(|own| vec![0u32; own.width as usize]).collect();
    let mut free: Vec<_> = vars.iter().map(|own| own.options.len()).collect();
    let urgency =
        |var: usize, free: usize| (hinted[var].is_some(), !free, landscape.bans.degree(var), var);
    let mut waiting: BinaryHeap<_> = (0..vars.len())
        .filter(|&var| rivals(var).next().is_some())
        .map(|var| urgency(var, free[var]))
        .collect();
    while let Some((.., var)) = waiting.pop() {
        let own = std::mem::take(&mut clashes[var]);
        if own.is_empty() {
            continue;
        }
        let fittest = vars[var].options.iter().min_by_key(|&&value| own[usize::from(value)]);
        let Some(value) = hinted[var].or(fittest.map(|&value| value.into())) else { continue };
        hint.push((var, value));
        for rival in rivals(var) {
            let Some(count) = clashes[rival].get_mut(value as usize) else { continue };
            *count += 1;
            if *count == 1 && landscape.allows(rival, value) {
                free[rival] -= 1;
                waiting.push(urgency(rival, free[rival]));
            }
        }
    }
    hint
}
