"""`csp_core.timetable`: answers, checked from the problem's own tables."""

import pickle
import random
import shutil
from collections import Counter
from itertools import combinations, product
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest

from csp_core import ReadError, timetable

EXAMPLES = Path(__file__).parents[2] / "examples"
COLLEGE = EXAMPLES / "college"
STUDENTS = {"ada": ["Maths", "Art"], "bob": ["Maths", "Music"], "cy": ["Art", "Music"]}


@pytest.fixture(scope="module")
def college():
    problem = timetable.load(COLLEGE / "session.toml")
    return problem, timetable.solve(problem, work_limit=5, threads=1)


def has_no_clash(students, slots):
    return all(slots[a] != slots[b] for own in students.values() for a, b in combinations(own, 2))


def test_a_file_is_solved_by_its_name():
    result = timetable.solve(str(EXAMPLES / "exams.toml"))
    assert (result.status, result.proved, len(result.timetable.slots)) == ("solved", True, 6)
    assert result.least_cost == result.cost


@pytest.mark.parametrize("seed", range(8))
def test_the_verdict_and_the_fewest_slots_agree_with_brute_force(seed):
    rng = random.Random(seed)
    students = {f"s{n}": rng.sample("ABCDE", 2) for n in range(7)}
    exams = sorted({exam for own in students.values() for exam in own})
    ways = (dict(zip(exams, way, strict=True)) for way in product(range(4), repeat=len(exams)))
    fewest = min(len(set(way.values())) for way in ways if has_no_clash(students, way))

    result = timetable.solve(timetable.Problem(students=students), min_slots=True)
    assert has_no_clash(students, result.timetable.slots)
    assert len(result.timetable.problem.slots) == result.lower_bound == fewest and result.proved
    tight = timetable.solve(timetable.Problem(students=students, slots=fewest - 1), remedy_time=0)
    assert (tight.status, tight.timetable, tight.remedies) == ("infeasible", None, ())


def test_everybody_has_a_seat_of_their_own_and_no_clash(college):
    problem, result = college
    seats = result.timetable.seats.to_pandas()
    enrolled = pd.read_csv(COLLEGE / "enrolments.csv", dtype=str)
    pairs = zip(enrolled["Student ID"], enrolled["Module Code"], strict=True)
    sat = zip(seats.student, seats.exam.str.removesuffix(" (separate)"), strict=True)
    assert sorted(sat) == sorted(set(pairs))
    assert not seats.duplicated(["student", "slot"]).any()
    assert not seats.dropna(subset="room").duplicated(["slot", "room", "seat"]).any()
    capacity = pd.read_csv(COLLEGE / "rooms.csv", index_col="Room")["Capacity"]
    assert not (seats.seat > seats.room.map(capacity)).any()
    counted = result.timetable.to_pandas().groupby("exam").students.sum()
    assert counted.to_dict() == Counter(seats.exam)
    assert timetable.check(problem, result).cost == result.cost


@pytest.mark.parametrize("extension", ["csv", "xlsx", "json"])
def test_a_saved_timetable_reads_back(college, tmp_path, extension):
    problem, result = college
    result.timetable.save(tmp_path / f"saved.{extension}")
    assert timetable.Timetable(problem, tmp_path / f"saved.{extension}") == result.timetable
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.filterwarnings("ignore")
def test_its_own_frame_reads_back(college):
    problem, result = college
    for rows in (result.timetable.rows, result.timetable.to_pandas().set_index("exam")):
        assert timetable.Timetable(problem, rows).rows == result.timetable.rows


def test_an_edited_frame_is_checked():
    problem = timetable.Problem(slots=3, students=STUDENTS)
    frame = timetable.solve(problem).timetable.to_pandas().set_index("exam")
    assert timetable.check(problem, frame).feasible
    frame.loc["Art", "slot"] = frame.loc["Maths", "slot"]
    score = timetable.check(problem, frame)
    [breach] = score.breaches
    assert not score and (set(breach.exams), breach.students) == ({"Art", "Maths"}, ("ada",))
    assert score.rows.to_pandas().severity.tolist() == ["breach"]


def test_no_timetable_comes_with_a_reason_and_remedies_that_work():
    result = timetable.solve(timetable.Problem(slots=2, students=STUDENTS))
    assert not result and set(result.reason.exams) == {"Maths", "Art", "Music"}
    assert result.reason.text in str(result) and result.remedies
    longer = result.remedies[0].timetable
    assert len(longer.problem.slots) == 3 and has_no_clash(STUDENTS, longer.slots)


