"""Each kind of CPMpy expression has the solutions that CPMpy's own evaluation gives it."""

import inspect
import random
from itertools import product

import cpmpy as cp
import pytest
from cpmpy.expressions import globalconstraints, globalfunctions
from cpmpy.expressions.core import Comparison, Operator
from cpmpy.expressions.utils import argval

from csp_core.cpmpy import CPM_csp


class Maker:
    """Random expressions over a few variables, some of which have no value at times."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.ints = [
            cp.intvar(-1, 2, name="x"),
            cp.intvar(0, 2, name="y"),
            cp.intvar(-2, 1, name="z"),
        ]
        self.flag = cp.boolvar(name="p")
        self.depth = 1

    def pick(self, *options):
        return self.random.choice(options)

    def constants(self, count):
        return [self.random.randint(-1, 2) for _ in range(count)]

    def rows(self):
        return [self.constants(2) for _ in range(5)]

    def nested(self, kinds):
        self.depth -= 1
        made = kinds[self.pick(*kinds)](self)
        self.depth += 1
        return made

    def number(self):
        roll = self.random.random()
        if roll < 0.1:
            return self.pick(*self.ints) // self.pick(*self.ints)
        if roll < 0.15:
            return 40 * self.pick(*self.ints)
        if roll < 0.4 and self.depth:
            return self.nested(FUNCTIONS)
        return self.pick(*self.ints)

    def term(self):
        return self.random.randint(0, 2) if self.random.random() < 0.25 else self.number()

    def numbers(self, count=3):
        return [self.number() for _ in range(count)]

    def terms(self, count=3):
        return [self.number(), *(self.term() for _ in range(count - 1))]

    def truth(self):
        if self.random.random() < 0.5 and self.depth:
            return self.nested(CONDITIONS)
        return self.pick(self.flag, ~self.flag, self.pick(*self.ints) > 0)

    def truths(self, count):
        return [
            self.truth(),
            *(self.pick(self.truth(), self.truth(), True, False) for _ in range(count - 1)),
        ]

    def ends(self):
        return self.pick(None, self.terms(2))

    def comparison(self, number):
        return Comparison(self.pick(*sorted(Comparison.allowed)), number, self.term())


FUNCTIONS = {
    "sum": lambda m: Operator("sum", [m.number(), m.truth(), m.term()]),
    "wsum": lambda m: Operator("wsum", [m.constants(3), m.numbers()]),
    "sub": lambda m: Operator("sub", m.terms(2)),
    "-": lambda m: -m.number(),
    "Abs": lambda m: cp.Abs(m.number()),
    "Among": lambda m: cp.Among(m.terms(), m.constants(2)),
    "Count": lambda m: cp.Count(m.terms(), m.term()),
    "Division": lambda m: cp.Division(m.term(), m.pick(-2, *m.ints)),
    "Element": lambda m: cp.Element(m.terms(), m.number()),
    "Maximum": lambda m: cp.Maximum(m.terms()),
    "Minimum": lambda m: cp.Minimum(m.terms()),
    "Modulo": lambda m: cp.Modulo(m.term(), m.pick(-2, *m.ints)),
    "Multiplication": lambda m: cp.Multiplication(*m.terms(2)),
    "NDElement": lambda m: cp.NDElement([m.terms(2) for _ in range(3)], m.numbers(2)),
    "NValue": lambda m: cp.NValue(m.terms()),
    "NValueExcept": lambda m: cp.NValueExcept(m.terms(), 1),
    "Power": lambda m: cp.Power(m.number(), m.pick(0, 2, 3)),
}

STEPS = [("a", 0, "a"), ("a", 1, "b"), ("b", -1, "a"), ("b", 1, "b"), ("b", 2, "c")]
LAYERS = [("r", 0, "a"), ("r", 1, "b"), ("a", 0, "t"), ("a", 2, "t"), ("b", 1, "t")]

CONDITIONS = {
    "comparison": lambda m: m.comparison(m.number()),
    "equivalence": lambda m: Comparison(m.pick("==", "!=", "<"), *m.truths(2)),
    "and": lambda m: Operator("and", m.truths(2)),
    "or": lambda m: Operator("or", m.truths(3)),
    "->": lambda m: Operator("->", m.truths(2)),
    "not": lambda m: Operator("not", m.truths(1)),
    "AllDifferent": lambda m: cp.AllDifferent(m.terms()),
    "AllDifferentExcept0": lambda m: cp.AllDifferentExcept0(m.terms()),
    "AllDifferentExceptN": lambda m: cp.AllDifferentExceptN(m.terms(), m.constants(2)),
    "AllEqual": lambda m: cp.AllEqual(m.terms()),
    "AllEqualExceptN": lambda m: cp.AllEqualExceptN(m.numbers(), m.constants(2)),
    "Circuit": lambda m: cp.Circuit(m.terms()),
    "Cumulative": lambda m: cp.Cumulative(m.terms(2), m.terms(2), m.ends(), m.terms(2), m.term()),
    "CumulativeOptional": lambda m: cp.CumulativeOptional(
        m.terms(2), m.terms(2), m.ends(), m.terms(2), m.pick(1, m.ints[1]), m.truths(2)
    ),
    "Decreasing": lambda m: cp.Decreasing(m.terms()),
    "DecreasingStrict": lambda m: cp.DecreasingStrict(m.terms()),
    "GlobalCardinalityCount": lambda m: cp.GlobalCardinalityCount(
        m.terms(), m.constants(2), m.terms(2), closed=m.pick(False, True)
    ),
    "IfThenElse": lambda m: cp.IfThenElse(m.truth(), m.truth(), m.truth()),
    "InDomain": lambda m: cp.InDomain(m.number(), m.constants(2)),
    "Increasing": lambda m: cp.Increasing(m.terms()),
    "IncreasingStrict": lambda m: cp.IncreasingStrict(m.terms()),
    "Inverse": lambda m: cp.Inverse(m.terms(2), m.terms(2)),
    "LexChainLess": lambda m: cp.LexChainLess([m.terms(2) for _ in range(3)]),
    "LexChainLessEq": lambda m: cp.LexChainLessEq([m.terms(2) for _ in range(3)]),
    "LexLess": lambda m: cp.LexLess(m.terms(2), m.terms(2)),
    "LexLessEq": lambda m: cp.LexLessEq(m.terms(2), m.terms(2)),
    "MDD": lambda m: cp.MDD(m.numbers(2), LAYERS),
    "NegativeTable": lambda m: cp.NegativeTable(m.numbers(2), m.rows()),
    "NoOverlap": lambda m: cp.NoOverlap(m.terms(2), m.terms(2), m.ends()),
    "NoOverlapOptional": lambda m: cp.NoOverlapOptional(
        m.terms(2), m.terms(2), m.ends(), m.truths(2)
    ),
    "Precedence": lambda m: cp.Precedence(m.terms(), m.constants(3)),
    "Regular": lambda m: cp.Regular(m.numbers(), STEPS, "a", ["b", "c"]),
    "Reservoir": lambda m: cp.Reservoir(m.pick(m.ints, m.ints[::-1]), [2, -1, 1], 0, 2),
    "ReservoirOptional": lambda m: cp.ReservoirOptional(m.ints, [2, -1, 1], 0, 2, m.truths(3)),
    "ShortTable": lambda m: cp.ShortTable(m.numbers(), [[0, "*", 1], ["*", "*", 0], [1, 1, 2]]),
    "Table": lambda m: cp.Table(m.numbers(2), m.rows()),
    "Xor": lambda m: cp.Xor(m.truths(3)),
}


def check(kind, seed):
    maker = Maker(f"{kind} {seed}")
    condition = (
        CONDITIONS[kind](maker) if kind in CONDITIONS else maker.comparison(FUNCTIONS[kind](maker))
    )
    variables = [*maker.ints, maker.flag]
    truth = {}
    for values in product(*(range(var.lb, var.ub + 1) for var in variables)):
        for var, value in zip(variables, values, strict=True):
            var._value = bool(value) if var.is_bool() else value
        truth[values] = bool(argval(condition))

    def solutions(constraint, *others):
        solver, found = CPM_csp().add(constraint), []
        solver.user_vars.update(variables)
        solver.solveAll(lambda: found.append(tuple(it.value() for it in [*variables, *others])))
        assert solver.solveAll() == len(found), constraint
        return sorted(found)

    holds = cp.boolvar(name="holds")
    assert solutions(condition) == [it for it in truth if truth[it]], condition
    assert solutions(~condition) == [it for it in truth if not truth[it]], condition
    assert solutions(holds == condition, holds) == [(*it, truth[it]) for it in truth], condition


@pytest.mark.parametrize("kind", [*FUNCTIONS, *CONDITIONS])
def test_posted_negated_and_reified_it_has_the_solutions_of_brute_force(kind):
    for seed in range(4):
        check(kind, seed)


def test_every_kind_that_cpmpy_has_is_among_those():
    bases = (globalconstraints.GlobalConstraint, globalfunctions.GlobalFunction)
    classes = [
        it for module in (globalconstraints, globalfunctions) for it in vars(module).values()
    ]
    kinds = {
        it.__name__
        for it in classes
        if inspect.isclass(it) and issubclass(it, bases) and it not in bases
    }
    assert kinds | set(Operator.allowed) <= {*FUNCTIONS, *CONDITIONS}
