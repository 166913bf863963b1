//! The headers that records systems give to each table's columns, best first. They are compared
//! without case, spaces or punctuation.

use crate::formats::sheet::Column;

pub(super) const STUDENT: Column = (
    "student",
    &[
        "studentid",
        "studentnumber",
        "studentno",
        "studentnum",
        "studentcode",
        "studentref",
        "candidateid",
        "candidatenumber",
        "candidateno",
        "matriculationnumber",
        "matricnumber",
        "matricno",
        "registrationnumber",
        "regno",
        "rollnumber",
        "rollno",
        "emplid",
        "sid",
        "student",
        "candidate",
        "studentids",
        "students",
        "candidates",
        "id",
        "studentname",
    ],
);

pub(super) const EXAM: Column = (
    "exam",
    &[
        "examcode",
        "examid",
        "examnumber",
        "examno",
        "papercode",
        "modulecode",
        "moduleid",
        "unitcode",
        "coursecode",
        "courseid",
        "coursenumber",
        "subjectcode",
        "exam",
        "examination",
        "paper",
        "module",
        "examcodes",
        "modulecodes",
        "coursecodes",
        "exams",
        "papers",
        "modules",
        "course",
        "courses",
        "unit",
        "units",
        "subject",
        "subjects",
        "crn",
        "code",
        "examname",
        "modulename",
        "coursename",
    ],
);

const MINUTES: Column = (
    "minutes",
    &["minutes", "durationminutes", "durationmins", "durationmin", "lengthminutes", "mins"],
);
const HOURS: Column =
    ("hours", &["durationhours", "durationhrs", "durationh", "lengthhours", "hours"]);
const DURATION: Column = ("duration", &["duration", "examduration", "length"]);
const PENALTY: Column = ("penalty", &["penalty"]);
const SEATS: Column =
    ("seats", &["seats", "examcapacity", "examseats", "capacity", "places", "size"]);

pub(super) const ENROLMENTS: &[Column] = &[STUDENT, EXAM];

pub(super) const EXAMS: &[Column] = &[
    EXAM,
    MINUTES,
    HOURS,
    DURATION,
    ("size", &["size", "enrolled", "enrolment", "enrollment", "headcount"]),
    ("max-rooms", &["maxrooms", "maximumrooms"]),
    ("needs-room", &["needsroom", "roomneeded", "roomrequired"]),
    ("examiner", &["examiner", "examiners"]),
];

pub(super) const ROOMS: &[Column] = &[
    (
        "room",
        &[
            "room",
            "roomname",
            "venue",
            "venuename",
            "roomcode",
            "roomid",
            "roomnumber",
            "location",
            "hall",
            "name",
        ],
    ),
    SEATS,
    PENALTY,
    ("tags", &["tags", "tag", "arrangements"]),
    ("closed", &["closed", "unavailable"]),
];

pub(super) const SLOTS: &[Column] = &[
    ("slot", &["slot", "slotname", "period", "name"]),
    ("date", &["date", "examdate"]),
    ("start", &["start", "starttime", "time", "from"]),
    ("end", &["end", "endtime", "finish", "to"]),
    MINUTES,
    HOURS,
    DURATION,
    PENALTY,
    SEATS,
];

pub(super) const TAGS: &[Column] = &[
    STUDENT,
    (
        "tag",
        &[
            "tag",
            "tags",
            "arrangement",
            "arrangements",
            "specialarrangement",
            "specialarrangements",
            "accommodation",
            "accommodations",
        ],
    ),
    ("extra-time", &["extratime", "extratimepercent"]),
];

pub(super) const GROUPS: &[Column] =
    &[EXAM, ("group", &["group", "groupid", "groupname", "sameslot", "sameslotgroup"])];
