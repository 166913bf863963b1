% The rows follow one another.
predicate csp_table_bool(array[int] of var bool: xs, array[int] of bool: rows);

predicate fzn_table_bool(array[int] of var bool: xs, array[int, int] of bool: tuples) =
  if length(xs) = 0 then true else csp_table_bool(xs, array1d(tuples)) endif;
