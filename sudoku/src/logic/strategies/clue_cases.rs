//! What holds however a clue is filled in: alone, along with a house, or along with other clues.

use std::collections::BTreeSet;

use csp_core::LeanSort;

use crate::logic::board::Cluster;
use crate::logic::patterns::clusters::{
    MOST_OPEN, alone, groups, is_stated, open_cells, pairs, whole_houses, with_a_house,
};
use crate::logic::patterns::{DeadEnd, Fillings};
use crate::logic::statements::{MOST_LISTED, capitalised, combinations, name, statement};
use crate::logic::{Candidate, Marks, Rating, Scan, Step, Strategy, Words};
use crate::model::Part;
use crate::{Cell, Digit, Digits};

pub struct ByCases {
    name: &'static str,
    tenths: u8,
    highest: u8,
    clusters: fn(&Marks) -> Vec<Cluster>,
}

pub const ALONE: ByCases = ByCases { name: "clue-cases", tenths: 31, highest: 55, clusters: alone };
pub const IN_HOUSE: ByCases =
    ByCases { name: "clue-in-house", tenths: 40, highest: 62, clusters: with_a_house };
pub const PAIR: ByCases = ByCases { name: "clue-pair", tenths: 50, highest: 68, clusters: pairs };
pub const HOUSE: ByCases =
    ByCases { name: "house-combination", tenths: 60, highest: 72, clusters: whole_houses };
pub const GROUP: ByCases =
    ByCases { name: "clue-group", tenths: 64, highest: 74, clusters: groups };

/// More forced digits than this are not listed.
const MOST_FORCED: usize = 4;

/// An example that would branch in more ways than this is no help.
const MOST_FOLLOWED: usize = 3;

impl Strategy for ByCases {
    named!(by fields, up to highest);

    fn needs_rules(&self) -> bool {
        true
    }

    fn find(&self, marks: &Marks, scan: &Scan) -> Option<Step> {
        let rated = |cluster| Some((self.rate(marks, &cluster)?, cluster));
        let mut clusters: Vec<_> = (self.clusters)(marks).into_iter().filter_map(rated).collect();
        clusters.retain(|&(rating, _)| rating <= scan.ceiling());
        clusters.sort_lean();
        clusters.iter().take_while(|_| !scan.should_stop()).find_map(|(rating, cluster)| {
            let fillings = Fillings::new(marks, scan, cluster)?;
            scan.aim().may_rest_on(&fillings.cells).then_some(())?;
            Cases { marks, cluster, fillings }.step(scan, *rating)
        })
    }
}

impl ByCases {
    /// Harder for each empty cell, for each sum that has first to be worked out, and if the clue only
    /// looks into the house.
    fn rate(&self, marks: &Marks, cluster: &Cluster) -> Option<Rating> {
        let parts = cluster.parts.iter().map(|&at| &marks.parts()[at]);
        let open = parts.clone().flat_map(|part| open_cells(marks, part));
        let open = Cell::each_once(&open.collect::<Vec<_>>());
        let inside =
            |at: usize| open.iter().filter(|it| marks.units()[at].cells.contains(it)).count();
        let is_distant = cluster.unit.is_some_and(|at| inside(at) < 2);
        let detours = parts.filter(|part| !is_stated(part)).count() + 2 * usize::from(is_distant);
        let tenths = usize::from(self.tenths) + open.len().saturating_sub(2) + 6 * detours;
        (open.len() <= MOST_OPEN)
            .then(|| Rating::from_tenths(tenths.min(self.highest.into()) as u8))
    }
}

struct Cases<'a, 's> {
    marks: &'a Marks,
    cluster: &'a Cluster,
    fillings: Fillings<'a, 's>,
}

impl Cases<'_, '_> {
    /// What the cluster's own cells lose; or else what the cells that see them do.
    fn step(&self, scan: &Scan, rating: Rating) -> Option<Step> {
        let (findings, cells) = (self.fillings.findings(), self.fillings.cells.iter().copied());
        let start = || scan.step().rated(rating).rests_on(cells.clone());
        let own = start().narrow(cells.clone().zip(findings.kept.iter().copied()));
        let placed: Vec<_> = own.placements().iter().map(|&(cell, _)| cell).collect();
        let reason = |words| {
            let lost = cells.clone().zip(&findings.kept).flat_map(|(cell, &kept)| {
                (self.marks.candidates(cell) - kept).iter().map(move |digit| (cell, digit))
            });
            // The example is of what the step concludes, which is only its digits if it has any.
            let mut shown = lost.filter(|&candidate| match placed[..] {
                [] => scan.aim().may_remove(candidate),
                _ => placed.contains(&candidate.0),
            });
            let example = || shown.find_map(|candidate| self.example(candidate, words));
            self.reason(self.every_way(words).or_else(example), words)
        };
        own.because(reason).or_else(|| {
            findings.musts.iter().find_map(|(digit, places)| {
                let onlookers = self.marks.seeing_all(places.iter().copied(), *digit);
                start().remove(onlookers, *digit).because(|words| {
                    let (digit, places) = (words.digit(*digit), words.either(places));
                    self.reason(Some(format!("Every way has {digit} in {places}.")), words)
                })
            })
        })
    }

