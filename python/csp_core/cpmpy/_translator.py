"""Turns CPMpy's expression trees into csp-core's, node for node. Flattening is left to the engine.

The walk has its own stack and visits a shared node once, so no depth of nesting is too much.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple, cast

import numpy as np
from cpmpy.exceptions import NotSupportedError
from cpmpy.expressions.core import BoolVal, Expression
from cpmpy.expressions.globalconstraints import DirectConstraint
from cpmpy.expressions.variables import NegBoolView, _NumVarImpl

import csp_core as csp

from ._rules import LENIENT, PARTIAL, STRICT, Node, Number, Truth

#: A tree this tall gets a variable of its own, which keeps within the model's limits on nesting.
_TALLEST = 16


class _Known(NamedTuple):
    #: Kept alive, so that no other node comes to have its ``id``.
    source: Expression
    term: Number
    height: int
    may_lack_value: bool


class Translator:
    """Translates one batch of expressions, which must not change meanwhile."""

    def __init__(
        self, model: csp.Model, variables: dict[str, Any], user_vars: set[_NumVarImpl]
    ) -> None:
        """It adds to ``variables``, the model's by name, and to ``user_vars``."""
        self._model = model
        self._variables = variables
        self._user_vars = user_vars
        self._known: dict[int, _Known] = {}

    def condition(self, source: object) -> Truth:
        """The translation of a Boolean expression."""
        return cast(Truth, self.translate(source))

    def translate(self, source: object) -> Any:
        """The translation of an expression, a constant, or nested lists of them."""
        stack: list[tuple[Expression, list[Expression] | None]]
        stack = [(root, None) for root in reversed(self._subtrees([source], []))]
        while stack:
            node, children = stack.pop()
            if id(node) in self._known:
                continue
            if children is None:
                children = self._subtrees(node.args, [])
                if children:
                    stack.append((node, children))
                    stack.extend((child, None) for child in reversed(children))
                    continue
            self._known[id(node)] = self._join(node, [self._known[id(it)] for it in children])
        return self._translated(source)

    def _subtrees(self, arguments: Iterable[object], found: list[Expression]) -> list[Expression]:
        """Adds those among the arguments to ``found``, and declares the variables there."""
        for it in arguments:
            if isinstance(it, _NumVarImpl):
                self._user_vars.add(it._bv if isinstance(it, NegBoolView) else it)
                if it.name not in self._variables:
                    self._declare(it)
            elif isinstance(it, Expression):
                if not isinstance(it, BoolVal):
                    found.append(it)
            elif isinstance(it, list | tuple):
                self._subtrees(it, found)
            elif isinstance(it, np.ndarray) and it.dtype == object:
                self._subtrees(it.flat, found)
            elif isinstance(it, dict):
                self._subtrees(it.values(), found)
        return found

    def _declare(self, var: _NumVarImpl) -> None:
        if isinstance(var, NegBoolView):
            self._variables[var.name] = ~self.translate(var._bv)
        elif var.is_bool():
            self._variables[var.name] = self._model.bool(name=var.name)
        else:
            self._variables[var.name] = self._model.var(var.lb, var.ub, name=var.name)

    def _translated(self, it: object) -> Any:
        """For an argument whose subtrees are all known."""
        if isinstance(it, _NumVarImpl):
            return self._variables[it.name]
        if isinstance(it, Expression):
            return it.value() if isinstance(it, BoolVal) else self._known[id(it)].term
        if isinstance(it, int):
            return it
        if isinstance(it, np.ndarray) and it.dtype.kind in "iub":
            return it.tolist()
        if isinstance(it, np.ndarray | np.generic):
            return self._translated(it.tolist())
        if isinstance(it, list | tuple):
            return [self._translated(entry) for entry in it]
        if isinstance(it, dict):
            return {key: self._translated(entry) for key, entry in it.items()}
        if isinstance(it, float):
            if not it.is_integer():
                raise NotSupportedError(f"csp-core has only integers: scale {it} to a whole number")
            return int(it)
        return it

    def _join(self, node: Expression, children: list[_Known]) -> _Known:
        doubtful = [child.term for child in children if child.may_lack_value]
        term = self._term(node, doubtful)
        may_lack_value = not node.is_bool() and (bool(doubtful) or node.name in PARTIAL)
        height = 1 + max((child.height for child in children), default=0)
        if height >= _TALLEST:
            return _Known(node, self._named(term, may_lack_value), 0, may_lack_value)
        return _Known(node, term, height, may_lack_value)

    def _term(self, node: Expression, doubtful: list[Number]) -> Number:
        """``doubtful`` are the arguments that may have no value."""
        arguments = [self._translated(it) for it in node.args]
        if isinstance(node, DirectConstraint):
            return _direct(node.name, arguments)
        rule = STRICT.get(node.name) or LENIENT.get(node.name)
        term = rule(Node(node, self._model), *arguments) if rule else None
        if term is not None and (node.name in STRICT or not doubtful):
            return term
        defined = csp.all_of(map(self._has_value, doubtful)) if doubtful else None
        if term is None:
            term = self._decomposed(node, defined)
        if defined is None:
            return term
        return defined & cast(Truth, term) if node.is_bool() else _only_if(defined, term)

    def _decomposed(self, node: Any, defined: csp.Condition | None) -> Number:
        """By the node's own decomposition. The variables that it makes are not the user's."""
        if not hasattr(node, "decompose"):
            raise NotSupportedError(f"{node} is unknown to csp-core, and has no `decompose` method")
        meaning, definitions = node.decompose()
        user_vars, self._user_vars = self._user_vars, set()
        try:
            for definition in self.translate(_flat(definitions)):
                self._model.post(definition if defined is None else defined.implies(definition))
            if node.is_bool():
                return csp.all_of(self.translate(_flat(meaning)))
            return cast(Number, self.translate(meaning))
        finally:
            self._user_vars = user_vars

    def _has_value(self, term: Number) -> Truth:
        return term >= self._model.bounds(term)[0]

    def _named(self, term: Number, may_lack_value: bool) -> Number:
        if isinstance(term, int):
            return term
        if isinstance(term, csp.Condition):
            return self._model.indicator(term)
        if not may_lack_value:
            return self._model.define(term)
        defined = self._model.indicator(self._has_value(term))
        total = csp.if_then_else(defined, term, self._model.bounds(term)[0])
        return _only_if(defined, self._model.define(total))


def _only_if(defined: csp.Condition, term: Number) -> Number:
    """The term, which has no value unless the condition holds."""
    return csp.select([term], ~defined)


def _flat(conditions: Any) -> list[object]:
    if isinstance(conditions, list | tuple | np.ndarray):
        return [it for part in conditions for it in _flat(part)]
    return [conditions]


def _direct(name: str, arguments: list[Any]) -> csp.Condition:
    function = getattr(csp, name, None)
    condition = function(*arguments) if callable(function) else None
    if not isinstance(condition, csp.Condition):
        raise NotSupportedError(
            f"csp_core has no constraint {name!r}: a DirectConstraint names one of its functions, "
            'such as "subcircuit" or "diffn"'
        )
    return condition
