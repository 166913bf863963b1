"""CPM_csp keeps to CPMpy's solver interface."""

import signal
import subprocess
import sys
from itertools import combinations

import cpmpy as cp
import pytest
from cpmpy.exceptions import NotSupportedError
from cpmpy.expressions.globalconstraints import GlobalConstraint
from cpmpy.expressions.globalfunctions import GlobalFunction
from cpmpy.solvers.solver_interface import ExitStatus
from cpmpy.tools.explain import mus, mus_native

from csp_core.cpmpy import CPM_csp


def golomb(size):
    marks = cp.intvar(0, size * size, shape=size)
    gaps = [b - a for a, b in combinations(marks, 2)]
    rules = [marks[0] == 0, cp.IncreasingStrict(marks), cp.AllDifferent(gaps)]
    return cp.Model(rules, minimize=marks[-1]), marks


def test_it_is_known_by_name_and_is_not_made_the_default():
    assert cp.SolverLookup.lookup("csp") is CPM_csp
    assert cp.SolverLookup.lookup() is not CPM_csp
    model, marks = golomb(6)
    assert model.solve(solver="csp", threads=2, seed=3)
    assert (marks[-1].value(), model.status().exitstatus) == (17, ExitStatus.OPTIMAL)


def test_without_cpmpy_the_import_says_what_to_install():
    code = "import sys; sys.modules['cpmpy'] = None; import csp_core.cpmpy"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert 'pip install "csp-core[cpmpy]"' in run.stderr


def test_global_constraints_reach_the_engine_whole():
    x = cp.intvar(0, 3, shape=4)
    solver = CPM_csp(cp.Model(cp.Circuit(x), ~cp.Cumulative(x, [2] * 4, demand=1, capacity=1)))
    lines = str(solver.native_model).splitlines()
    assert len(lines) == 4 + 2
    assert "circuit(" in lines[4]
    assert "cumulative(" in lines[5]


def test_constraints_and_objectives_can_follow_a_solve():
    x, y = cp.intvar(0, 9, shape=2)
    solver = CPM_csp()
    assert solver.status().exitstatus == ExitStatus.NOT_RUN
    solver += x + y == 10
    assert solver.solve()
    assert (solver.status().exitstatus, solver.objective_value()) == (ExitStatus.FEASIBLE, None)
    solver.maximize(x * y)
    assert solver.solve()
    assert solver.objective_value() == 25
    solver.minimize(x - y)
    solver += y < 8
    assert solver.solve()
    assert (x.value(), y.value(), solver.objective_value()) == (3, 7, -4)
    solver += x < 3
    assert not solver.solve()
    assert solver.status().exitstatus == ExitStatus.UNSATISFIABLE
    assert (x.value(), solver.objective_value()) == (None, None)


def test_an_objective_must_have_a_value():
    i = cp.intvar(-2, 5)
    solver = CPM_csp(cp.Model(minimize=cp.Element([7, 4, 9], i) + i))
    assert solver.solve()
    assert (i.value(), solver.objective_value()) == (1, 5)


@pytest.mark.parametrize("scale", [1, 1e-9, 1e20, 1 / 3])
def test_an_objective_may_have_fractional_weights(scale):
    take = cp.boolvar(shape=3)
    solver = CPM_csp(cp.Model(cp.sum(take) == 1))
    worth = cp.FloatSum([0.301 * scale, 0.302 * scale, -0.3 * scale], [take[0], take[1], ~take[2]])
    solver.maximize(worth)
    assert solver.solve()
    assert take.value().tolist() == [False, True, False]


def test_solve_all_lists_the_optimal_solutions_and_leaves_the_solver_as_it_was():
    x = cp.intvar(0, 3, shape=3)
    solver, seen = CPM_csp(cp.Model(cp.sum(x) >= 2, minimize=cp.sum(x))), []
    assert solver.solveAll(lambda: seen.append(solver.objective_value())) == 6
    assert (seen, solver.status().exitstatus) == ([2] * 6, ExitStatus.OPTIMAL)
    assert solver.solveAll(solution_limit=4) == 4
    assert solver.status().exitstatus == ExitStatus.FEASIBLE
    solver.maximize(cp.sum(x))
    assert solver.solveAll() == 1
    assert x.value().tolist() == [3, 3, 3]


