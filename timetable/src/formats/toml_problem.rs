//! A problem in TOML. The document is walked by hand, and not through serde, so that one run
//! reports every error, each at its own place.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::names::{self, ExamIndex};
use super::note::Notes;
use super::{Loaded, Note, ReadError, Source};
use crate::{Exam, Problem};

const KEYS: [&str; 4] = ["slots", "exams", "conflicts", "students"];

type Value<'a> = Spanned<DeValue<'a>>;

impl Problem {
    /// Reads a problem in TOML.
    pub fn from_toml(source: &Source) -> Result<Loaded, ReadError> {
        let (document, faults) = DeTable::parse_recoverable(&source.text);
        let mut errors = Notes::default();
        for fault in faults {
            let span = fault.span().unwrap_or_default();
            if fault.message() != "duplicate key" {
                // What follows a syntax error cannot be trusted, and nor could errors in it.
                let help = "write names in straight double quotes, with commas between: [\"Maths\", \"Art\"]";
                return Err(source
                    .note(span, format!("this is not valid TOML: {}", fault.message()), help)
                    .into());
            }
            errors.add(|| {
                source.note(span, "duplicate key", "give it once, with all that belongs to it")
            });
        }
        let mut reader = Reader {
            source,
            problem: Problem::new(),
            index: ExamIndex::new(&Problem::new()),
            mentions: Vec::new(),
            is_listed: false,
            reported: HashSet::new(),
            errors,
            warnings: Notes::default(),
        };
        reader.document(document.get_ref());
        let Reader { problem, errors, warnings, .. } = reader;
        errors.or(Loaded { problem, warnings: warnings.in_order() })
    }
}

struct Reader<'a> {
    source: &'a Source,
    problem: Problem,
    index: ExamIndex,
    /// For each exam, where it was first named, and how often it was.
    mentions: Vec<(Range<usize>, usize)>,
    /// Whether `exams` has listed them all.
    is_listed: bool,
    /// The spellings that have had their one error or warning.
    reported: HashSet<String>,
    errors: Notes,
    warnings: Notes,
}

