"""Times the building of models of 100,000 constraints, beside OR-Tools' `cp_model`.

Install a release wheel and `ortools`, and run this file. It prints the least CPU time of three
runs, with the variables' making counted, and fails if ours is the longer for any kind of model.
"""

import gc
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from ortools.sat.python import cp_model

import csp_core

CONSTRAINTS = 100_000
VARIABLES = 10_000
PICKS = np.random.default_rng(0).integers(VARIABLES, size=(CONSTRAINTS, 10)).tolist()
WEIGHTS = np.arange(1, 11)


class Ours:
    def __init__(self) -> None:
        model = csp_core.Model()
        self.x = [model.var(0, 100) for _ in range(VARIABLES)]
        self.b = [model.bool() for _ in range(VARIABLES)]
        self.post = model.post
        self.clause = lambda literals: model.post(csp_core.any_of(literals))
        self.differ = lambda terms: model.post(csp_core.all_different(terms))
        self.when = lambda flag, condition: model.post(flag.implies(condition))


class Theirs:
    def __init__(self) -> None:
        model = cp_model.CpModel()
        self.x = [model.new_int_var(0, 100, "") for _ in range(VARIABLES)]
        self.b = [model.new_bool_var("") for _ in range(VARIABLES)]
        self.post = model.add
        self.clause = lambda literals: model.add_bool_or(literals)
        self.differ = lambda terms: model.add_all_different(terms)
        self.when = lambda flag, condition: model.add(condition).only_enforce_if(flag)


KINDS: dict[str, Callable[[Any, list[int]], object]] = {
    "x != y": lambda m, at: m.post(m.x[at[0]] != m.x[at[1]]),
    "x + 2*y <= z + 5": lambda m, at: m.post(m.x[at[0]] + 2 * m.x[at[1]] <= m.x[at[2]] + 5),
    "sums of ten": lambda m, at: m.post(sum(3 * m.x[i] for i in at) <= 500),
    "NumPy weights": lambda m, at: m.post(sum(WEIGHTS[k] * m.x[at[k]] for k in range(3)) <= 500),
    "clauses": lambda m, at: m.clause([m.b[at[0]], ~m.b[at[1]], m.b[at[2]]]),
    "implications": lambda m, at: m.when(m.b[at[0]], m.x[at[1]] + 3 <= m.x[at[2]]),
    "all_different": lambda m, at: m.differ([m.x[i] for i in at[:5]]),
}


def seconds(library: Callable[[], object], add: Callable[[Any, list[int]], object]) -> float:
    gc.collect()
    start = time.process_time()
    model = library()
    for picks in PICKS:
        add(model, picks)
    return time.process_time() - start


def main() -> bool:
    print(f"{'':20}{'csp_core':>10}{'cp_model':>10}")
    is_slower = False
    for kind, add in KINDS.items():
        ours, theirs = (min(seconds(it, add) for _ in range(3)) for it in (Ours, Theirs))
        print(f"{kind:20}{ours:9.2f}s{theirs:9.2f}s", flush=True)
        is_slower |= ours > theirs
    return is_slower


if __name__ == "__main__":
    sys.exit(main())