def test_a_limit_keeps_what_was_found_and_claims_no_more():
    model, marks = golomb(11)
    solver = CPM_csp(model)
    assert not solver.solve(work_limit=1)
    assert solver.status().exitstatus == ExitStatus.UNKNOWN
    assert solver.solve(work_limit=200_000)
    assert solver.status().exitstatus == ExitStatus.FEASIBLE
    assert solver.objective_value() == marks[-1].value()
    many = CPM_csp(cp.Model(cp.any(cp.boolvar(shape=60))))
    assert many.solveAll(work_limit=2000) > 0
    assert many.status().exitstatus == ExitStatus.FEASIBLE
    found = many.solveAll(time_limit=0.05)
    assert many.status().exitstatus == (ExitStatus.FEASIBLE if found else ExitStatus.UNKNOWN)


def test_each_better_solution_is_shown_and_ctrl_c_keeps_the_last():
    model, marks = golomb(16)
    solver, lengths = CPM_csp(model), []

    def watch():
        lengths.append(marks[-1].value())
        if len(lengths) == 2:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        solver.solve(display=watch)
    assert lengths[0] > lengths[1] >= marks[-1].value() == solver.objective_value()
    assert solver.status().exitstatus == ExitStatus.FEASIBLE


def test_a_hint_is_tried_first_and_binds_nothing():
    x = cp.intvar(0, 9, shape=(2, 2))
    solver = CPM_csp(cp.Model(cp.AllDifferent(x)))
    solver.solution_hint(x, [[7, 2], [9, 4]])
    assert solver.solve()
    assert x.value().tolist() == [[7, 2], [9, 4]]
    solver.solution_hint(x, [[5, 5], [5, 50]])
    assert solver.solve()


def test_assumptions_hold_for_one_call_and_a_core_is_made_of_them():
    x, (low, high, idle) = cp.intvar(0, 9), cp.boolvar(shape=3)
    solver = CPM_csp(cp.Model(low.implies(x < 3), high | (x > 5), idle | (x != 4)))
    assert not solver.solve(assumptions=iter([~idle, low, ~high]))
    assert set(solver.get_core()) == {low, ~high}
    assert solver.solve(assumptions=[low])
    assert high.value() is True
    with pytest.raises(ValueError, match="only after"):
        solver.get_core()


@pytest.mark.parametrize("extractor", [mus, mus_native])
def test_a_minimal_conflict_is_in_the_users_constraints(extractor):
    x, y, z = cp.intvar(0, 9, shape=3)
    soft = [x < y, z > 1, (y < z) & (x != 7), cp.AllDifferent(x, y)]
    assert set(extractor(soft, [z < x], solver="csp")) == {soft[0], soft[2]}


def test_a_direct_constraint_names_a_function_of_ours_and_nests():
    x = cp.intvar(0, 2, shape=3)
    tour = cp.DirectConstraint("subcircuit", (x,))
    assert cp.Model(tour).solveAll(solver="csp") == 6
    assert cp.Model(~tour).solveAll(solver="csp") == 27 - 6
    with pytest.raises(NotSupportedError, match="no constraint 'AddCircuit'"):
        CPM_csp(cp.Model(cp.DirectConstraint("AddCircuit", (x,))))


def test_a_users_own_global_is_decomposed_and_its_helpers_are_not_counted():
    class Half(GlobalFunction):
        def decompose(self):
            half, spare = cp.intvar(0, 9), cp.boolvar()
            return half, [
                2 * half <= self.args[0],
                self.args[0] <= 2 * half + 1,
                spare | (half >= 0),
            ]

    class Small(GlobalConstraint):
        def decompose(self):
            return [Half("half", self.args) <= 1], []

    x = cp.intvar(0, 6)
    small = Small("small", (6 // x,))
    assert cp.Model(small).solveAll(solver="csp") == len([2, 3, 4, 5, 6])
    assert cp.Model(~small).solveAll(solver="csp") == len([0, 1])


def test_nesting_may_be_very_deep_and_shared():
    start = cp.intvar(0, 5)
    place, odd = start, start > 2
    for _ in range(1201):
        place, odd = cp.Element([1, 2, 0, 9], place), (~odd & (start >= 0)) | (~odd & (start < 0))
    assert CPM_csp().add(place == 0).solveAll() == 1
    assert start.value() == 2
    assert CPM_csp().add(~(place == 0)).solveAll() == 5
    assert CPM_csp().add(odd).solveAll() == 3


def test_mistakes_are_refused():
    x = cp.intvar(0, 9)
    with pytest.raises(NotSupportedError, match="only integers"):
        CPM_csp().add(x <= 2.5)
    with pytest.raises(ValueError, match="positive"):
        CPM_csp().solve(time_limit=0)
    with pytest.raises(TypeError, match="num_workers"):
        CPM_csp().solve(num_workers=8)
    with pytest.raises(ValueError, match="1 variables but 2 values"):
        CPM_csp().solution_hint([x], [1, 2])