impl Reader<'_> {
    fn document(&mut self, document: &DeTable) {
        for name in document.keys().filter(|name| !KEYS.contains(&&**name.get_ref())) {
            let help = names::suggest(
                name.get_ref(),
                KEYS,
                "the keys are slots, exams, conflicts and students",
            );
            self.error(name.span(), format!("unknown key {:?}", name.get_ref()), &help);
        }
        let readers = [Self::slots, Self::exams, Self::conflicts, Self::students];
        for (name, read) in KEYS.into_iter().zip(readers) {
            document.get(name).into_iter().for_each(|value| read(self, value));
        }
        if self.problem.exams().len() == 0 && self.errors.is_empty() {
            let message = format!("{} names no exams", self.source.name);
            self.errors.add(|| Note::new(message, "list them: exams = [\"Maths\", \"Art\"]"));
        }
        if !self.is_listed {
            self.warn_of_slips();
        }
    }

    fn slots(&mut self, value: &Value) {
        let count = match value.get_ref() {
            DeValue::Integer(count) => {
                i64::from_str_radix(count.as_str(), count.radix()).unwrap_or(i64::MAX)
            }
            DeValue::Array(slots) => {
                let mut seen = HashMap::new();
                for slot in slots.iter() {
                    let Some(name) = self.name(slot) else { continue };
                    if let Some(first) = seen.insert(names::key(&name), slot.span().start) {
                        self.duplicate("slot", &name, slot.span(), first);
                    }
                    self.problem.slot_names.push(name.trim().into());
                }
                slots.len() as i64
            }
            _ => {
                return self.error(
                    value.span(),
                    "slots must be a number or a list of names",
                    "write slots = 3, or slots = [\"Mon\", \"Tue\"]",
                );
            }
        };
        match usize::try_from(count) {
            Ok(count @ 1..=Problem::MAX_SLOTS) => self.problem.set_slot_count(count),
            Ok(0) | Err(_) => self.error(
                value.span(),
                "there must be at least one slot",
                "give the number of slots, or their names",
            ),
            Ok(_) => self.error(
                value.span(),
                "there are too many slots",
                &format!("the most is {}", Problem::MAX_SLOTS),
            ),
        }
    }

    fn exams(&mut self, value: &Value) {
        let Some(exams) =
            self.list(value, "exams must be a list of names", "write exams = [\"Maths\", \"Art\"]")
        else {
            return;
        };
        for exam in exams {
            let Some(name) = self.name(exam) else { continue };
            match self.index.exactly(&name) {
                Some(first) => {
                    self.duplicate("exam", &name, exam.span(), self.mentions[first.0].0.start)
                }
                None => _ = self.add_exam(&name, exam.span()),
            }
        }
        self.is_listed = true;
    }

    fn conflicts(&mut self, value: &Value) {
        let help = "write conflicts = [[\"Maths\", \"Art\"], [\"Art\", \"Music\"]]";
        for conflict in
            self.list(value, "conflicts must be a list of lists", help).unwrap_or_default()
        {
            let Some(members) = self.list(conflict, "each conflict must be a list of exams", help)
            else {
                return;
            };
            if members.len() < 2 {
                self.error(
                    conflict.span(),
                    "a conflict needs at least two exams",
                    "add the other, or remove the conflict",
                );
            }
            let exams = self.group(members, |name| format!("{name:?} is in conflict with itself"));
            self.problem.add_conflict(exams);
        }
    }

    fn students(&mut self, value: &Value) {
        let help = "under [students], write s1001 = [\"Maths\", \"Art\"]";
        let DeValue::Table(table) = value.get_ref() else {
            return self.error(value.span(), "students must be a table", help);
        };
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(student, _)| student.span().start);

        let (mut students, mut places) = (Vec::<(&str, Vec<Exam>)>::new(), HashMap::new());
        for (student, exams) in entries {
            let (name, span) = (student.get_ref().trim(), student.span());
            if KEYS.iter().any(|key| strsim::osa_distance(key, &names::key(name)) <= 1) {
                self.error(
                    span,
                    format!("{name} is inside [students]"),
                    "move it above that heading",
                );
            } else if exams.get_ref().is_table() {
                self.error(
                    span,
                    "a student's exams must be a list",
                    "if the name has a dot in it, put it in double quotes",
                );
            } else if let Some(flaw) = names::flaw(name) {
                self.error(span, format!("this name {flaw}"), "correct it");
            } else if let Some(exams) = self.list(exams, "a student's exams must be a list", help) {
                let exams = self.group(exams, |exam| format!("{name} has {exam:?} twice"));
                match places.entry(names::key(name)) {
                    Entry::Vacant(place) => {
                        place.insert(students.len());
                        students.push((name, exams));
                    }
                    Entry::Occupied(place) => {
                        let (first, earlier) = &mut students[*place.get()];
                        earlier.extend(exams);
                        self.warn_of_spelling(student.get_ref(), first, span);
                    }
                }
            }
        }
        students.into_iter().for_each(|(name, exams)| self.problem.add_student(name, exams));
    }

    /// Exams that must all differ. `twice` words the error for one that is repeated.
    fn group(&mut self, members: &[Value], twice: impl Fn(&str) -> String) -> Vec<Exam> {
        if let Some(extra) = members.get(Problem::MAX_GROUP) {
            self.error(
                extra.span(),
                "this list has too many exams",
                &format!("the most is {}", Problem::MAX_GROUP),
            );
            return Vec::new();
        }
        let mut exams = Vec::with_capacity(members.len());
        for member in members {
            match self.mention(member) {
                Some(exam) if exams.contains(&exam) => {
                    self.error(
                        member.span(),
                        twice(self.problem.exam_name(exam)),
                        "remove it, or name the exam that you meant",
                    );
                }
                exam => exams.extend(exam),
            }
        }
        exams
    }

    fn mention(&mut self, value: &Value) -> Option<Exam> {
        let (name, span) = (self.name(value)?, value.span());
        let Some(exam) = self.index.exactly(&name) else {
            if !self.is_listed {
                return self.add_exam(&name, span);
            }
            let Self { source, problem, errors, .. } = self;
            if self.reported.insert(names::key(&name)) {
                let known = problem.exams().map(|exam| problem.exam_name(exam));
                errors.add(|| {
                    source.note(
                        span,
                        format!("unknown exam {name:?}"),
                        names::suggest(&name, known, "add it to exams"),
                    )
                });
            }
            return None;
        };
        self.mentions[exam.0].1 += 1;
        if name != self.problem.exam_name(exam) {
            let first = self.problem.exam_name(exam).to_owned();
            self.warn_of_spelling(&name, &first, span);
        }
        Some(exam)
    }

    fn add_exam(&mut self, name: &str, span: Range<usize>) -> Option<Exam> {
        if self.mentions.len() == Problem::MAX_EXAMS {
            if self.reported.insert(String::new()) {
                self.error(
                    span,
                    "there are too many exams",
                    &format!("the most is {}", Problem::MAX_EXAMS),
                );
            }
            return None;
        }
        let exam = self.problem.add_exam(name.trim());
        self.index.insert(name, exam);
        self.mentions.push((span, 1));
        Some(exam)
    }

    /// A name is a string, or a number or date just as it was typed.
    fn name(&mut self, value: &Value) -> Option<String> {
        let name = match value.get_ref() {
            DeValue::String(name) => name,
            DeValue::Integer(_) | DeValue::Datetime(_) => &self.source.text[value.span()],
            _ => {
                self.error(value.span(), "this is not a name", "write a name in double quotes");
                return None;
            }
        };
        let flaw = names::flaw(name)
            .inspect(|flaw| self.error(value.span(), format!("this name {flaw}"), "correct it"));
        flaw.is_none().then(|| name.into())
    }

    fn list<'v>(
        &mut self,
        value: &'v Value<'v>,
        message: &str,
        help: &str,
    ) -> Option<&'v [Value<'v>]> {
        let DeValue::Array(items) = value.get_ref() else {
            self.error(value.span(), message, help);
            return None;
        };
        Some(items)
    }

    fn warn_of_slips(&mut self) {
        let names: Vec<_> = self.problem.exams().map(|exam| self.problem.exam_name(exam)).collect();
        let uses: Vec<_> = self.mentions.iter().map(|&(_, uses)| uses).collect();
        for (slip, meant) in names::slips(&names, &uses) {
            let message = format!(
                "{:?} looks like a slip of {:?}, but is read as another exam",
                names[slip], names[meant]
            );
            let help = "correct it, or list both in exams";
            self.warnings.add(|| self.source.note(self.mentions[slip].0.clone(), message, help));
        }
    }

    fn warn_of_spelling(&mut self, name: &str, first: &str, span: Range<usize>) {
        if self.reported.insert(name.into()) {
            self.warnings.add(|| {
                self.source.note(
                    span,
                    format!("{name:?} is read as {first:?}"),
                    "spell it the same way everywhere",
                )
            });
        }
    }

    fn duplicate(&mut self, kind: &str, name: &str, span: Range<usize>, first: usize) {
        let help = format!("it is first listed on line {}; remove one", self.source.line_of(first));
        self.error(span, format!("duplicate {kind} {name:?}"), &help);
    }

    fn error(&mut self, span: Range<usize>, message: impl Into<String>, help: &str) {
        self.errors.add(|| self.source.note(span, message, help));
    }
}
