% The sizes are not negative.
predicate csp_diffn(array[int] of var int: x, array[int] of var int: y,
                    array[int] of var int: dx, array[int] of var int: dy);

% MiniZinc allows negative sizes, so a rectangle that may have one takes a rule for each pair.
predicate fzn_diffn(array[int] of var int: x, array[int] of var int: y,
                    array[int] of var int: dx, array[int] of var int: dy) =
  let { set of int: P = {i | i in index_set(x) where lb(dx[i]) >= 0 /\ lb(dy[i]) >= 0} } in
  csp_diffn([x[i] | i in P], [y[i] | i in P], [dx[i] | i in P], [dy[i] | i in P]) /\
  forall(i in index_set(x) diff P, j in index_set(x) where j > i \/ j in P)(
    x[i] + dx[i] <= x[j] \/ x[j] + dx[j] <= x[i] \/ y[i] + dy[i] <= y[j] \/ y[j] + dy[j] <= y[i]
  );
