//! Each table's columns, as data. To read one more, add it here and ask the record for its field.

use super::header::{Unit, Words, is_among};
use super::signs::{self, Sign};

pub(in crate::formats) struct Table {
    /// Words in the name of a sheet that holds it.
    pub(super) sheets: Words,
    pub(in crate::formats) columns: &'static [Column],
    /// A sheet must have this many of the first columns.
    pub(super) needed: usize,
    /// What it has no field for, but must not pass over.
    pub(super) unread: &'static [Unread],
}

impl Table {
    /// The keys of a record that is written in TOML. There, extra time says its own unit.
    pub(in crate::formats) fn keys_in_place(&self) -> Vec<&'static str> {
        let keys = self.columns.iter().flat_map(Column::keys);
        keys.filter(|key| EXTRA_TIME.units.iter().all(|(own, _)| own != key)).collect()
    }
}

#[derive(Clone, Copy)]
pub(in crate::formats) struct Column {
    /// Its key in a record, and in `columns`.
    pub(in crate::formats) field: &'static str,
    /// The headers that it usually has, best first, without case, spaces or punctuation.
    pub(super) usual: Words,
    pub(super) holds: Holds,
    /// Other keys for it, each of which gives bare numbers a unit.
    pub(super) units: &'static [(&'static str, Unit)],
    /// How to know it under another header.
    pub(super) sign: Option<Unread>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holds {
    /// What identifies something, perhaps over several columns.
    Name,
    /// The same, but a row may have several.
    Names,
    /// A number with a unit. Several columns add up.
    Measure,
    /// Tags. Several columns add up, and one of yes and no gives its header as a tag.
    Tags,
    /// Text that may have dates in it.
    Dates,
    /// What describes, and also serves to check the other columns.
    Label,
    Other,
}

/// What a column seems to hold, and the sign that it does.
pub(super) type Unread = (&'static str, Sign);

impl Column {
    const fn new(field: &'static str, holds: Holds, usual: Words) -> Self {
        Self { field, usual, holds, units: &[], sign: None }
    }

    const fn or(self, what: &'static str, sign: Sign) -> Self {
        Self { sign: Some((what, sign)), ..self }
    }

    /// The keys that it may have in `columns`.
    pub(in crate::formats) fn keys(&self) -> impl Iterator<Item = &'static str> + use<> {
        [self.field].into_iter().chain(self.units.iter().map(|&(key, _)| key))
    }
}

pub(super) const STUDENT: Column = Column::new(
    "student",
    Holds::Names,
    "studentid studentnumber studentno studentnum studentcode studentref candidateid candidatenumber
    candidateno matriculationnumber matricnumber matricno registrationnumber regno rollnumber rollno
    emplid sid student candidate studentids students candidates id studentname",
);

pub(super) const EXAM: Column = Column::new(
    "exam",
    Holds::Names,
    "examcode examid examnumber examno papercode modulecode moduleid unitcode coursecode courseid
    coursenumber subjectcode exam examination paper module examcodes modulecodes coursecodes exams
    papers modules course courses unit units subject subjects crn code examname modulename coursename",
);

const TITLE: Column = Column::new(
    "title",
    Holds::Label,
    "examtitle papertitle moduletitle unittitle coursetitle subjecttitle examname papername
    modulename unitname coursename subjectname subname crsetitle coursedescription title description",
);

const DEPARTMENT: Column = Column::new(
    "department",
    Holds::Label,
    "examdepartment moduledepartment coursedepartment owningdepartment departmentname deptname
    department dept departmentcode deptcode school faculty",
);

const STUDENT_NAME: Column = Column::new(
    "student-name",
    Holds::Label,
    "studentname candidatename studentfullname fullname displayname name",
);
pub(super) const FIRST_NAME: Column = Column::new(
    "first-name",
    Holds::Label,
    "firstname firstnames forename forenames givenname givennames studentfirstname studentforename vorname",
);
pub(super) const SURNAME: Column = Column::new(
    "surname",
    Holds::Label,
    "surname lastname familyname studentsurname studentlastname nachname",
);

const ALTERNATE_SEATS: Column =
    Column::new("alternate-seats", Holds::Other, "alternateseats alternateseating alternate");

const LENGTH: Column = Column {
    units: &[("minutes", Unit::Minutes), ("hours", Unit::Hours)],
    ..Column::new(
        "duration",
        Holds::Measure,
        "minutes mins examduration examlength examminutes examhours paperduration paperlength
        duration length timeallowed prufungsdauer dauer duree duracion durata duracao duur hours",
    )
    .or("lengths", signs::lengths)
};

