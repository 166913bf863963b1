//! Random small problems with every kind of rule, as TOML and as closures that score a timetable.
//! The closures work from clock times, and share no code with the library.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::world::{DAY, EXAMS, Placing, ROOMS, Student, World, count, groups};

pub type Count = Box<dyn Fn(&World, &[Placing]) -> u64>;

pub struct Sample {
    pub toml: String,
    pub world: World,
    /// Each rule's key, its weight in thousandths, and how often it is broken.
    pub rules: Vec<(&'static str, Option<u64>, Count)>,
}

impl Sample {
    pub fn new(rng: &mut Random) -> Self {
        let pool = [(540, 660), (600, 780), (690, 810), (840, 1020), (1980, 2160), (2190, 2310)];
        let size = rng.random_range(3..=4);
        let mut slots = pool.into_iter().choose_multiple(rng, size);
        slots.sort_unstable();
        // Each exam has one student with no tag to itself, so that none is empty.
        let student = |number: usize| Student {
            exams: (0..EXAMS)
                .filter(|&exam| exam == number || number >= EXAMS && rng.random_bool(0.5))
                .collect(),
            is_tagged: number > EXAMS && rng.random_bool(0.5),
        };
        let world = World {
            students: (0..EXAMS + 3).map(student).collect(),
            slots,
            minutes: std::array::from_fn(|_| *[60, 120, 120, 180].choose(rng).unwrap()),
            most_rooms: std::array::from_fn(|_| *[0, 1, 1, 2, 2].choose(rng).unwrap()),
            seats: std::array::from_fn(|_| rng.random_range(1..=4)),
            slot_seats: rng.random_range(3..12),
        };
        let mut sample = Self { toml: String::new(), world, rules: Vec::new() };
        sample.write_parts(rng);
        sample.add_costs(rng);
        sample.add_basic_rules(rng);
        (0..rng.random_range(0..4)).for_each(|_| sample.add_some_rule(rng));
        sample
    }

    fn write_parts(&mut self, rng: &mut Random) {
        let World { slots, minutes, most_rooms, students, seats, slot_seats } = &self.world;
        let penalties: [u64; 6] = std::array::from_fn(|_| rng.random_range(0..3));
        let slot = |(number, &(start, end)): (usize, &(u64, u64))| {
            let (day, hour, minute) = (10 + start / DAY, start % DAY / 60, start % 60);
            let (length, penalty) = (end - start, penalties[number]);
            format!(
                "{{ name = 't{number}', start = 2027-05-{day}T{hour:02}:{minute:02}:00, minutes = {length}, penalty = {penalty} }},"
            )
        };
        let exam = |at: usize| {
            format!(
                "{{ name = 'e{at}', minutes = {}, max-rooms = {} }},",
                minutes[at], most_rooms[at]
            )
        };
        let (slots, exams): (String, String) =
            (slots.iter().enumerate().map(slot).collect(), (0..EXAMS).map(exam).collect());
        self.toml = format!(
            "seats-per-slot = {slot_seats}\nslots = [{slots}]\nexams = [{exams}]\n[rooms]\n"
        );
        self.toml += &format!("r0 = {{ seats = {}, penalty = {} }}\n", seats[0], penalties[4]);
        self.toml += &format!(
            "r1 = {{ seats = {}, penalty = {}, tags = ['lab'] }}\n[students]\n",
            seats[1], penalties[5]
        );
        for (number, student) in students.iter().enumerate() {
            self.toml += &format!("s{number} = {}\n", names('e', &student.exams));
        }
        let tagged: Vec<_> = (0..students.len()).filter(|&one| students[one].is_tagged).collect();
        self.toml +=
            &format!("[tags]\nlab = {}\n[extra-time]\nlab = 50\n[costs]\n", names('s', &tagged));
        self.cost("slot-penalties", "", 1, move |_, at| {
            at.iter().map(|own| penalties[own.slot]).sum()
        });
        self.cost("room-penalties", "", 2, move |_, at| {
            groups(at).map(|own| penalties[4 + own.1]).sum()
        });
        self.cost("split", "", 3, |_, at| {
            count(at.iter().map(|own| own.seated[0] > 0 && own.seated[1] > 0))
        });
    }

    fn cost(
        &mut self,
        key: &'static str,
        rest: &str,
        weight: u64,
        count: impl Fn(&World, &[Placing]) -> u64 + 'static,
    ) {
        self.toml += &format!("{key} = {{ {rest}weight = {weight} }}\n");
        self.rules.push((
            key,
            Some(if key == "closeness" { weight } else { 1000 * weight }),
            Box::new(count),
        ));
    }

