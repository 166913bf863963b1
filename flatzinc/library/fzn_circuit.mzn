% The nodes are numbered from `first`.
predicate csp_circuit(array[int] of var int: next, int: first);

% In MiniZinc no node may be its own successor, even a lone one.
predicate fzn_circuit(array[int] of var int: xs) =
  if length(xs) <= 1 then length(xs) = 0 else csp_circuit(xs, min(index_set(xs))) endif;