const EXTRA_TIME: Column = Column {
    units: &[
        ("extra-percent", Unit::Percent),
        ("extra-minutes", Unit::Minutes),
        ("extra-minutes-per-hour", Unit::MinutesPerHour),
    ],
    ..Column::new(
        "extra-time",
        Holds::Measure,
        "extratime extraminutes extramins additionaltime additionalminutes extendedtime",
    )
    .or("extra time", signs::extra_time)
};

const TAG: Column = Column::new(
    "tag",
    Holds::Tags,
    "tag tags arrangement arrangements specialarrangement specialarrangements accommodation
    accommodations",
);

const PENALTY: Column = Column::new("penalty", Holds::Other, "penalty");
const SEATS: Column =
    Column::new("seats", Holds::Other, "examcapacity examseats seats capacity places size")
        .or("seats", signs::exam_seats);

const SLOT_NAMES: Unread = ("this problem's slots", signs::slots);
const ROOM_NAMES: Unread = ("this problem's rooms", signs::rooms);
const EXAM_NAMES: Unread = ("this problem's exams", signs::exams);
const UNITS: Unread = ("the unit of another column", signs::units);
const PLACEMENTS: &[Unread] = &[SLOT_NAMES, ROOM_NAMES, UNITS];

pub(in crate::formats) const ENROLMENTS: Table = Table {
    sheets: "enrol* registration* entries",
    columns: &[
        STUDENT,
        EXAM.or("more exams", signs::exams),
        TITLE,
        DEPARTMENT,
        STUDENT_NAME,
        FIRST_NAME,
        SURNAME,
        // Here, hours are mostly credits, and an accommodation is where a student lives.
        Column { usual: "examduration examlength examminutes paperduration paperlength", ..LENGTH }
            .or("lengths", signs::lengths_of_enrolments),
        EXTRA_TIME,
        Column { usual: "", ..TAG }.or("special arrangements", signs::arrangements),
    ],
    needed: 1,
    unread: PLACEMENTS,
};

pub(in crate::formats) const EXAMS: Table = Table {
    sheets: "exams examinations modules papers courses",
    columns: &[
        Column { holds: Holds::Name, ..EXAM },
        TITLE,
        DEPARTMENT,
        LENGTH,
        Column::new("size", Holds::Other, "size enrolled enrolment enrollment headcount")
            .or("numbers of students", signs::sizes),
        Column::new("max-rooms", Holds::Other, "maxrooms maximumrooms"),
        Column::new("needs-room", Holds::Other, "needsroom roomneeded roomrequired"),
        Column::new("examiner", Holds::Other, "examiner examiners"),
        Column::new("slot", Holds::Dates, "fixedslot examslot slot slots"),
        Column::new("room", Holds::Other, "fixedroom examroom examvenue room rooms"),
        ALTERNATE_SEATS,
    ],
    needed: 1,
    unread: PLACEMENTS,
};

pub(in crate::formats) const ROOMS: Table = Table {
    sheets: "room* venue* halls",
    columns: &[
        Column::new(
            "room",
            Holds::Name,
            "room roomname venue venuename roomcode roomid roomnumber location hall name",
        ),
        SEATS,
        PENALTY,
        Column::new("tags", Holds::Tags, "tags tag arrangements"),
        Column::new("general", Holds::Other, "general generaluse"),
        Column::new("closed", Holds::Dates, "closed unavailable").or("closures", signs::closures),
        Column::new("campus", Holds::Other, "campus campusname campuscode site"),
        Column::new(
            "min-invigilators",
            Holds::Other,
            "mininvigilators minimuminvigilators invigilators minproctors proctors",
        ),
        ALTERNATE_SEATS,
    ],
    needed: 2,
    unread: &[SLOT_NAMES],
};

pub(in crate::formats) const SLOTS: Table = Table {
    sheets: "slot* period*",
    columns: &[
        Column::new("slot", Holds::Name, "slot slotname period name"),
        Column::new("date", Holds::Dates, "date examdate").or("dates", signs::dates),
        Column::new("start", Holds::Dates, "start starttime time from").or("times", signs::times),
        Column::new("end", Holds::Dates, "end endtime finish to").or("times", signs::times),
        LENGTH,
        PENALTY,
        SEATS,
    ],
    needed: 0,
    unread: &[ROOM_NAMES, UNITS],
};

