"""Threads, signals, callbacks, pickles and notebooks."""

import copy
import itertools
import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import csp_core as cp
from csp_core import Interrupted, Model, ModelError, Stopped


def ruler(marks=16):
    """A Golomb ruler: solutions come at once, and the proof of the best takes years."""
    model = Model()
    at = model.vars(marks, range(10 * marks**2))
    model.post(at[:-1] < at[1:], cp.all_different(b - a for a, b in itertools.combinations(at, 2)))
    return model, at


def pigeons(count=30):
    model = Model()
    holes = model.vars(count, range(count - 1))
    model.post(a * a != b * b for a, b in itertools.combinations(holes, 2))
    return model


def ctrl_c_once(is_due):
    """Returns a list, which then gets the time of the signal."""
    sent = []

    def send():
        while not is_due():
            time.sleep(0.01)
        sent.append(time.monotonic())
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=send, daemon=True).start()
    return sent


@pytest.fixture(autouse=True)
def hears_ctrl_c():
    # A shell starts a background job with the signal ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def comes_to_rest():
    for _ in range(100):
        before = time.process_time()
        time.sleep(0.1)
        if time.process_time() - before < 0.002:
            return True
    return False


@pytest.mark.parametrize("threads", [1, 3])
def test_ctrl_c_keeps_the_best_so_far(threads):
    model, at = ruler()
    sent = ctrl_c_once(lambda: model.last.best)
    with pytest.raises(KeyboardInterrupt) as interrupted:
        model.minimize(at[-1], threads=threads)
    assert time.monotonic() - sent[0] < 2
    best = interrupted.value.best
    assert best is model.last.best and model.last.stop == "cancelled"
    assert not model.violations(best) and not best.is_optimal
    assert best.bound < best.objective == best[at[-1]]
    assert comes_to_rest() and model.solve()


@pytest.mark.parametrize(
    "question", [Model.solve, Model.count, Model.minimal_conflict, lambda it: next(it.solutions())]
)
def test_ctrl_c_stops_any_question(question):
    model = pigeons()
    idle, due = model.last, time.monotonic() + 0.2
    sent = ctrl_c_once(lambda: model.last is not idle and time.monotonic() > due)
    with pytest.raises(Interrupted):
        question(model)
    assert time.monotonic() - sent[0] < 2 and comes_to_rest()


def test_ctrl_c_does_not_wait_for_a_slow_function():
    model, calls = Model(), []
    model.post(cp.predicate(model.vars(2, range(30)), lambda *v: calls.append(time.sleep(0.05))))
    sent = ctrl_c_once(lambda: calls)
    with pytest.raises(Interrupted):
        model.solve()
    assert time.monotonic() - sent[0] < 2
    made = len(calls)
    time.sleep(0.3)
    assert len(calls) <= made + 1


def test_another_thread_runs_changes_the_model_and_cancels():
    (model, at), cancel = ruler(), threading.Event()
    with ThreadPoolExecutor() as pool:
        running = pool.submit(model.minimize, at[-1], cancel=cancel)
        while not model.last.best:
            time.sleep(0.01)
        model.post(model.bool() & False)
        cancel.set()
        assert not running.result(20).is_optimal
    with pytest.raises(Stopped, match="cancelled"):
        pigeons().solve(cancel=cancel)


def test_a_callback_runs_on_the_calling_thread_and_can_stop_the_search():
    (model, at), seen = ruler(), []

    def listen(solution):
        assert threading.current_thread() is threading.main_thread()
        seen.append(solution.objective)
        assert solution[at[-1]] == solution.objective
        return len(seen) == 3

    best = model.minimize(at[-1], on_improvement=listen, threads=2)
    assert len(seen) == 3 and seen[0] > seen[1] > seen[2] >= best.objective


def test_what_a_callback_raises_ends_the_search():
    model, at = ruler()
    with pytest.raises(ZeroDivisionError):
        model.minimize(at[-1], on_improvement=lambda solution: 1 // 0, threads=2)
    assert model.last.best and comes_to_rest()


@pytest.mark.parametrize(
    "question",
    [
        lambda it: it.count(),
        lambda it: list(it.solutions()),
        lambda it: it.maximize(sum(it.variables()), threads=4),
        lambda it: it.maximize(sum(it.variables()), local=True, threads=4, time_limit=20),
    ],
)
def test_what_a_function_raises_is_raised_with_its_traceback(question, capfd):
    def fussy(x, y):
        return {"no": 1}["key"] if x == y == 4 else True

    model = Model()
    model.post(cp.predicate(model.vars(2, range(5)), fussy))
    with pytest.raises(KeyError) as raised:
        question(model)
    assert raised.traceback[-1].name == "fussy" and capfd.readouterr().err == ""


def test_a_function_may_solve_and_may_serve_several_searches_at_once():
    def is_square(number):
        inner = Model()
        inner.post(inner.var(range(10)) ** 2 == number)
        return inner.solve() is not None

    model = Model()
    model.post(cp.predicate([model.var(range(20))], is_square))
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(lambda seed: model.count(seed=seed), range(4))) == [5] * 4


