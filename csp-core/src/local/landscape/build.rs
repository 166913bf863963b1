//! Compiles a model: tables for its narrow terms, a family for each set of bins, and trackers.

use super::compiled::{Landscape, Variable};
use super::graph::Graph;
use super::packing::{Crowding, Packing, Piece, Zoning};
use super::price::Price;
use super::terms::{Terms, Tracked};
use crate::constraints::costs::{BinRule, Demand};
use crate::model::Model;

impl<'m> Landscape<'m> {
    /// `None` if some variable has no value that it may take, or it is told to `give_up`. Once
    /// `is_over`, it makes no more tables of checks.
    pub(crate) fn new(
        model: &'m Model,
        is_over: &dyn Fn() -> bool,
        give_up: &dyn Fn() -> bool,
    ) -> Option<Self> {
        if model.variables().any(|var| model.domain(var).is_empty()) {
            return None;
        }
        let go_on = || (!give_up()).then_some(());
        go_on()?;
        let mut terms = Terms::of(model, is_over);
        go_on()?;
        let leaders = std::mem::take(&mut terms.leaders);
        let mut landscape = Self {
            model,
            vars: leaders.iter().map(|_| Variable::default()).collect(),
            leaders,
            movable: Vec::new(),
            own_costs: Vec::new(),
            chunks: 0,
            heaviest_row: terms.heaviest_row,
            matrices: Vec::new(),
            costs: Graph::default(),
            bans: Graph::default(),
            packings: Vec::new(),
            tracked: std::mem::take(&mut terms.tracked),
            ceiling: 0,
        };
        let loops = landscape.link(&mut terms);
        go_on()?;
        landscape.fill_rows(&terms, &loops)?;
        go_on()?;
        landscape.pack(&terms);
        landscape.place_rows();
        for (number, Tracked { term, .. }) in (0..).zip(&landscape.tracked) {
            for (position, view) in (0..).zip(term.scope) {
                landscape.vars[landscape.leaders[view.var.slot()]].tracked.push((number, position));
            }
        }
        let places = landscape.vars.iter().map(|variable| variable.tracked.len());
        landscape.ceiling =
            (1 << 61) / places.fold(landscape.tracked.len(), usize::max).max(1) as i64;
        go_on().map(|()| landscape)
    }

    fn pack(&mut self, terms: &Terms<'m>) {
        let mut families: Vec<Vec<_>> = Vec::new();
        for &(rule, weight) in &terms.bins {
            let is_ours = |rules: &Vec<(&BinRule, _)>| rules[0].0.layout == rule.layout;
            match families.iter_mut().find(|rules| is_ours(rules)) {
                Some(rules) => rules.push((rule, weight)),
                None => families.push(vec![(rule, weight)]),
            }
        }
        let mut uses = vec![0; self.vars.len()];
        for (item, parts) in families.iter().flat_map(|rules| &rules[0].0.layout.items) {
            uses[self.leader(item.time)] += 1;
            let vars = parts.iter().flat_map(|part| [Some(part.bin), part.amount]).flatten();
            vars.for_each(|var| uses[self.leader(var)] += 1);
        }
        let packing = |rules: &Vec<_>| Packing::new(rules, self, |var| uses[var] == 1);
        self.packings = families.iter().map(packing).collect();

        let mut is_movable: Vec<_> =
            (0..self.vars.len()).map(|var| var > 0 && self.leaders[var] == var).collect();
        for piece in self.packings.iter().flat_map(|packing| &packing.pieces) {
            // A whole item that is always there has only its bin to be moved by.
            let follows = piece.parts.len() > 1 || piece.time != 0 && !piece.choices.is_empty();
            let vars = piece.parts.iter().flat_map(|&(bin, amount)| [Some(bin), amount]).flatten();
            vars.filter(|_| follows).for_each(|var| is_movable[var] = false);
        }
        let has_choice = |var: usize| match self.vars[var].options.len() {
            0 => self.domain(var).min < self.domain(var).max,
            count => count > 1,
        };
        let movable = (0..self.vars.len()).filter(|&var| is_movable[var] && has_choice(var));
        self.movable = movable.map(|var| var as u32).collect();
        self.movable.iter().for_each(|&var| self.vars[var as usize].is_movable = true);
    }
}