    fn add_costs(&mut self, rng: &mut Random) {
        // Each takes the gap between two slots, and the nights.
        type Cost = fn(u64, u64) -> u64;
        let spacings: [(_, _, Cost); 5] = [
            ("two-in-a-row", "", |gap, nights| (gap == 1 && nights == 0).into()),
            ("two-in-a-day", "", |gap, nights| (gap > 1 && nights == 0).into()),
            ("spread", "within = 2, ", |gap, _| (gap <= 2).into()),
            ("proximity", "", |gap, _| [16, 8, 4, 2, 1][gap as usize - 1]),
            ("closeness", "", |gap, nights| 1000 / (gap + nights)),
        ];
        for (key, rest, cost) in spacings.into_iter().choose_multiple(rng, 2) {
            self.cost(key, rest, *[1, 7, 1_000_000].choose(rng).unwrap(), move |world, at| {
                world.over_pairs(|a, b, _| match world.gap(at[a].slot, at[b].slot) {
                    0 => 0,
                    gap => cost(gap, world.day(at[a].slot).abs_diff(world.day(at[b].slot))),
                })
            });
        }
        self.cost("mixed-durations", "", rng.random_range(0..5), |world, at| {
            world.over_rooms(at, |_, present| {
                let is_present =
                    |minutes| present.iter().any(|&(exam, _)| world.minutes[exam] == minutes);
                count([60, 120, 180].into_iter().map(is_present)).saturating_sub(1)
            })
        });
        self.cost(
            "large-exams-late",
            "largest = 1, last-slots = 2, ",
            rng.random_range(0..5),
            |world, at| {
                let largest = (0..EXAMS)
                    .rev()
                    .max_by_key(|&exam| world.size(exam, false) + world.size(exam, true));
                (at[largest.unwrap()].slot + 2 >= world.slots.len()).into()
            },
        );
    }

    fn rule(
        &mut self,
        key: &'static str,
        rest: String,
        rng: &mut Random,
        count: impl Fn(&World, &[Placing]) -> u64 + 'static,
    ) {
        let weight = rng.random_bool(0.5).then(|| rng.random_range(1..30));
        self.toml += &format!("[[rule]]\n{key} = {rest}\n");
        self.toml.extend(weight.map(|weight| format!("weight = {weight}\n")));
        self.rules.push((key, weight.map(|weight| 1000 * weight), Box::new(count)));
    }

    fn add_basic_rules(&mut self, rng: &mut Random) {
        self.rule("no-clashes", "true".into(), rng, |world, at| {
            world.over_pairs(|a, b, is_tagged| {
                let [a, b] = [a, b].map(|exam| world.time(exam, at[exam].slot, is_tagged));
                (a.0 < b.1 && b.0 < a.1).into()
            })
        });
        self.rule("durations", "true".into(), rng, |world, at| {
            let length = |exam: usize| world.slots[at[exam].slot].1 - world.slots[at[exam].slot].0;
            count((0..EXAMS).map(|exam| world.minutes[exam] > length(exam)))
        });
        self.rule("seats", "true".into(), rng, |world, at| {
            let in_slot = |&(now, _): &(u64, u64)| {
                let is_on = |&(exam, ..): &(usize, _, _, _)| {
                    (world.slots[at[exam].slot].0..world.slots[at[exam].slot].1).contains(&now)
                };
                groups(at)
                    .filter(is_on)
                    .map(|group| group.3)
                    .sum::<u64>()
                    .saturating_sub(world.slot_seats)
            };
            let in_room = |room: usize, present: &[(usize, u64)]| {
                present.iter().map(|group| group.1).sum::<u64>().saturating_sub(world.seats[room])
            };
            world.over_rooms(at, in_room) + world.slots.iter().map(in_slot).sum::<u64>()
        });
    }

