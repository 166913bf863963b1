% `moves` has a row for each state, with a column for each symbol. States count from 1; 0 fails.
predicate csp_regular(array[int] of var int: xs, set of int: symbols, array[int] of int: moves,
                      int: start, set of int: accepting);

predicate fzn_regular(array[int] of var int: xs, int: Q, int: S, array[int, int] of int: d,
                      int: q0, set of int: F) =
  csp_regular(xs, 1..S, array1d(d), q0, F);
