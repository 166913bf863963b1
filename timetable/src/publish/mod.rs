//! Everything that gets published, from one timetable. Every form is written from the same
//! [`roll`] of who sits where and when, and nothing here searches, so they all agree.

mod attendance;
mod calendar;
mod folder;
mod report;
mod roll;

use std::fmt::Write;
use std::path::PathBuf;

use jiff::Timestamp;

use crate::facts::Facts;
use crate::formats::for_spreadsheets;
use crate::{Breach, Problem, Score, Timetable};
use roll::Entry;

/// The folders whose files depend on the slots and students, and so can be left over.
const FOLDERS: [&str; 2] = ["attendance", "calendars"];
/// Each file in those folders has this near its start.
const MAKER: &str = "csp-timetable";

/// A timetable, ready to be written in each of its published forms.
#[must_use]
pub struct Publication<'a> {
    problem: &'a Problem,
    timetable: &'a Timetable,
    facts: Facts<'a>,
    score: Score,
    /// In order of slot, and then of name.
    entries: Vec<Entry>,
    names_students: bool,
    now: Timestamp,
}

/// One file of a publication.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Published {
    /// Its path within the publication's folder.
    pub path: PathBuf,
    /// Its contents.
    pub bytes: Vec<u8>,
}

impl<'a> Publication<'a> {
    /// A publication that names no student, and is dated now.
    pub fn new(problem: &'a Problem, timetable: &'a Timetable) -> Self {
        let facts = Facts::new(problem, problem.slots_for(timetable));
        let (score, entries) = (facts.check(timetable), roll::entries(&facts, timetable));
        Self {
            problem,
            timetable,
            facts,
            score,
            entries,
            names_students: false,
            now: Timestamp::now(),
        }
    }

    /// Names the students: in a look-up in the report, on the attendance lists, and with a
    /// calendar for each.
    pub fn with_students(self, names_students: bool) -> Self {
        Self { names_students, ..self }
    }

    /// Sets its date. Calendars take the later of two publications for the newer.
    pub fn dated(self, now: Timestamp) -> Self {
        Self { now, ..self }
    }

    /// What the timetable breaks and costs. If it breaks a hard rule, its pages say so.
    pub fn score(&self) -> &Score {
        &self.score
    }

    /// Every file, each made only when it is asked for.
    pub fn files(&self) -> impl Iterator<Item = Published> {
        let whole = [
            ("timetable.html", Some(self.to_html().into())),
            ("timetable.csv", Some(for_spreadsheets(self.timetable.to_csv(self.problem)).into())),
            ("timetable.xlsx", self.timetable.to_xlsx(self.problem)),
            ("timetable.ics", self.to_ics().map(Vec::from)),
            ("attendance.csv", Some(for_spreadsheets(self.attendance_csv()).into())),
        ];
        let whole = whole
            .into_iter()
            .filter_map(|(path, bytes)| Some(Published { path: path.into(), bytes: bytes? }));
        let [lists, calendars] = FOLDERS;
        let within = |folder: &str, name: &str, extension: &str, text: String| Published {
            path: [folder, &format!("{}.{extension}", file_name(name))].iter().collect(),
            bytes: text.into(),
        };
        let lists = self.entries.chunk_by(|a, b| a.slot == b.slot).map(move |entries| {
            let name =
                format!("{:03} {}", entries[0].slot.0 + 1, self.problem.slot_name(entries[0].slot));
            within(
                lists,
                &name.replace(' ', "-").replace(':', ""),
                "html",
                self.attendance_page(entries),
            )
        });
        let diaries = if self.names_students && self.problem.is_dated() {
            self.diaries()
        } else {
            Vec::new()
        };
        let calendars = self.problem.students().zip(diaries).map(move |(student, diary)| {
            within(calendars, &self.problem[student].name, "ics", self.student_ics(student, &diary))
        });
        whole.chain(lists).chain(calendars)
    }

    /// What to say of a timetable that is not feasible.
    fn verdict(&self) -> &'static str {
        match self.score.breaches.iter().any(Breach::is_clash) {
            true => "This timetable is not clash-free.",
            false => "This timetable breaks a hard rule.",
        }
    }

    fn title(&self) -> &str {
        self.problem.title.as_deref().unwrap_or("Exam timetable")
    }
}

/// A name that any system takes for a plain file's, and that no other name is turned into.
fn file_name(name: &str) -> String {
    const LONGEST: usize = 200;
    let stem = name.trim_end_matches(|last: char| last.is_ascii_digit()).to_lowercase();
    let is_device = name.len() <= 4 && ["con", "prn", "aux", "nul", "com", "lpt"].contains(&&*stem);
    let mut safe = String::new();
    for (place, character) in name.char_indices() {
        if (character.is_alphanumeric() || "-_@".contains(character)) && !(is_device && place == 0)
        {
            safe.push(character);
        } else {
            character.to_string().bytes().for_each(|byte| _ = write!(safe, "%{byte:02X}"));
        }
    }
    if safe.len() > LONGEST {
        safe = format!(
            "{}~{:032x}",
            &safe[..safe.floor_char_boundary(LONGEST - 40)],
            fingerprint(name)
        );
    }
    safe
}

/// FNV-1a, which unlike the standard library's hashes will never change.
fn fingerprint(text: &str) -> u128 {
    const BASIS: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    const PRIME: u128 = (1 << 88) + 0x13b;
    text.bytes().fold(BASIS, |hash, byte| (hash ^ u128::from(byte)).wrapping_mul(PRIME))
}
