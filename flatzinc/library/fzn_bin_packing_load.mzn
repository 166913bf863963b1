% The bins are numbered from `first`.
predicate csp_bin_packing(array[int] of var int: bin, array[int] of int: size,
                          array[int] of var int: load, int: first);

predicate fzn_bin_packing_load(array[int] of var int: load, array[int] of var int: bin,
                               array[int] of int: weight) =
  if length(load) = 0 then length(bin) = 0 else csp_bin_packing(bin, weight, load, min(index_set(load))) endif;
