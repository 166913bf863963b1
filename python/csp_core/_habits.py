"""What to write here, for those who are used to OR-Tools or CPMpy."""

from __future__ import annotations

from collections.abc import Mapping

OPTIONS = {
    "timeout": "time_limit",
    "max_time_in_seconds": "time_limit",
    "workers": "threads",
    "num_workers": "threads",
    "num_search_workers": "threads",
    "random_seed": "seed",
    "assumptions": "assume",
}

# The keys are in lower case, without underscores, so that they serve for either style of name.
MODEL = {
    "add": "model.post(condition)",
    "addconstraint": "model.post(condition)",
    "addalldifferent": "model.post(all_different(xs))",
    "addexactlyone": "model.post(exactly_one(conditions))",
    "addatmostone": "model.post(at_most_one(conditions))",
    "addboolor": "model.post(any_of(conditions))",
    "addnooverlap": "model.post(disjunctive(starts, durations))",
    "addhint": "model.solve(hint={x: 3})",
    "newintvar": 'model.var(low, high, name="x")',
    "intvar": 'model.var(low, high, name="x")',
    "newboolvar": 'model.bool(name="b")',
    "boolvar": 'model.bool(name="b")',
    "newintervalvar": "disjunctive(starts, durations), or cumulative(...), which need no intervals",
    "solveall": "model.solutions()",
    "objectivevalue": "model.minimize(cost).objective",
}
CONSTRAINT = {"onlyenforceif": "model.post(condition.implies(constraint))"}
SOLUTION = {"value": "solution[x]", "objectivevalue": "solution.objective"}

SOLVE_AFTER_OPTIMUM = (
    "solve() gives any solution, not the best. minimize() and maximize() do not set an objective, "
    "but search and return the best: write best = model.minimize(cost)"
)


def no_attribute(owner: object, name: str, habits: Mapping[str, str]) -> AttributeError:
    """Python's usual error, with what to write instead if that is known."""
    instead = habits.get(name.replace("_", "").lower())
    message = f"{type(owner).__name__!r} object has no attribute {name!r}"
    advice = f": write {instead}" if instead else ""
    return AttributeError(message + advice, name=name, obj=owner)