    fn add_some_rule(&mut self, rng: &mut Random) {
        let (a, slot, room) =
            (rng.random_range(0..EXAMS), rng.random_range(0..3), rng.random_range(0..ROOMS));
        let (b, who) =
            ((a + rng.random_range(1..EXAMS)) % EXAMS, rng.random_range(EXAMS..EXAMS + 3));
        let (two, of_exam) =
            (names('e', &[a, b]), |place: String| format!("['{place}']\nexam = 'e{a}'"));
        let (in_slot, in_room) = (of_exam(format!("t{slot}")), of_exam(format!("r{room}")));
        let precedes =
            |world: &World, a: Placing, b: Placing| world.slots[a.slot].1 <= world.slots[b.slot].0;
        match rng.random_range(0..16) {
            0 => self.rule("same-slot", two, rng, move |_, at| (at[a].slot != at[b].slot).into()),
            1 => self.rule("different-slot", two, rng, move |world, at| {
                (world.gap(at[a].slot, at[b].slot) == 0).into()
            }),
            2 => self
                .rule("before", two, rng, move |world, at| (!precedes(world, at[a], at[b])).into()),
            3 => self
                .rule("after", two, rng, move |world, at| (!precedes(world, at[b], at[a])).into()),
            4 => self.rule("same-day", two, rng, move |world, at| {
                (world.day(at[a].slot) != world.day(at[b].slot)).into()
            }),
            5 if [a, b].map(|exam| self.world.most_rooms[exam]) == [1, 1] => {
                self.rule("same-room", two, rng, move |_, at| {
                    ((at[a].seated[0] > 0) != (at[b].seated[0] > 0)).into()
                });
            }
            5 | 6 => self.rule("room-to-itself", names('e', &[a]), rng, move |world, at| {
                world.over_rooms(at, |_, present| {
                    let own = count(present.iter().map(|group| group.0 == a));
                    own * (present.len() as u64 - own)
                })
            }),
            7 => self.rule("in-slots", in_slot, rng, move |_, at| (at[a].slot != slot).into()),
            8 => self.rule("not-in-slots", in_slot, rng, move |_, at| (at[a].slot == slot).into()),
            9 => self
                .rule("in-rooms", in_room, rng, move |_, at| (at[a].seated[1 - room] > 0).into()),
            10 => self.rule("not-in-rooms", in_room, rng, move |_, at| {
                count(groups(at).map(|own| (own.0, own.1) == (a, room)))
            }),
            11 => self.rule(
                "closed",
                format!("['t{slot}']\nroom = 'r{room}'"),
                rng,
                move |world, at| {
                    count(
                        groups(at).map(|own| own.1 == room && world.gap(at[own.0].slot, slot) == 0),
                    )
                },
            ),
            12 => self.rule(
                "unavailable",
                format!("['t{slot}']\nstudent = 's{who}'"),
                rng,
                move |world, at| {
                    count(
                        world.students[who]
                            .exams
                            .iter()
                            .map(|&exam| world.gap(at[exam].slot, slot) == 0),
                    )
                },
            ),
            13 => self.rule(
                "unavailable",
                format!("[2027-05-10]\nexaminer = 'X'\nexams = {two}"),
                rng,
                move |world, at| {
                    count([a, b].into_iter().map(|exam| world.day(at[exam].slot) == 0))
                },
            ),
            14 => self.rule("at-most", "1\nper = 'day'".into(), rng, |world, at| {
                let on = |one: &Student, day| {
                    count(one.exams.iter().map(|&exam| world.day(at[exam].slot) == day))
                };
                world
                    .students
                    .iter()
                    .map(|one| on(one, 0).saturating_sub(1) + on(one, 1).saturating_sub(1))
                    .sum()
            }),
            _ => self.rule("at-most", "1\nhours = 22".into(), rng, |world, at| {
                let starts: Vec<_> = world.slots.iter().map(|slot| slot.0).collect();
                let end =
                    |first: usize| starts.partition_point(|&start| start < starts[first] + 22 * 60);
                let longest =
                    (0..starts.len()).filter(|&first| first == 0 || end(first - 1) < end(first));
                let excess = |first: usize, one: &Student| {
                    count(
                        one.exams.iter().map(|&exam| (first..end(first)).contains(&at[exam].slot)),
                    )
                    .saturating_sub(1)
                };
                longest
                    .map(|first| world.students.iter().map(|one| excess(first, one)).sum::<u64>())
                    .sum()
            }),
        }
    }

    /// The cost in thousandths, and whether no hard rule is broken.
    pub fn score(&self, at: &[Placing]) -> (u64, bool) {
        self.rules.iter().fold((0, true), |(cost, is_feasible), (_, weight, count)| {
            match (weight, count(&self.world, at)) {
                (Some(weight), count) => (cost + weight * count, is_feasible),
                (None, count) => (cost, is_feasible && count == 0),
            }
        })
    }
}

fn names(letter: char, numbers: &[usize]) -> String {
    format!("{:?}", numbers.iter().map(|number| format!("{letter}{number}")).collect::<Vec<_>>())
}
