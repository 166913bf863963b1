"""The constraint graph: variables are nodes, and two are joined if they share a constraint."""

from __future__ import annotations

from functools import cached_property

from . import _native
from ._native import Bool, Var


class Graph:
    """The constraint graph of a model as it was. `Model.graph` makes one."""

    def __init__(self, store: _native.Store) -> None:
        self._store = store.copy()
        self._variables = _native.variables(store)

    def _lists(self, question: str, limit: int = 0) -> list[list[Var]]:
        lists, _ = _native.graph(self._store, question, limit)
        return [[self._variables[place] for place in places] for places in lists]

    @cached_property
    def _neighbours(self) -> list[list[Var]]:
        return self._lists("neighbours")

    def neighbours(self, var: Var | Bool) -> list[Var]:
        """The variables that share a constraint with this one."""
        _native.bounds(self._store, var)
        return list(self._neighbours[var.index])

    def components(self) -> list[list[Var]]:
        """The connected components, which are independent problems."""
        return self._lists("components")

    def largest_clique(self, effort: int = 100_000_000) -> list[Var]:
        """The largest clique that is found in so many steps, of a few nanoseconds each."""
        return self._lists("largest_clique", effort)[0]

    def cliques(self, most: int = 1_000_000) -> list[list[Var]]:
        """Cliques that no variable can be added to. There may be exponentially many."""
        return self._lists("cliques", most)

    def to_dot(self) -> str:
        """The graph in Graphviz's language."""
        return _native.graph(self._store, "dot", 0)[1]
