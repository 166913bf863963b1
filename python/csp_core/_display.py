"""HTML for notebooks. Whatever is shown is escaped, so a name stays text."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from itertools import islice

MOST_ROWS = 60
_WIDEST = 300


def shortened(value: object, most: int = _WIDEST) -> str:
    text = str(value)
    return text if len(text) <= most else text[: most - 1] + "…"


def _row(tag: str, cells: Iterable[object]) -> str:
    inner = "".join(f"<{tag}>{escape(shortened(cell))}</{tag}>" for cell in cells)
    return f"<tr>{inner}</tr>"


def table(rows: Iterable[Iterable[object]], header: Sequence[str] = (), caption: str = "") -> str:
    """A table of the first rows, and a mark if there are more."""
    first = list(islice(rows, MOST_ROWS + 1))
    if len(first) > MOST_ROWS:
        first[-1] = ["…"]
    title = f"<caption>{escape(caption)}</caption>" if caption else ""
    head = f"<thead>{_row('th', header)}</thead>" if header else ""
    return f"<table>{title}{head}<tbody>{''.join(_row('td', row) for row in first)}</tbody></table>"
