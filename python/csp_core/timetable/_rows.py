"""A table of results."""

from __future__ import annotations

import importlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .._display import table


@dataclass(frozen=True, repr=False)
class Rows:
    """A table, whose rows are dicts. `to_pandas` makes it a DataFrame."""

    columns: tuple[str, ...] = ()
    values: tuple[tuple[Any, ...], ...] = ()

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (self[place] for place in range(len(self)))

    def __getitem__(self, place: int) -> dict[str, Any]:
        return dict(zip(self.columns, self.values[place], strict=True))

    def to_pandas(self) -> Any:
        """The same as a `pandas.DataFrame`. Only this needs pandas."""
        return importlib.import_module("pandas").DataFrame(self.values, columns=self.columns)

    def __repr__(self) -> str:
        return f"<{len(self)} rows of {', '.join(self.columns) or 'nothing'}>"

    def html(self, caption: str = "") -> str:
        """Its first rows as an HTML table."""
        shown = (["" if value is None else value for value in row] for row in self.values)
        return table(shown, self.columns, caption)

    def _repr_html_(self) -> str:
        return self.html()
