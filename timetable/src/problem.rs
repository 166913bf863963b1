//! A timetabling problem as plain data.

/// An exam of a [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Exam(pub(crate) usize);

impl Exam {
    /// The exam's place in its problem, from 0.
    pub fn index(self) -> usize {
        self.0
    }
}

/// A time at which exams can be held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(pub(crate) usize);

impl Slot {
    /// The slot at this place in time, from 0.
    pub fn new(index: usize) -> Self {
        Self(index)
    }

    /// The slot's place in time, from 0.
    pub fn index(self) -> usize {
        self.0
    }
}

/// Exams, the slots for them, and which of them cannot share a slot.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problem {
    exams: Vec<String>,
    pub(crate) slot_count: Option<usize>,
    /// The names of the first slots. Any further ones are known by their numbers.
    pub(crate) slot_names: Vec<String>,
    pub(crate) groups: Vec<Group>,
    /// Whether a timetable has the Toronto benchmark's cost.
    pub(crate) costs_proximity: bool,
}

/// Exams that must all be in different slots: one student's, or a listed conflict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    /// In order, each once.
    pub(crate) exams: Vec<Exam>,
    pub(crate) student: Option<String>,
}

impl Problem {
    /// The most exams that a file may have.
    pub const MAX_EXAMS: usize = 100_000;
    /// The most slots that a file may have.
    pub const MAX_SLOTS: usize = 10_000;
    /// The most exams that one student or one conflict of a file may have.
    pub const MAX_GROUP: usize = 1000;

    /// A problem with no exams yet, and no stated number of slots.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an exam.
    pub fn add_exam(&mut self, name: impl Into<String>) -> Exam {
        self.exams.push(name.into());
        Exam(self.exams.len() - 1)
    }

    /// Says that no two of these exams may share a slot.
    ///
    /// # Panics
    /// If an exam is of another problem.
    pub fn add_conflict(&mut self, exams: impl IntoIterator<Item = Exam>) {
        self.add_group(exams, None);
    }

    /// Adds a student, whose exams then conflict.
    ///
    /// # Panics
    /// If an exam is of another problem.
    pub fn add_student(&mut self, name: impl Into<String>, exams: impl IntoIterator<Item = Exam>) {
        self.add_group(exams, Some(name.into()));
    }

    fn add_group(&mut self, exams: impl IntoIterator<Item = Exam>, student: Option<String>) {
        let mut exams: Vec<_> = exams.into_iter().collect();
        exams.sort_unstable();
        exams.dedup();
        assert!(
            exams.last().is_none_or(|last| last.0 < self.exams.len()),
            "that exam is of another problem"
        );
        self.groups.push(Group { exams, student });
    }

    /// Every exam, in order.
    pub fn exams(&self) -> impl ExactSizeIterator<Item = Exam> + use<> {
        (0..self.exams.len()).map(Exam)
    }

    /// An exam's name.
    pub fn exam_name(&self, exam: Exam) -> &str {
        &self.exams[exam.0]
    }

    /// How many slots there are, if the problem says.
    pub fn slot_count(&self) -> Option<usize> {
        self.slot_count
    }

    /// Changes the number of slots. Those that stay keep their names.
    pub fn set_slot_count(&mut self, count: usize) {
        self.slot_count = Some(count);
    }

    /// A slot's name, or else its number from 1.
    pub fn slot_name(&self, slot: Slot) -> String {
        self.slot_names.get(slot.0).cloned().unwrap_or_else(|| (slot.0 + 1).to_string())
    }

    /// The same, to stand in a sentence.
    pub(crate) fn slot_in_words(&self, slot: Slot) -> String {
        let name = self.slot_name(slot);
        if name.bytes().all(|byte| byte.is_ascii_digit()) { format!("slot {name}") } else { name }
    }
}
