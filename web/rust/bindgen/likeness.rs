//! An order for strings of bytes in which gzip finds much to repeat.
//!
//! gzip looks back only 32 KB. So the next string is always the one with the greatest share of its
//! *shingles*, or runs of eight bytes, in those just before it (Broder, "On the resemblance and
//! containment of documents", 1997).

/// How far back a string counts as seen, which leaves room for the next.
const WINDOW: usize = 24_000;

/// Shingles are known by a hash, and only the quarter with the least hashes are looked at.
const HASH_BITS: u32 = 23;
const SAMPLED: usize = 1 << (HASH_BITS - 2);

/// A shingle that more strings have is in almost any window.
const MOST_HOLDERS: usize = 40;

/// A short string has little to gain, so it counts as this much longer.
const PADDING: usize = 50;

/// The place of each string, in the new order.
pub fn order(strings: &[&[u8]]) -> Vec<usize> {
    let shingles = Vec::from_iter(strings.iter().copied().map(shingles));
    let mut window = Window::new(&shingles);
    let (mut order, mut left) = (Vec::new(), Vec::from_iter(0..strings.len()));
    let (mut oldest, mut bytes) = (0, 0);
    while let Some(best) = (0..left.len())
        .max_by_key(|&at| (window.shared[left[at]] << 16) / (strings[left[at]].len() + PADDING))
    {
        let next = left.swap_remove(best);
        order.push(next);
        window.count(&shingles[next], 1);
        bytes += strings[next].len();
        while bytes > WINDOW && order[oldest] != next {
            window.count(&shingles[order[oldest]], -1);
            bytes -= strings[order[oldest]].len();
            oldest += 1;
        }
    }
    order
}

fn shingles(string: &[u8]) -> Vec<usize> {
    let hash =
        |&run| u64::from_le_bytes(run).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - HASH_BITS);
    let hashes = string.array_windows().map(|run| hash(run) as usize);
    let mut sample = Vec::from_iter(hashes.filter(|&hash| hash < SAMPLED));
    sample.sort_unstable();
    sample.dedup();
    sample
}

struct Window {
    /// For each shingle, the strings that have it, and how many of those are in the window.
    holders: Vec<(Vec<usize>, isize)>,
    /// For each string, how many of its shingles are in the window.
    shared: Vec<usize>,
}

impl Window {
    fn new(shingles: &[Vec<usize>]) -> Self {
        let mut holders = vec![(Vec::new(), 0); SAMPLED];
        for (string, own) in shingles.iter().enumerate() {
            own.iter().for_each(|&shingle| holders[shingle].0.push(string));
        }
        Self { holders, shared: vec![0; shingles.len()] }
    }

    /// A string enters with 1, and leaves with -1.
    fn count(&mut self, shingles: &[usize], change: isize) {
        for &shingle in shingles {
            let (strings, inside) = &mut self.holders[shingle];
            let was_absent = *inside == 0;
            *inside += change;
            if (was_absent || *inside == 0) && strings.len() <= MOST_HOLDERS {
                for &string in &*strings {
                    self.shared[string] = self.shared[string].strict_add_signed(change);
                }
            }
        }
    }
}
