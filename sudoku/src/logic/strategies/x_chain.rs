//! A chain of strong links on one digit, grouped or not: the digit is at one end or the other.

use crate::logic::patterns::StrongLink;
use crate::logic::{Marks, Rating, Scan, Step, Strategy};

pub struct XChain;

impl Strategy for XChain {
    named!("x-chain", 54);

    fn find(&self, marks: &Marks, scan: &Scan) -> Option<Step> {
        let all = scan.strong_links(true);
        let mut queue = Vec::new();
        let mut best = None;
        let mut ceiling = scan.ceiling();
        for digit in marks.digits().iter().take_while(|_| !scan.should_stop()) {
            let links = all.on(digit);
            for start in (0..links.len()).filter(|&start| links[start].is_watched()) {
                let Some(chain) = shortest_from(links, start, ceiling, &mut queue) else {
                    continue;
                };
                let rating = rating(&chain);
                if rating <= ceiling {
                    ceiling = Rating::from_tenths(rating.tenths() - 1);
                    best = Some((digit, chain, rating));
                }
            }
        }
        let (digit, chain, rating) = best?;
        all.step(scan.step().rated(rating), digit, &chain)
    }
}

fn rating_by_length(links: usize) -> Rating {
    match links {
        ..=3 => Rating::from_tenths(54),
        4 => Rating::from_tenths(58),
        _ => Rating::from_tenths(66).plus_length(2 * links),
    }
}

/// A short chain costs a little more for groups, and for each further kind of house.
fn rating(chain: &[&StrongLink]) -> Rating {
    let has_box = chain.iter().any(|link| link.unit.is_box());
    let lines = chain.iter().map(|link| link.unit).filter(|unit| !unit.is_box());
    let turns = lines.clone().zip(lines.skip(1)).any(|(a, b)| !a.is_like(b));
    rating_by_length(chain.len()).plus(match chain.len() {
        5.. => 0,
        _ if chain.iter().any(|link| link.is_grouped()) => 3,
        _ => u8::from(has_box) + u8::from(turns),
    })
}

/// Breadth first. `queue` is scratch space: links by index, each with its parent's place in the
/// queue and the length of the chain so far.
fn shortest_from<'a, 'b>(
    links: &'a [StrongLink<'b>],
    start: usize,
    ceiling: Rating,
    queue: &mut Vec<(usize, usize, usize)>,
) -> Option<Vec<&'a StrongLink<'b>>> {
    queue.clear();
    queue.push((start, usize::MAX, 1));
    for parent in 0.. {
        let &(last, _, length) = queue.get(parent)?;
        if rating_by_length(length + 1) > ceiling {
            break;
        }
        for (next, link) in links.iter().enumerate() {
            if links[last].leads_to(link) && queue.iter().all(|&(seen, ..)| seen != next) {
                queue.push((next, parent, length + 1));
                if links[start].traps_with(link) {
                    let path = std::iter::successors(queue.last(), |visit| queue.get(visit.1));
                    let mut chain: Vec<_> = path.map(|visit| &links[visit.0]).collect();
                    chain.reverse();
                    return Some(chain);
                }
            }
        }
    }
    None
}