def test_a_timetable_with_a_clash_says_so_even_after_pickling():
    result = timetable.solve(timetable.Problem(slots=2, students=STUDENTS), fewest_clashes=True)
    assert (result.status, bool(result), len(result.clashes)) == ("relaxed", False, 1)
    assert "NOT CLASH-FREE" in pickle.loads(pickle.dumps(result)).timetable.to_csv()


def test_a_repair_moves_the_least_and_says_whom_to_tell():
    earlier = [{"exam": exam, "slot": n} for n, exam in enumerate(["Maths", "Art", "Music"], 1)]
    rules = [{"exam": "Art", "not_in_slots": [2]}]
    result = timetable.repair(timetable.Problem(slots=4, students=STUDENTS, rules=rules), earlier)
    assert result.timetable.slots == {"Maths": "1", "Art": "4", "Music": "3"} and result.proved
    assert [move["exam"] for move in result.moves] == ["Art"]
    assert sorted(result.changes.to_pandas().student) == ["ada", "cy"]


def test_a_timetable_is_matched_to_a_changed_problem_by_names():
    earlier = timetable.solve(timetable.Problem(slots=3, students=STUDENTS))
    changed = timetable.Problem(slots=3, students={"bob": ["Music", "Maths"]})
    with pytest.warns(UserWarning, match="Art"):
        result = timetable.repair(changed, earlier)
    assert result.timetable.slots.items() < earlier.timetable.slots.items()
    with pytest.raises(ReadError, match="Art"):
        timetable.check(changed, earlier)


def test_a_publication_names_students_only_if_asked(tmp_path):
    problem = timetable.Problem(slots=3, students={"s4711": ["Maths"]}, rooms={"Hall": 9})
    result = timetable.solve(problem)
    for students in (False, True):
        report = timetable.publish(problem, result, tmp_path / str(students), students=students)
        files = [path for path in report.parent.rglob("*") if path.is_file()]
        assert "Maths" in report.read_text()
        assert any(b"s4711" in path.read_bytes() for path in files) == students


def test_no_input_is_written_over(tmp_path):
    source = tmp_path / "timetable.csv"
    source.write_text("student,exam\nada,Maths\n")
    problem = timetable.load(source, slots=2)
    result = timetable.solve(problem)
    with pytest.raises(ValueError, match="own files"):
        result.timetable.save(source)
    with pytest.raises(ValueError, match="another folder"):
        timetable.publish(problem, result, tmp_path)
    assert source.read_text() == "student,exam\nada,Maths\n"


def test_a_result_pickles_without_its_files(college, tmp_path):
    problem = timetable.load(shutil.copytree(COLLEGE, tmp_path / "copy") / "session.toml")
    pickled = pickle.dumps(timetable.Timetable(problem, college[1].timetable))
    shutil.rmtree(tmp_path / "copy")
    restored = pickle.loads(pickled)
    assert restored.seats == college[1].timetable.seats
    score = timetable.check(restored.problem, restored)
    assert score.feasible and score.cost == college[1].cost
    for value in (
        college[1],
        score,
        timetable.solve(timetable.Problem(slots=2, students=STUDENTS)),
    ):
        assert pickle.loads(pickle.dumps(value)) == value


def test_a_work_limit_repeats(college):
    problem, result = college
    assert timetable.solve(problem, work_limit=5, threads=1) == result


def test_names_stay_text_in_a_notebook_and_in_a_frame():
    name = "=<b>A & B</b>"
    problem = timetable.Problem(title=name, slots=1, enrolments=[{"student": 1, "exam": name}])
    result = timetable.solve(problem)
    assert result.timetable.to_pandas().exam.tolist() == [name]
    for value in (problem, result, result.timetable, result.timetable.seats):
        assert name in "".join(ElementTree.fromstring(value._repr_html_()).itertext())


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: timetable.solve("absent.toml"), FileNotFoundError, "absent.toml"),
        (lambda: timetable.solve({"slots": 3}), TypeError, "timetable.Problem"),
        (lambda: timetable.solve(timetable.Problem(exams=["A"])), ValueError, "min_slots"),
        (lambda: timetable.Problem(exams=["A"], slot=3), ReadError, 'mean "slots"'),
        (lambda: timetable.Problem(exams=["Art"], conflicts=[["Art", "Arx"]]), ReadError, "Arx"),
        (lambda: timetable.Problem(exams=["A"]).with_slots(10**6), ValueError, "1000"),
        (lambda: timetable.load(EXAMPLES / "exams.toml", encoding="x"), ValueError, "encoding"),
        (lambda: timetable.solve(EXAMPLES / "exams.toml", work_limit=0), ValueError, "work_limit"),
    ],
)
def test_a_mistake_says_what_is_wrong(call, error, words):
    with pytest.raises(error, match=words):
        call()
