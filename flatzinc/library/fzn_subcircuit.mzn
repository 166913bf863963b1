% The nodes are numbered from `first`.
predicate csp_subcircuit(array[int] of var int: next, int: first);

predicate fzn_subcircuit(array[int] of var int: xs) =
  if length(xs) = 0 then true else csp_subcircuit(xs, min(index_set(xs))) endif;
