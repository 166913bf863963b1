"""A model, and the questions that it answers."""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, NoReturn, TypeAlias

from . import _display, _habits, _native
from ._choice import Choice, plain
from ._errors import Stopped
from ._graph import Graph
from ._native import ModelError, Store
from ._search import Listener, Options, Question, Report, whole
from ._solution import Solution
from ._statement import Constraint, Statement
from ._types import Term

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._native import _News

Suspect: TypeAlias = "str | Constraint | tuple[str | Constraint, ...] | list[Constraint]"


class Uniqueness(NamedTuple):
    """Whether there are no solutions, one or several; and up to two of them."""

    status: Literal["none", "one", "several"]
    solutions: list[Solution]

    def __bool__(self) -> bool:
        return self.status == "one"


class Estimate(NamedTuple):
    """About how many solutions there are: the logarithm, and the relative standard error."""

    log10: float
    error: float

    def __float__(self) -> float:
        return 10**self.log10 if self.log10 < 308 else math.inf


class Correction(NamedTuple):
    """What to drop, a solution of all the rest, and whether a limit left it minimal or not."""

    dropped: list[Any]
    solution: Solution
    is_proved: bool


def _settled(news: _News, answer: Any) -> Any:
    if news["stop"]:
        raise Stopped(news["stop"], answer)
    return answer


