include "fzn_regular.mzn";

predicate fzn_regular_set(array[int] of var int: xs, int: Q, set of int: S,
                          array[int, int] of int: d, int: q0, set of int: F) =
  csp_regular(xs, S, array1d(d), q0, F);