    fn parts(&self) -> impl Iterator<Item = &Part> {
        self.cluster.parts.iter().map(|&at| &self.marks.parts()[at])
    }

    fn reason(&self, finding: Option<String>, words: Words) -> String {
        let Self { marks, cluster, .. } = self;
        let told = if cluster.parts.len() > 2 { name } else { statement };
        let mut clues: Vec<_> = self.parts().map(|part| told(marks, part, words)).collect();
        let mut seen = BTreeSet::new();
        clues.retain(|clue| seen.insert(clue.clone()));
        let (clues, them) = match cluster.parts.len() {
            1 => (clues.concat(), "it"),
            2 => (clues.join(" "), "both"),
            _ => (format!("Take {}.", words.list(clues)), "them"),
        };
        let scope = match cluster.unit {
            Some(at) => format!(" along with {}", marks.units()[at].house),
            None => ", minding which cells see each other".into(),
        };
        let finding = finding.map(|finding| format!(" {finding}")).unwrap_or_default();
        format!("{clues} Try the ways to fill {them}{scope}.{finding}")
    }

    /// How one candidate fails.
    fn example(&self, (cell, digit): Candidate, words: Words) -> Option<String> {
        let (marks, failure) = (self.marks, self.fillings.failure((cell, digit))?);
        let forced = match failure.forced.len() {
            0 => String::new(),
            1..=MOST_FORCED => {
                let each = failure
                    .forced
                    .iter()
                    .map(|&(cell, it)| format!("{} in {cell}", words.digit(it)));
                format!("forces {}, and ", words.list(each))
            }
            many => format!("forces {many} other digits, and "),
        };
        let end = match failure.end {
            Ok((_, left)) if left.len() > MOST_FOLLOWED => return None,
            Ok((cell, left)) => {
                format!("leaves {cell} only {}, and each fails", words.any_digit(left))
            }
            Err(DeadEnd::Cell(cell)) => format!("leaves {cell} no digit"),
            Err(DeadEnd::Digit(digit)) => {
                format!(
                    "leaves {} no place for {}",
                    marks.units()[self.cluster.unit?].house,
                    words.digit(digit)
                )
            }
            Err(DeadEnd::Part(at)) if is_stated(&marks.parts()[at]) => {
                format!("breaks {}", name(marks, &marks.parts()[at], words))
            }
            Err(DeadEnd::Part(_)) => "leaves no way to make that up".into(),
        };
        Some(format!("For one, {} in {cell} {forced}{end}.", words.digit(digit)))
    }

    fn every_way(&self, words: Words) -> Option<String> {
        self.parts().take(2).find_map(|part| self.ways(part, words))
    }

    /// The orders of digits that a clue is left with, or else a cage's combinations, if they show
    /// that one of its cells loses a digit.
    fn ways(&self, part: &Part, words: Words) -> Option<String> {
        let Self { marks, fillings, .. } = self;
        let open: Vec<_> = open_cells(marks, part).collect();
        let orders = || {
            let ways = fillings.ways(&open, MOST_LISTED).filter(|ways| !ways.is_empty())?;
            let used = |at: usize| ways.iter().map(|way| way[at]).collect::<Digits>();
            (0..open.len()).find(|&at| used(at) != marks.candidates(open[at]))?;
            let order =
                |way: &Vec<Digit>| Vec::from_iter(way.iter().map(|&it| words.digit(it))).join("-");
            Some(format!(
                "{} can only be {}.",
                words.list(&open),
                words.either(ways.iter().map(order))
            ))
        };
        orders().or_else(|| {
            let mut used = Digits::NONE;
            let sets = combinations(marks, part, words, |set| {
                let allowed = |cell| if part.cells.contains(&cell) { set } else { marks.digits() };
                let fits = !fillings.rules_out(allowed);
                used |= if fits { set } else { Digits::NONE };
                fits
            })?;
            open.iter().find(|&&cell| !(marks.candidates(cell) - used).is_empty())?;
            let name = if is_stated(part) { name(marks, part, words) } else { "the sum".into() };
            Some(capitalised(&format!("{name} can only be {sets}.")))
        })
    }
}
