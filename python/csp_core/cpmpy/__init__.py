"""csp-core as a solver for `CPMpy <https://github.com/CPMpy/cpmpy>`_.

Use ``CPM_csp(model).solve()``. Importing this module also makes the solver known to CPMpy by the
name ``"csp"``, as in ``model.solve(solver="csp")``.
"""

from collections.abc import Callable

try:
    from cpmpy import SolverLookup
except ModuleNotFoundError as error:
    if error.name != "cpmpy":
        raise
    message = 'CPMpy is not installed: run `pip install "csp-core[cpmpy]"`'
    raise ModuleNotFoundError(message, name="cpmpy") from None

from ._solver import NAME, CPM_csp

__all__ = ["CPM_csp"]


def _register() -> None:
    # CPMpy has no hook for this. Its default is the first solver of the list, and stays so.
    others: Callable[[], list[tuple[str, type]]] = SolverLookup.base_solvers

    def base_solvers() -> list[tuple[str, type]]:
        return [*(entry for entry in others() if entry[0] != NAME), (NAME, CPM_csp)]

    SolverLookup.base_solvers = staticmethod(base_solvers)  # type: ignore[method-assign]


_register()