pub(in crate::formats) const TAGS: Table = Table {
    sheets: "tag* arrangement* accommodation* adjustment*",
    columns: &[
        Column { holds: Holds::Name, ..STUDENT }.or("this problem's students", signs::students),
        TAG.or("special arrangements", signs::tags),
        EXTRA_TIME.or("extra time", signs::any_time),
        Column::new(
            "room-alone",
            Holds::Other,
            "roomalone alone ownroom individualroom soleoccupancy",
        ),
        Column::new("most-in-room", Holds::Other, "mostinroom maxinroom maxroomsize maxgroupsize"),
    ],
    needed: 1,
    unread: &[SLOT_NAMES, ROOM_NAMES, UNITS, EXAM_NAMES],
};

pub(in crate::formats) const GROUPS: Table = Table {
    sheets: "group* same",
    columns: &[
        EXAM,
        Column::new("group", Holds::Name, "group groupid groupname sameslot sameslotgroup")
            .or("groups", signs::groups),
    ],
    needed: 1,
    unread: PLACEMENTS,
};

pub(in crate::formats) const NAMES: Table = Table {
    sheets: "names students roll",
    columns: &[Column { holds: Holds::Name, ..STUDENT }, STUDENT_NAME, FIRST_NAME, SURNAME],
    needed: 1,
    unread: &[],
};

pub(in crate::formats) const INVIGILATORS: Table = Table {
    sheets: "invigilator* staff proctor* supervisor*",
    columns: &[
        Column::new(
            "invigilator",
            Holds::Name,
            "invigilator invigilatorname proctor proctorname supervisor staff staffname staffmember
            fullname name invigilators invigilatorid staffid",
        ),
        Column::new(
            "max-duties",
            Holds::Other,
            "maxduties maximumduties dutylimit maxsessions maximumsessions maxshifts duties",
        )
        .or("a limit on duties", signs::duties),
        Column::new("unavailable", Holds::Dates, "unavailable notavailable unavailability away")
            .or("times away", signs::absences),
        Column::new("own-exams", Holds::Other, "ownexams ownexam atownexams atownexam"),
        Column::new("must-attend", Holds::Other, "mustattend attends mustinvigilate"),
        Column::new("must-not-attend", Holds::Other, "mustnotattend avoids mustnotinvigilate"),
    ],
    needed: 1,
    unread: &[SLOT_NAMES, ("when they are free or away", signs::availability), EXAM_NAMES],
};

/// After the first two, each column is the key of a rule that it is named for.
pub(in crate::formats) const REQUESTS: Table = Table {
    sheets: "request* rules constraint*",
    columns: &[
        Column::new("rule", Holds::Other, "rule constraint ruletype requesttype request type"),
        Column::new("value", Holds::Dates, "value values").or("values", signs::values),
        Column { holds: Holds::Other, ..EXAM },
        Column::new("weight", Holds::Other, "weight penalty cost").or("weights", signs::weights),
        Column::new("department", Holds::Other, "department dept"),
        Column::new("room", Holds::Other, "room rooms venue"),
        Column {
            holds: Holds::Other,
            usual: "studentid studentnumber student students",
            ..STUDENT
        },
        Column::new("examiner", Holds::Other, "examiner"),
        Column::new("tag", Holds::Other, "tag"),
        Column::new("per", Holds::Other, "per"),
        Column::new("hours", Holds::Other, "hours"),
        Column::new("between", Holds::Other, "between campuses"),
    ],
    needed: 1,
    unread: &[SLOT_NAMES, ROOM_NAMES, EXAM_NAMES],
};

pub(super) const TABLES: [&Table; 8] =
    [&ENROLMENTS, &EXAMS, &ROOMS, &SLOTS, &TAGS, &GROUPS, &INVIGILATORS, &REQUESTS];

/// Whether a header's key is a usual one of a leading column of the table that a problem has under
/// `key`. A number after it, as in `student1`, is taken to make it a name.
pub(in crate::formats) fn is_header(key: &str, header: &str) -> bool {
    let columns: &[Column] = match key {
        "enrolments" | "students" | "names" | "tags" => &[STUDENT],
        "exams" | "same-slot" => &[EXAM],
        "rooms" => &ROOMS.columns[..1],
        "slots" => &SLOTS.columns[..3],
        "invigilators" => &INVIGILATORS.columns[..1],
        "requests" => &REQUESTS.columns[..1],
        _ => &[],
    };
    columns.iter().any(|column| is_among(header, column.usual))
}
