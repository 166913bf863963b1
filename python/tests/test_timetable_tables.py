"""Tables in memory mean just what the same tables do in TOML, or else are refused."""

import csv
import io
from datetime import date, datetime, time, timedelta
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from csp_core import ReadError
from csp_core.timetable import Problem, Table, load

COLLEGE = Path(__file__).parents[2] / "examples" / "college"
PAIRS = [(101, "Art"), (101, "Maths"), (102, "Maths")]
FRAME = pd.DataFrame(PAIRS, columns=["Student ID", "Module Code"])
ENROLLED = '[students]\n101 = ["Art", "Maths"]\n102 = ["Maths"]'


def assert_means(problem, toml):
    assert problem.to_toml() == Problem.from_toml(toml).to_toml()


class ColumnTable:
    """Like Polars' frame, which iterates over its columns."""

    columns = tuple(FRAME.columns)

    def __iter__(self):
        return (FRAME[name].tolist() for name in self.columns)

    def to_dicts(self):
        return FRAME.to_dict("records")


ENROLMENTS = {
    "frame": FRAME,
    "floats and an empty row": FRAME.reindex([0, 1, 7, 2]),
    "nullable types": FRAME.convert_dtypes().reindex([0, 1, 7, 2]),
    "categories": FRAME.astype("category"),
    "an index": FRAME.set_index("Student ID"),
    "an index that is a column too": FRAME.set_index("Student ID", drop=False),
    "an index of two levels": FRAME.set_index(["Student ID", "Module Code"]),
    "an index that is left from a filter": FRAME.set_axis([40, 7, 19]),
    "a series": FRAME.set_index("Student ID")["Module Code"],
    "lists in cells": FRAME.groupby("Student ID")["Module Code"].agg(list),
    "a crosstab": pd.crosstab(FRAME["Student ID"], FRAME["Module Code"]),
    "two frames": [FRAME[:2], FRAME[2:]],
    "a withdrawal": pd.concat([FRAME, FRAME[1:2].replace(101, 103).assign(Status="Withdrawn")]),
    "dicts": FRAME.to_dict("records"),
    "columns": FRAME.to_dict("list"),
    "a structured array": FRAME.to_records(index=False),
    "another library's frame": ColumnTable(),
    "pairs": PAIRS,
    "an array of pairs": FRAME.to_numpy(),
    "rows under a header": list(csv.reader(io.StringIO(FRAME.to_csv(index=False)))),
    "named columns": Table(
        FRAME.set_axis(["a", "b"], axis=1), columns={"student": "a", "exam": "b"}
    ),
    "numbered columns": Table(FRAME, columns={"student": 1, "exam": 2}),
    "no header": Table(pd.DataFrame(PAIRS), columns={"student": 1, "exam": 2}),
}


@pytest.mark.parametrize("form", ENROLMENTS)
def test_enrolments_are_the_same_in_every_form(form):
    assert_means(Problem(enrolments=ENROLMENTS[form]), ENROLLED)


def test_a_college_is_the_same_from_frames_as_from_its_files():
    files = {"tags": "arrangements", "invigilators": "staff"}
    keys = ["enrolments", "exams", "rooms", "tags", "requests", "invigilators"]
    problem = Problem(
        title="Summer examinations 2027",
        max_rooms=2,
        slots={
            "dates": {"from": date(2027, 5, 10), "to": date(2027, 5, 19), "skip": ["Sat", "Sun"]},
            "daily": [{"start": time(9, 30), "minutes": 180}, {"start": "14:00", "minutes": 120}],
        },
        time_zone="Europe/Dublin",
        **{key: pd.read_csv(COLLEGE / f"{files.get(key, key)}.csv") for key in keys},
    )
    assert problem.to_toml() == load(COLLEGE / "session.toml").to_toml()
    assert problem.summary[1].startswith("Read <enrolments>: ") and problem.files == ()


def test_generators_are_read_once():
    assert_means(Problem(enrolments=iter(PAIRS)), ENROLLED)
    assert_means(
        Problem(enrolments=csv.DictReader(io.StringIO(FRAME.to_csv(index=False)))), ENROLLED
    )


def test_names_that_are_like_headers_are_names():
    expected = '[students]\nstudent1 = ["exam1"]\nstudent2 = ["exam1"]'
    assert_means(Problem(enrolments=[("student1", "exam1"), ("student2", "exam1")]), expected)
    assert_means(Problem(students={"student1": ["exam1"], "student2": {"exam1"}}), expected)


@pytest.mark.parametrize(
    "rooms",
    [
        {"Hall": np.int64(90), "Lab, east": 12.0},
        pd.Series({"Hall": 90, "Lab, east": 12}),
        pd.Series({"Hall": 90, "Lab, east": 12}, name="Capacity"),
        pd.DataFrame({"seats": [90, 12], "penalty": np.nan}, index=["Hall", "Lab, east"]),
        [{"name": "Hall", "seats": 90, "campus": None}, {"name": "Lab, east", "seats": 12}],
        [{"Venue": "Hall", "Capacity": 90}, {"Capacity": 12, "Venue": "Lab, east"}],
        [("room", "seats"), ("Hall", 90), ("Lab, east", 12)],
    ],
)
def test_rooms_are_the_same_in_every_form(rooms):
    expected = 'exams = ["Art"]\nrooms = { Hall = 90, "Lab, east" = 12 }'
    assert_means(Problem(exams=["Art"], rooms=rooms), expected)


