//! A small problem and its timetables as bare numbers, with the sums that rules are made of.

pub const EXAMS: usize = 3;
/// Room 1 is the one with the tag.
pub const ROOMS: usize = 2;
pub const DAY: u64 = 24 * 60;

/// An exam's slot; and how many with no tag are in each room, and how many with the tag in room 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placing {
    pub slot: usize,
    pub seated: [u64; ROOMS + 1],
}

pub struct Student {
    pub exams: Vec<usize>,
    pub is_tagged: bool,
}

pub struct World {
    /// Start and end, in minutes.
    pub slots: Vec<(u64, u64)>,
    pub minutes: [u64; EXAMS],
    pub most_rooms: [u64; EXAMS],
    pub students: Vec<Student>,
    pub seats: [u64; ROOMS],
    pub slot_seats: u64,
}

fn pairs(items: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    items.iter().flat_map(move |&a| items.iter().filter(move |&&b| a < b).map(move |&b| (a, b)))
}

impl World {
    /// Tagged students get half as long again.
    pub fn time(&self, exam: usize, slot: usize, is_tagged: bool) -> (u64, u64) {
        let (start, end) = self.slots[slot];
        (start, if is_tagged { end.max(start + self.minutes[exam] * 3 / 2) } else { end })
    }

    /// 0 for slots that overlap, and otherwise one more than the most that fit between them.
    pub fn gap(&self, a: usize, b: usize) -> u64 {
        let (a, b) = (a.min(b), a.max(b));
        let between = (a + 1..b).filter(|&slot| self.gap(a, slot) > 0 && self.gap(slot, b) > 0);
        let most = between.map(|slot| self.gap(a, slot)).max().unwrap_or(0);
        if self.slots[b].0 < self.slots[a].1 { 0 } else { most + 1 }
    }

    pub fn day(&self, slot: usize) -> u64 {
        self.slots[slot].0 / DAY
    }

    pub fn size(&self, exam: usize, is_tagged: bool) -> u64 {
        let sits = |one: &&Student| one.is_tagged == is_tagged && one.exams.contains(&exam);
        self.students.iter().filter(sits).count() as u64
    }

    /// Sums over each student's each two exams.
    pub fn over_pairs(&self, cost: impl Fn(usize, usize, bool) -> u64) -> u64 {
        let own =
            |one: &Student| pairs(&one.exams).map(|(a, b)| cost(a, b, one.is_tagged)).sum::<u64>();
        self.students.iter().map(own).sum()
    }

    /// Sums over each room when each slot starts, given the exams and numbers that are in it.
    pub fn over_rooms(&self, at: &[Placing], cost: impl Fn(usize, &[(usize, u64)]) -> u64) -> u64 {
        let in_room = |now: u64, room: usize| {
            let present = groups(at).filter(|&(exam, own, is_tagged, _)| {
                let (start, end) = self.time(exam, at[exam].slot, is_tagged);
                own == room && (start..end).contains(&now)
            });
            cost(room, &present.map(|(exam, .., students)| (exam, students)).collect::<Vec<_>>())
        };
        self.slots.iter().map(|&(now, _)| in_room(now, 0) + in_room(now, 1)).sum()
    }
}

/// The exam, room, tag and size of each group that is seated.
pub fn groups(at: &[Placing]) -> impl Iterator<Item = (usize, usize, bool, u64)> {
    let all = (0..EXAMS).flat_map(move |exam| {
        (0..=ROOMS).map(move |place| (exam, place.min(1), place == ROOMS, at[exam].seated[place]))
    });
    all.filter(|group| group.3 > 0)
}

pub fn count(flags: impl Iterator<Item = bool>) -> u64 {
    flags.filter(|&flag| flag).count() as u64
}
