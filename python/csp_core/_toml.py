"""Keyword arguments as a TOML document, so that the library's own reader checks them."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ._cells import cell, is_list, is_missing


def document(settings: Mapping[str, object], text: Callable[[Any], str] = cell) -> str:
    """One entry to a line, so that an error shows just its own."""
    given = fields(settings).items()
    return "".join(f"{key} = {_value(value, text, top=True)}\n" for key, value in given)


def fields(record: Mapping[Any, object]) -> dict[str, object]:
    """The fields that have a value, with `a-b` for the key `a_b`."""
    return {cell(key).replace("_", "-"): own for key, own in record.items() if not is_missing(own)}


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def _value(value: Any, text: Callable[[Any], str], *, top: bool = False) -> str:
    def joined(parts: Iterable[str]) -> str:
        return "".join(f"\n{part}," for part in parts) + "\n" if top else ", ".join(parts)

    if isinstance(value, Mapping):
        # The keys at the top are names. Below that they are fields, which may have no value.
        kept = value.items() if top else fields(value).items()
        entries = (f"{_quoted(text(key))} = {_value(own, text)}" for key, own in kept)
        return f"{{{joined(entries)}}}"
    if is_list(value):
        items = sorted(value, key=str) if isinstance(value, set | frozenset) else value
        return f"[{joined(_value(item, text) for item in items)}]"
    written = text(value)
    is_bare = written in ("true", "false") or written.removeprefix("-").isdigit()
    return written if is_bare and not isinstance(value, str) else _quoted(written)
