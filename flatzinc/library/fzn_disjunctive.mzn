% A task of no duration may be anywhere.
predicate fzn_disjunctive(array[int] of var int: start, array[int] of var int: duration);
