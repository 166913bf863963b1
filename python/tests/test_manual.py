"""The code of the manual's page, and of the docstrings, runs as it is written."""

import doctest
import re
from pathlib import Path

import pytest

import csp_core

PAGE = Path(__file__).parents[2] / "docs" / "python.md"
BLOCKS = re.findall(
    r"^```python\n(.*?)^```", PAGE.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
)


def test_the_page_has_examples():
    assert len(BLOCKS) >= 5


@pytest.mark.parametrize("place", range(len(BLOCKS)))
def test_an_example_of_the_page_runs(place, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(compile(BLOCKS[place], f"{PAGE.name}, example {place + 1}", "exec"), {})  # noqa: S102


@pytest.mark.parametrize("module", [csp_core, csp_core._model, csp_core.sudoku, csp_core.timetable])
def test_the_examples_of_the_docstrings_run(module):
    failed, attempted = doctest.testmod(module)
    assert attempted and not failed


def test_every_public_name_has_a_docstring():
    things = [getattr(csp_core, name) for name in csp_core.__all__]
    things += [getattr(csp_core.Model, name) for name in dir(csp_core.Model) if name[0] != "_"]
    assert [thing for thing in things if callable(thing) and not thing.__doc__] == []