def test_an_iterator_is_lazy_and_keeps_to_the_model_as_it_was():
    model = Model()
    xs = model.vars(50, range(10))
    solutions = model.solutions()
    first = next(solutions)
    model.post(xs[0] != xs[0])
    assert len({first, *itertools.islice(solutions, 500)}) == 501
    with ThreadPoolExecutor() as pool:
        assert pool.submit(next, solutions).result() != first
    assert comes_to_rest() and model.solve() is None


def test_an_iterator_does_not_search_on_unasked():
    model = pigeons()
    solutions = model.solutions()
    assert comes_to_rest()
    del solutions

    # The first solution is at hand, and the proof that there is no second is out of reach.
    model = Model()
    is_hard, holes = model.bool(), model.vars(30, range(29))
    model.post((~is_hard).implies(holes == 0))
    model.post(is_hard.implies(a * a != b * b for a, b in itertools.combinations(holes, 2)))
    solutions = model.solutions(hint={is_hard: False})
    assert next(solutions) and comes_to_rest()


def test_a_program_ends_cleanly_with_iterators_still_open():
    program = """if True:
        from csp_core import *
        model = Model()
        model.post(predicate(model.vars(9, range(9)), lambda *v: True))
        open = [model.solutions() for _ in range(5)]
        print(len([next(it) for it in open[:3]]))
    """
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, check=False)
    assert (ended.returncode, ended.stdout.strip(), ended.stderr) == (0, b"3", b"")


def sample():
    model = Model()
    grid, flag = model.grid(2, 2, range(4), name="g"), model.bool(name="flag")
    drink = model.choice(["tea", "coffee"], name="drink")
    model.post(cp.all_different(grid), flag == (drink == "tea"), name="rules")
    model.prefer(flag, 2)
    model.set_objective("maximize", grid[0, 0] * 10 - grid[1, 1])
    return model, grid, flag, drink


def test_a_model_pickles_with_its_terms():
    model, grid, flag, _ = original = sample()
    model.optimize()
    loaded, *terms = pickle.loads(pickle.dumps((*original, ~flag, grid.sum(), grid[0, 0] > 2)))
    assert str(loaded) == str(model) and type(terms[1]) is cp.Bool
    loaded.post(terms[0][0, 1] == 2, terms[2] != "coffee")
    best = loaded.optimize()
    assert best[grid].tolist() == best[terms[0]].tolist() == [[3, 2], [1, 0]]
    assert best[terms[1:]] == [True, "tea", False, 6, True]
    with pytest.raises(ModelError, match="another model"):
        loaded.post(Model().var(range(4)) == 1)


def test_a_solution_from_another_process_is_read_by_our_variables():
    model, grid, flag, drink = sample()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        best = pool.submit(model.optimize).result()
    assert (best[grid[0, 0], flag, drink], best.objective) == ((3, True, "tea"), 30)
    assert best.as_dict()["drink"] == "tea"


def test_copies_and_json_go_their_own_ways():
    model, _, _, _ = sample()
    for other in copy.copy(model), copy.deepcopy(model), Model.from_json(model.to_json()):
        other.post(other.variables()[0] == 1)
        assert (other.count(), model.count()) == (12, 48)


def test_a_function_is_not_pickled_in_silence():
    model = Model()
    model.post(~cp.predicate([model.bool()], bool))
    with pytest.raises(ModelError, match="table"):
        pickle.dumps(model)


def test_a_notebook_shows_names_as_text():
    model, name = Model(), "<script>&"
    grid, drink = model.grid(2, 2, [7], name=name), model.choice([name])
    model.post(grid[0, 0] > 0, name=name)
    solution = model.solve()
    for shown in model, solution, grid, solution[np.array([[drink]])]:
        assert (
            "<script>" not in shown._repr_html_() and "&lt;script&gt;&amp;" in shown._repr_html_()
        )
    assert solution[grid]._repr_html_().count("<td>7</td>") == 4


def test_a_large_model_shows_briefly():
    model = Model()
    xs = model.vars(5000, range(3))
    model.post(sum(xs) >= 1)
    solution = model.solve()
    assert "x0 + x1" in model._repr_html_()
    assert max(map(len, [model._repr_html_(), solution._repr_html_(), repr(solution)])) < 4000
