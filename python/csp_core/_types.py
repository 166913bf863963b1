"""What the functions of the package accept."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np

from ._native import Condition, Expr

Integer: TypeAlias = int | np.integer[Any]
Term: TypeAlias = Expr | Integer | np.bool_
Truth: TypeAlias = Condition | bool | np.bool_
# A nest of lists, generators and arrays is read in order, as one list.
Terms: TypeAlias = Iterable["Term | Terms"]
Truths: TypeAlias = Iterable["Truth | Truths"]
