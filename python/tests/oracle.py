"""Brute force, in plain Python, to hold the solver to."""

import itertools
import pickle

from csp_core import Model, negate


def agree(domains, state, holds):
    """`state(*variables)` has just the solutions for which `holds(*values)`, and its negation the
    others. A domain of `bool` is a Boolean's."""
    model = Model()
    variables = [model.bool() if domain is bool else model.var(domain) for domain in domains]
    everything = set(itertools.product(*([False, True] if it is bool else it for it in domains)))
    expected = {values for values in everything if holds(*values)}
    condition = state(*variables)
    for posted, wanted in (condition, expected), (negate(condition), everything - expected):
        copy = model.copy()
        copy.post(posted)
        assert sorted(it[tuple(variables)] for it in copy.solutions()) == sorted(wanted), posted
        if "<closure>" not in repr(condition):
            assert pickle.loads(pickle.dumps(copy)).count() == len(wanted), posted
    return len(expected), len(everything)