class Model(Statement):
    """Variables and the constraints on them.

    >>> model = Model()
    >>> hens, rabbits = model.vars(2, range(36))
    >>> _ = model.post(hens + rabbits == 35, 2 * hens + 4 * rabbits == 94)
    >>> model.solve()[hens, rabbits]
    (23, 12)

    Solving never changes a model, so ask a question, add a constraint, and ask another. Each takes
    the keywords of `Options`. `None` always means that it is proved that there is no solution: a
    limit that leaves no answer raises `Stopped`, and Ctrl-C raises `Interrupted`.
    """

    def __init__(self) -> None:
        super().__init__()
        self.last = Report()
        """How the latest question went: its effort, its bounds, and the best that it found."""
        # The model's sizes, if the latest question was an optimisation that gave a solution.
        self._optimized: tuple[int, int, int] | None = None

    def _start(
        self, name: str, about: object, options: Options, listener: Listener | None = None
    ) -> Question:
        question = Question(self._store, self._labels, name, about, options, listener)
        self.last, self._optimized = question.report, None
        return question

    def _ask(
        self, name: str, about: object, options: Options, finish: Callable[[_News], Any]
    ) -> Any:
        return self._start(name, about, options).answer(finish)

    def _found(self, news: _News) -> list[Solution]:
        return [Solution(values, self._labels) for values in news["solutions"]]

    def solve(self, **options: Unpack[Options]) -> Solution | None:
        """Any one solution. It takes no notice of the preferences and the objective."""
        if self._optimized == self._store.sizes() and options.keys() <= {"time_limit", "threads"}:
            warnings.warn(_habits.SOLVE_AFTER_OPTIMUM, stacklevel=2)
        first: Solution | None = self._ask(
            "first", None, options, lambda news: _settled(news, next(iter(self._found(news)), None))
        )
        return first

    def solutions(self, **options: Unpack[Options]) -> Iterator[Solution]:
        """Every solution of the model as it is now, lazily. At a limit, it raises `Stopped`."""
        return self._start("solutions", None, options).each()

    def count(self, up_to: int | None = None, **options: Unpack[Options]) -> int:
        """How many solutions there are, or `up_to` if that is less."""
        most = 2**64 - 1
        limit = most if up_to is None else whole("up_to", up_to)
        count: int = self._ask("count", limit, options, lambda news: _settled(news, news["count"]))
        if count == most and up_to is None:
            raise OverflowError("there are too many solutions to count: ask for estimate_count()")
        return count

    def estimate_count(self, error: float = 0.1, **options: Unpack[Options]) -> Estimate | None:
        """About how many solutions there are, by sampling until the relative error is so small.

        At a limit it gives what it has, with a larger error. `None` if no sample met a solution.
        """
        if not error > 0:
            raise ValueError(f"the error must be above 0, not {error}")
        estimate = self._ask("estimate_count", error, options, lambda news: news["estimate"])
        return Estimate(*estimate) if estimate else None

    def uniqueness(self, **options: Unpack[Options]) -> Uniqueness:
        """Whether there are no solutions, one, or several. The answer is true if there is one."""

        def finish(news: _News) -> Uniqueness:
            found = self._found(news)
            _settled(news, found[0] if found else None)
            return Uniqueness("none" if not found else "several" if found[1:] else "one", found)

        answer: Uniqueness = self._ask("uniqueness", None, options, finish)
        return answer

    def possible_values(
        self, variables: Iterable[Any], **options: Unpack[Options]
    ) -> list[list[Any]]:
        """For each variable, or choice, the values that it has in some solution."""
        items = _native.flatten(variables)

        def finish(news: _News) -> Any:
            values = [
                list(map(item.option, own)) if isinstance(item, Choice) else own
                for item, own in zip(items, news["values"], strict=False)
            ]
            return _settled(news, values)

        answer: list[list[Any]] = self._ask("possible_values", plain(items), options, finish)
        return answer

    def _optimum(
        self, name: str, about: object, listener: Listener | None, options: Options
    ) -> Solution | None:
        question = self._start(name, about, options, listener)

        def finish(news: _News) -> Solution | None:
            best, bounds = question.report.best, question.report.bounds
            if best is None:
                _settled(news, None)
            elif news["solutions"]:
                best.objective, best.is_optimal = news["objective"], not news["stop"]
                is_reached = len(bounds) >= len(about) if isinstance(about, list) else True
                best.bound = bounds[-1] if bounds and is_reached else None
            return best

        best: Solution | None = question.answer(finish)
        self._optimized = self._store.sizes() if best else None
        return best

    def minimize(
        self,
        objective: Term = 0,
        *,
        on_improvement: Listener | None = None,
        **options: Unpack[Options],
    ) -> Solution | None:
        """The solution in which an expression, plus the cost of the preferences, is least.

        At a limit it gives the best so far, whose `is_optimal` is false. `on_improvement` is called
        on this thread with each better solution, and stops the search by returning `True`.
        """
        return self._optimum("minimize", [objective], on_improvement, options)

    def maximize(
        self, objective: Term, *, on_improvement: Listener | None = None, **options: Unpack[Options]
    ) -> Solution | None:
        """The same for the greatest, less the cost of the preferences."""
        return self._optimum("maximize", [objective], on_improvement, options)

    def optimize(
        self, *, on_improvement: Listener | None = None, **options: Unpack[Options]
    ) -> Solution | None:
        """The same for the model's own objective, if it has one, and its preferences."""
        return self._optimum("optimize", None, on_improvement, options)

    def minimize_in_order(
        self,
        objectives: Iterable[Term],
        *,
        on_improvement: Listener | None = None,
        **options: Unpack[Options],
    ) -> Solution | None:
        """Minimises each objective in turn. The cost of the preferences is added to the last."""
        return self._optimum("minimize", list(objectives), on_improvement, options)

    def fewest_changes(
        self,
        earlier: Solution,
        *priorities: Iterable[Any],
        on_improvement: Listener | None = None,
        **options: Unpack[Options],
    ) -> Solution | None:
        """The solution that changes fewest variables of the first list, then of the second, ...

        With no list, all that the earlier solution has count alike. It ignores preferences.
        """
        lists = priorities or [self.variables()[: len(earlier._values.all())]]
        stays = [[(var, int(earlier[var])) for var in plain(own)] for own in lists]
        options.setdefault("hint", earlier)
        return self._optimum("fewest_changes", stays, on_improvement, options)

    def _groups(self, suspects: Iterable[Suspect] | None) -> tuple[list[Any], list[list[int]]]:
        """The suspects, and the numbers of the constraints that each stands for."""
        names = self._store.constraint_names()
        named: dict[str, list[int]] = {}
        for number, name in enumerate(names):
            if name is not None:
                named.setdefault(name, []).append(number)

        def numbers(suspect: object) -> Iterable[int]:
            if isinstance(suspect, str):
                if suspect not in named:
                    raise ModelError(f"no constraint is named {suspect!r}")
                return named[suspect]
            if not isinstance(suspect, Constraint):
                raise TypeError("a suspect is a name, what `post` returned, or a tuple of those")
            if suspect._store.family != self._store.family or suspect._last > len(names):
                raise ModelError("that constraint belongs to another model")
            return suspect._numbers

        if isinstance(suspects, str):
            raise TypeError(f"the suspects are a list: write [{suspects!r}]")
        listed = list((named or self.constraints()) if suspects is None else suspects)
        groups = [[n for it in _native.flatten(own) for n in numbers(it)] for own in listed]
        return listed, groups

    def minimal_conflict(
        self, suspects: Iterable[Suspect] | None = None, **options: Unpack[Options]
    ) -> list[Any] | None:
        """Suspects that cannot hold together, but can without any one; `None` if all can hold.

        A suspect is a name, what `post` returned, or a tuple of those. By default they are all the
        names, or else all the constraints. The others always hold, and if those have no solution
        by themselves the list is empty, or by default has the name of a variable with no values.
        """
        listed, groups = self._groups(suspects)

        def finish(news: _News) -> Any:
            if news["places"] == [] and suspects is None:
                return _settled(news, [var.name for var in self.variables() if not var.domain][:1])
            places = news["places"]
            return _settled(news, None if places is None else [listed[at] for at in places])

        answer: list[Any] | None = self._ask("minimal_conflict", groups, options, finish)
        return answer

    def _correction(
        self, name: str, listed: list[Any], about: object, options: Options
    ) -> Correction | None:
        def finish(news: _News) -> Any:
            if news["places"] is None:
                return _settled(news, None)
            dropped = [listed[at] for at in news["places"]]
            return Correction(dropped, self._found(news)[0], not news["stop"])

        answer: Correction | None = self._ask(name, about, options, finish)
        return answer

    def minimal_correction(
        self, suspects: Iterable[Suspect] | None = None, **options: Unpack[Options]
    ) -> Correction | None:
        """Suspects to drop so that there is a solution, none of which could be kept.

        `None` if the other constraints have no solution by themselves.
        """
        listed, groups = self._groups(suspects)
        return self._correction("minimal_correction", listed, groups, options)

    def least_correction(
        self,
        suspects: Mapping[Any, int] | Iterable[Suspect] | None = None,
        **options: Unpack[Options],
    ) -> Correction | None:
        """The fewest suspects to drop; or the lightest, if given as `{suspect: weight}`."""
        listed, groups = self._groups(suspects)
        given = suspects.values() if isinstance(suspects, Mapping) else [1] * len(listed)
        weights = [whole("a weight", weight, 0, 2**32 - 1) for weight in given]
        return self._correction("least_correction", listed, (groups, weights), options)

    def _judged(self, solution: Solution) -> tuple[list[int], int]:
        if solution._values.family != self._store.family:
            raise ModelError("that solution is of another model")
        return solution._values.judged(self._store)

    def violations(self, solution: Solution) -> list[Constraint]:
        """The constraints that an earlier solution breaks."""
        return [Constraint(self._store, at, at + 1) for at in self._judged(solution)[0]]

    def cost(self, solution: Solution) -> int:
        """What the preferences cost in a solution."""
        return self._judged(solution)[1]

    def graph(self) -> Graph:
        """The constraint graph."""
        return Graph(self._store)

    def copy(self) -> Model:
        """A model to extend apart from this one. The variables so far serve for both."""
        copy = object.__new__(type(self))
        copy.__dict__.update(self.__dict__)
        copy._store, copy._labels = self._store.copy(), self._labels.copy()
        copy.last, copy._optimized = Report(), None
        return copy

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Model:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "last": Report(), "_optimized": None}

    def to_json(self) -> str:
        """The model in the form that Rust programs save and load. A choice is just its codes."""
        return self._store.saved()

    @classmethod
    def from_json(cls, text: str) -> Model:
        """Loads what `to_json` gave. `variables` has its variables."""
        model = cls()
        model._store = Store(model._store.family, text)
        names = enumerate(model._store.variable_names())
        model._labels.names = {place: name for place, name in names if name is not None}
        return model

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> NoReturn:
            raise _habits.no_attribute(self, name, _habits.MODEL)

        def __iadd__(self, conditions: object) -> NoReturn:
            raise TypeError("to add a constraint, write model.post(condition)")

    def __str__(self) -> str:
        return str(self._store)

    def __repr__(self) -> str:
        return "Model({} variables, {} constraints, {} preferences)".format(*self._store.sizes())

    def _repr_html_(self) -> str:
        lines, half = str(self).splitlines(), _display.MOST_ROWS // 2
        count, _, _ = self._store.sizes()
        if count > half and len(lines) > _display.MOST_ROWS:
            lines[half - 1 : count] = ["…"]
        return _display.table(([line] for line in lines), caption=repr(self))
