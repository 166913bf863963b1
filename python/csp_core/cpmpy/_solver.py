"""CPMpy's solver interface, over one csp-core model that grows as constraints are added."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

import numpy as np
from cpmpy import Model
from cpmpy.expressions.core import Expression, NestedBoolExprLike
from cpmpy.expressions.globalfunctions import FloatSum
from cpmpy.expressions.utils import flatlist
from cpmpy.expressions.variables import _NumVarImpl
from cpmpy.solvers.solver_interface import Callback, ExitStatus, SolverInterface, SolverStatus
from cpmpy.transformations.normalize import toplevel_list

import csp_core as csp

from ._rules import LENIENT, STRICT, Number
from ._translator import Translator

NAME = "csp"

#: The weights of a ``FloatSum`` are scaled no further than keeps its values within this.
_LARGEST_SCALED = 1e15


class CPM_csp(SolverInterface):
    """Solves a CPMpy model with csp-core.

    Keyword arguments of ``solve`` and ``solveAll`` are csp-core's options, such as ``threads``,
    ``seed`` and ``work_limit``. A ``DirectConstraint`` names a function of ``csp_core``, and may be
    nested like any other constraint.
    """

    supported_global_constraints = frozenset(STRICT | LENIENT)
    supported_reified_global_constraints = supported_global_constraints

    @staticmethod
    def supported() -> bool:
        """Always: the engine is part of this package."""
        return True

    @classmethod
    def version(cls) -> str:
        """The version of csp-core."""
        return csp.__version__

    def __init__(self, cpm_model: Model | None = None, subsolver: str | None = None) -> None:
        """Starts with the constraints and the objective of a model, if one is given."""
        if subsolver is not None:
            raise ValueError(f"csp-core has no subsolvers: ask for {NAME!r} alone")
        self._model = csp.Model()
        self._objective: Number | None = None
        self._minimizes = True
        self._objective_is_scaled = False
        self._hint: dict[Any, int] = {}
        self._core: list[Expression] | None = None
        super().__init__(name=NAME, cpm_model=cpm_model)  # type: ignore[no-untyped-call]

    @property
    def native_model(self) -> csp.Model:
        """The ``csp_core.Model``. ``solver_var`` gives its variables."""
        return self._model

    def solver_var(self, cpm_var: object) -> Any:
        """The csp-core variable for a variable, or expression for an expression."""
        return Translator(self._model, self._varmap, set()).translate(cpm_var)

    def add(self, cpm_expr: NestedBoolExprLike) -> "CPM_csp":
        """Posts a constraint, or nested lists of them."""
        translator = self._translator()
        for constraint in self.transform(cpm_expr):
            self._model.post(translator.condition(constraint))
        return self

    __add__ = add

    def objective(self, expr: Expression | FloatSum, minimize: bool) -> None:
        """Sets the objective, in place of any earlier one."""
        translator = self._translator()
        if isinstance(expr, FloatSum):
            self._objective = csp.dot(_whole_weights(expr), translator.translate(expr.vars))
        else:
            self._objective = translator.translate(expr)
        self._minimizes, self._objective_is_scaled = minimize, isinstance(expr, FloatSum)

    def has_objective(self) -> bool:
        """Whether ``solve`` optimises."""
        return self._objective is not None

    def solution_hint(self, cpm_vars: Any, vals: Any) -> None:
        """Sets values to try first, in place of any earlier ones. They need not be a solution."""
        variables, values = flatlist([cpm_vars]), flatlist([vals])
        if len(variables) != len(values):
            raise ValueError(f"a hint has {len(variables)} variables but {len(values)} values")
        self._hint = {
            self.solver_var(var): int(value)
            for var, value in zip(variables, values, strict=True)
            if isinstance(var, _NumVarImpl) and value is not None
        }

    def solve(
        self,
        time_limit: float | None = None,
        assumptions: Iterable[Expression] | None = None,
        display: Callback | None = None,
        **options: Any,
    ) -> bool:
        """Looks for a solution, or a best one, and gives the variables its values.

        ``assumptions`` are Boolean variables, or their negations, that hold for this call alone.
        ``display`` is shown, or called, at each better solution. After Ctrl-C the variables hold
        the best solution so far.
        """
        assumed = [(self.solver_var(it), it) for it in (() if assumptions is None else assumptions)]
        options = self._options(time_limit, [literal for literal, _ in assumed], options)
        assign = self._assigner()

        def show(solution: csp.Solution) -> None:
            assign(solution)
            self.print_display(display)

        with self._run(assign):
            solution = self._best(None if display is None else show, options)
            assign(solution)
            if solution is None:
                self.cpm_status.exitstatus = ExitStatus.UNSATISFIABLE
                failed = set(map(id, self._model.last.failed_assumptions))
                self._core = list(
                    {id(it): given for it, given in assumed if id(it) in failed}.values()
                )
            elif self.has_objective() and solution.is_optimal:
                self.cpm_status.exitstatus = ExitStatus.OPTIMAL
        return self.cpm_status.exitstatus in (ExitStatus.FEASIBLE, ExitStatus.OPTIMAL)

    def solveAll(
        self,
        display: Callback | None = None,
        time_limit: float | None = None,
        solution_limit: int | None = None,
        call_from_model: bool = False,
        assumptions: Iterable[Expression] | None = None,
        **options: Any,
    ) -> int:
        """Counts the solutions, or all the optimal ones, and shows or calls ``display`` for each.

        The solver can be used again afterwards. The status is ``OPTIMAL`` if none was left out.
        """
        assumed = [] if assumptions is None else self.solver_vars(assumptions)
        options = self._options(time_limit, assumed, options)
        if solution_limit is not None and solution_limit <= 0:
            raise ValueError(f"the solution limit must be positive, not {solution_limit}")
        assign, started, found = self._assigner(), time.monotonic(), 0
        with self._run(assign):
            model = self._model
            if self._objective is not None:
                best = self._best(None, options)
                if best is not None and not best.is_optimal:
                    return 0
                model = model.copy()
                model.post(best is not None and self._objective == best[self._objective])
                if time_limit is not None:
                    options["time_limit"] = max(0.0, started + time_limit - time.monotonic())
            names = {var.name for var in self.user_vars}
            options["distinct_on"] = [it for name, it in self._varmap.items() if name in names]
            # Counting is far quicker than listing, where only the number is wanted and is sure.
            only_counts = display is None and options.keys() <= {"distinct_on", "assume", "hint"}
            for solution in islice(
                model.solutions(**options), 1 if only_counts else solution_limit
            ):
                assign(solution)
                found += 1
                self.print_display(display)
            if only_counts and found:
                found = model.count(up_to=solution_limit, **options)
            if not found:
                self.cpm_status.exitstatus = ExitStatus.UNSATISFIABLE
            elif found != solution_limit:
                self.cpm_status.exitstatus = ExitStatus.OPTIMAL
        return found

    def get_core(self) -> list[Expression]:
        """Assumptions of the last ``solve`` that cannot hold together. It may not be minimal."""
        if self._core is None:
            raise ValueError("there is a core only after `solve` has proved there is no solution")
        return list(self._core)

    @classmethod
    def mus_native(cls, soft: Any, hard: Any = ()) -> list[Expression]:
        """A minimal set of the ``soft`` constraints that cannot hold with all the ``hard`` ones."""
        solver = cls().add(hard)
        translator, model = solver._translator(), solver._model
        suspects = {
            model.post(translator.condition(it)): it for it in toplevel_list(soft, merge_and=False)
        }
        conflict = model.minimal_conflict(list(suspects))
        if conflict is None:
            raise AssertionError("MUS: model must be UNSAT")  # as CPMpy's own extractors do
        return [suspects[it] for it in conflict]

    @classmethod
    def tunable_params(cls) -> dict[str, list[str]]:
        """The options that CPMpy's tuners try."""
        return {option: ["auto", "always", "never"] for option in cls.default_params()}

    @classmethod
    def default_params(cls) -> dict[str, str]:
        """The defaults of those options."""
        return {"learning": "auto", "presolve": "auto"}

    def _translator(self) -> Translator:
        return Translator(self._model, self._varmap, self.user_vars)

    def _options(
        self, time_limit: float | None, assumed: list[Any], options: dict[str, Any]
    ) -> dict[str, Any]:
        if time_limit is not None and not time_limit > 0:
            raise ValueError(f"the time limit must be positive, not {time_limit}")
        ours = {"time_limit": time_limit, "assume": assumed, "hint": self._hint}
        return {option: value for option, value in ours.items() if value} | options

    def _best(
        self, show: Callable[[csp.Solution], None] | None, options: dict[str, Any]
    ) -> csp.Solution | None:
        if self._objective is not None:
            ask = self._model.minimize if self._minimizes else self._model.maximize
            return ask(self._objective, on_improvement=show, **options)
        solution = self._model.solve(**options)
        if solution is not None and show is not None:
            show(solution)
        return solution

    def _assigner(self) -> Callable[[csp.Solution | None], None]:
        """A function that gives the user's variables the values of a solution, or clears them."""
        variables = list(self.user_vars)
        # CPMpy's users may add to `user_vars` themselves. A set's order differs from run to run.
        undeclared = (var for var in variables if var.name not in self._varmap)
        self.solver_var(sorted(undeclared, key=lambda var: var.name))
        natives = [self._varmap[var.name] for var in variables]

        def assign(solution: csp.Solution | None) -> None:
            self.objective_value_ = None
            if solution is None:
                for var in variables:
                    var._value = None
                return
            for var, value in zip(variables, solution[natives], strict=True):
                var._value = value
            self.cpm_status.exitstatus = ExitStatus.FEASIBLE
            if self._objective is not None and not self._objective_is_scaled:
                self.objective_value_ = int(solution[self._objective])

        return assign

    @contextmanager
    def _run(self, assign: Callable[[csp.Solution | None], None]) -> Iterator[None]:
        """Forgets the last answer, times this one, and keeps what a stopped search had found."""
        self.cpm_status, self._core = SolverStatus(self.name), None
        self.cpm_status.exitstatus = ExitStatus.UNKNOWN
        assign(None)
        started = time.perf_counter()
        try:
            yield
        except csp.Stopped:
            pass
        except csp.Interrupted as interrupted:
            if isinstance(interrupted.best, csp.Solution):
                assign(interrupted.best)
            raise
        finally:
            self.cpm_status.solve_time = time.perf_counter() - started


def _whole_weights(objective: FloatSum) -> list[int]:
    """Its weights times the least power of ten that makes them whole, or else the most that fits."""
    weights = objective.coeffs
    if not np.isfinite(weights).all():
        raise ValueError("the weights of a FloatSum must be finite")
    reach = np.abs(weights) @ [max(1, *map(abs, var.get_bounds())) for var in objective.vars]
    while reach > _LARGEST_SCALED:
        weights, reach = weights / 10, reach / 10
    while reach * 10 <= _LARGEST_SCALED and not np.allclose(weights, weights.round(), 1e-12, 0):
        weights, reach = weights * 10, reach * 10
    return [int(weight) for weight in weights.round()]