@pytest.mark.parametrize(
    "exams",
    [
        pd.DataFrame({"exam": ["Art", "Maths"], "minutes": [90, np.nan]}),
        pd.DataFrame({"exam": ["Art", "Maths"], "Hours": np.array([1.5, np.nan], np.float32)}),
        pd.DataFrame({"exam": ["Art", "Maths"], "duration": pd.to_timedelta(["90min", None])}),
        pd.Series([90, None], index=["Art", "Maths"], name="minutes"),
        {"Art": {"duration": timedelta(hours=1.5)}, "Maths": {"minutes": None}},
        [{"exam": "Art", "duration": np.timedelta64(90 * 60 * 10**9, "ns")}, {"exam": "Maths"}],
    ],
)
@pytest.mark.filterwarnings("ignore:.*has no length")
def test_lengths_are_the_same_in_every_form(exams):
    assert_means(Problem(exams=exams), "exams = { Art = { minutes = 90 }, Maths = {} }")


STARTS = pd.to_datetime(["2027-05-10 09:30", "2027-05-11 14:00"])


@pytest.mark.parametrize(
    "slots",
    [
        pd.DataFrame({"start": STARTS, "minutes": 120}),
        pd.DataFrame({"start": STARTS, "end": STARTS + pd.Timedelta("2h")}),
        pd.DataFrame({"date": STARTS.normalize(), "start": STARTS.time, "hours": 2}),
        pd.DataFrame({"start": (STARTS - pd.Timedelta("1h")).tz_localize("UTC"), "minutes": 120}),
        pd.DataFrame({"minutes": 120}, index=STARTS),
        {"start": STARTS.to_numpy(), "minutes": [120, 120]},
        [{"start": start.to_pydatetime(), "minutes": 120} for start in STARTS],
    ],
)
def test_times_are_the_same_in_every_form(slots):
    expected = """
        exams = ["Art"]
        time-zone = "Europe/Dublin"
        slots = [{ start = 2027-05-10T09:30, hours = 2 }, { start = 2027-05-11T14:00, hours = 2 }]
    """
    assert_means(Problem(exams=["Art"], slots=slots, time_zone="Europe/Dublin"), expected)


def test_bare_timestamps_are_starts_and_not_names():
    with pytest.raises(ReadError, match="has no minutes"):
        Problem(exams=["Art"], slots=STARTS)


def test_rules_and_costs_take_underscores_and_tables():
    groups = pd.DataFrame({"exam": ["A", "B"], "group": 1})
    rules = [{"different_slot": groups}, {"exams": pd.Series(["A"]), "in_slots": range(1, 3)}]
    expected = """
        slots = 3
        exams = ["A", "B"]
        rule = [{ different-slot = ["A", "B"] }, { exams = ["A"], in-slots = [1, 2] }]
        costs = { two-in-a-row = 7 }
    """
    problem = Problem(slots=3, exams=groups.exam, rules=rules, costs={"two_in_a_row": 7})
    assert_means(problem, expected)


def test_any_text_stays_as_it_is():
    names = ["007", 'say "hi"', "a\\b", "é😀", "x, y", "true", "under_score"]
    assert Problem(exams=names).exams == names
    assert Problem(exams={name: {} for name in names}).exams == names
    assert Problem(exams=pd.DataFrame({"exam": names})).exams == names


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"enrolments": FRAME.set_axis(["a", "b"], axis=1)}, "timetable.Table"),
        ({"enrolments": pd.DataFrame(PAIRS)}, "timetable.Table"),
        ({"enrolments": FRAME.assign(Status=["", "W", ""])}, "leave-out"),
        ({"enrolments": FRAME.replace(102, np.nan)}, "<enrolments>:4: "),
        (
            {"enrolments": FRAME.astype({"Student ID": float}).replace(102, 1e17)},
            "<enrolments>:4: .* lost its last digits",
        ),
        ({"enrolments": FRAME.replace(102, 2**25).astype({"Student ID": "f4"})}, "last digits"),
        ({"enrolments": [{"student": 1, "exam": object()}]}, "<enrolments>:2: .* not text"),
        ({"enrolments": {"ada": ["Art"], "bob": ["Art"]}}, "students="),
        ({"enrolments": {"student": [1, 2], "exam": ["Art"]}}, "one length"),
        ({"exams": ["Art"], "rooms": pd.DataFrame({"room": ["Hall"], "seats": 1.5})}, "1.5"),
        ({"exams": ["Art"], "rooms": {"Hall": np.nan}}, "Hall"),
        ({"exams": {"Art": 90}}, "90"),
        ({"exams": [{"exam": "Art", "students": ["ada"]}]}, "lists of students"),
        ({"exams": pd.Series({"Art": 90})}, "90"),
        ({"exams": ["Art"], "slots": [{"start": STARTS.tz_localize("UTC")[0]}]}, "time_zone"),
        (
            {"exams": ["Art"], "slots": [{"date": datetime(2027, 5, 10), "start": "x"}]},
            "not a time",
        ),
    ],
)
def test_what_is_in_doubt_is_refused_with_its_place(keys, words):
    with pytest.raises(ReadError, match=words):
        Problem(**keys)