impl<'m> Packing<'m> {
    /// `is_free` says whether a variable for a part has no other use.
    fn new(
        rules: &[(&'m BinRule, Option<i64>)],
        landscape: &Landscape,
        is_free: impl Fn(usize) -> bool,
    ) -> Self {
        let layout = &*rules[0].0.layout;
        let sizes: i64 = layout.items.iter().map(|(item, _)| item.size).sum();
        let step = (sizes / (2 * layout.items.len().max(1) as i64)).max(1);
        let price_of = |times: &dyn Fn(&Demand) -> usize, hard_units: i64| {
            let prices = rules
                .iter()
                .map(|(rule, weight)| Price::unit(*weight) * times(&rule.demand) as i64);
            let price = prices.fold(Price::default(), |sum, price| sum + price);
            Price { penalty: price.penalty.min(1) * hard_units, ..price }
        };
        let is_capacity = |demand: &Demand| matches!(demand, Demand::WithinCapacity).into();
        let excess = price_of(&is_capacity, 1);
        // Without a step at the brim, a small excess would be too cheap ever to be put right.
        let overfull = Price { soft: 0, ..price_of(&is_capacity, (step + 1) / 2) };
        let mixing = price_of(&|demand| matches!(demand, Demand::Unmixed).into(), 2 * step);
        let last_closed = |(rule, _): &(&BinRule, _)| match &rule.demand {
            Demand::Closed(closures) => closures.last().map_or(0, |&(time, _)| time + 1),
            _ => 0,
        };
        let closure = |at: usize| {
            price_of(
                &|demand| demand.closes((at / layout.bins) as i64, (at % layout.bins) as i64),
                2 * step,
            )
        };
        let closures = (0..rules.iter().map(last_closed).fold(0, usize::max) * layout.bins)
            .map(closure)
            .collect();

        let mut largest = vec![0; layout.bins];
        for capacities in layout.capacities.chunks(layout.bins) {
            largest.iter_mut().zip(capacities).for_each(|(most, &size)| *most = size.max(*most));
        }
        let mut pieces_of = vec![Vec::new(); landscape.vars.len()];
        let mut pieces = Vec::with_capacity(layout.items.len());
        for (number, (item, parts)) in (0..).zip(&layout.items) {
            let var = |var| landscape.leader(var);
            let parts: Vec<_> =
                parts.iter().map(|part| (var(part.bin), part.amount.map(var))).collect();
            let (time, bin) = (var(item.time), parts[0].0);
            let vars = parts.iter().flat_map(|&(bin, amount)| [Some(bin), amount]).flatten();
            vars.clone().chain([time]).for_each(|var| pieces_of[var].push(number));

            let mut choices = if vars.clone().all(&is_free) {
                landscape.vars[bin].options.clone()
            } else {
                vec![]
            };
            let can_hold = |bin: &u16| largest[usize::from(*bin)] >= item.size;
            if parts.len() == 1 && !excess.is_feasible() && choices.iter().any(can_hold) {
                choices.retain(can_hold);
            }
            choices
                .sort_by_key(|&at| (landscape.own_cost(bin, at.into()), largest[usize::from(at)]));
            let company = price_of(&|demand| demand.sets_apart(item), step);
            let minds_company = company != Price::default();
            pieces.push(Piece { item, time, parts, company, minds_company, owner: None, choices });
        }

        let opening = price_of(&|demand| matches!(demand, Demand::Unused).into(), 2 * step);
        let (mut crowdings, mut zonings, mut owned) = (Vec::new(), Vec::new(), Vec::new());
        for (rule, _) in rules {
            let price = |units| price_of(&|own| std::ptr::eq(own, &rule.demand).into(), units);
            match &rule.demand {
                &Demand::Uncrowded(ref listed, most) => {
                    let minds = (0..pieces.len()).map(|at| listed.binary_search(&at).is_ok());
                    let overfull = Price { soft: 0, ..price((step + 1) / 2) };
                    crowdings.push(Crowding {
                        minds: minds.collect(),
                        most,
                        excess: price(1),
                        overfull,
                    });
                }
                Demand::Zoned(zone_of) => {
                    let zones = zone_of.iter().fold(0, |zones, &zone| zones.max(zone + 1));
                    zonings.push(Zoning {
                        zone_of: zone_of.clone(),
                        zones,
                        price: price(2 * step),
                    });
                }
                _ => {}
            }
        }
        for items in layout.by_owner().filter(|_| !zonings.is_empty()) {
            items.iter().for_each(|&item| pieces[item].owner = Some(owned.len()));
            owned.push(items.into_iter().map(|item| item as u32).collect());
        }
        let (minds_mixing, typical_violation) = (mixing != Price::default(), 2 * step);
        Self {
            layout,
            pieces,
            pieces_of,
            excess,
            overfull,
            mixing,
            minds_mixing,
            opening,
            crowdings,
            zonings,
            owned,
            closures,
            typical_violation,
        }
    }
}
