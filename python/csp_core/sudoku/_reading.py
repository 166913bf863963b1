"""Whatever holds puzzles, as the bytes that the library reads."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, TypedDict

import numpy as np

from .._cells import cell, is_list
from .._native import sudoku as native

TEXT = "<text>"

Names = str | Iterable[str]
Box = str | tuple[int, int]


class ReadOptions(TypedDict, total=False):
    """How to read a puzzle, where it leaves a doubt. Each is the command's flag of that name."""

    box: Box | None
    """The width and height of a box. By default, as square as possible, and wider than high."""
    rules: Names | None
    """Rules for the whole grid, besides its own, such as "anti-knight, diagonals"."""
    symbols: Literal["digits", "hex", "letters", "numbers"] | None
    encoding: str | None
    """That of a file or of bytes."""
    ignore_drawings: bool
    """Read a link even if it has drawings, which may stand for a custom rule."""
    rules_as_read: bool
    """Take the rules that were read as the whole puzzle, whatever else its link says."""


def listed(names: Names | None) -> str | None:
    return names if names is None or isinstance(names, str) else ",".join(names)


def shape(box: Box) -> str:
    if not isinstance(box, str) and not is_list(box):
        raise TypeError(f"box is a width and a height, such as (3, 2), not {box!r}")
    return box if isinstance(box, str) else "x".join(map(str, box))


def native_options(options: ReadOptions) -> native.Options:
    if unknown := options.keys() - ReadOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    box = options.get("box")
    return native.Options(
        None if box is None else shape(box),
        listed(options.get("rules")) or "",
        options.get("symbols"),
        options.get("encoding"),
        bool(options.get("ignore_drawings")),
        bool(options.get("rules_as_read")),
    )


def names_file(text: str) -> bool:
    if os.path.isfile(text):
        return True
    return any(map(str.isalpha, Path(text).suffix)) and not native.is_puzzle_text(text)


def contents(source: object, options: ReadOptions) -> tuple[bytes, str, ReadOptions]:
    """The bytes, what to call them, and how to read them."""
    if isinstance(source, os.PathLike) or (isinstance(source, str) and names_file(source)):
        return Path(source).read_bytes(), os.fsdecode(source), options
    if hasattr(source, "read"):
        source = source.read()
    if isinstance(source, bytes | bytearray):
        return bytes(source), TEXT, options
    if not isinstance(source, str):
        if not isinstance(source, Iterable):
            raise TypeError(f"a puzzle is text, a path, rows or an array, not {source!r}")
        source = json.dumps(source if isinstance(source, Mapping) else cells(source))
    return source.encode(), TEXT, {**options, "encoding": None}


def cells(source: Any) -> Any:
    """Nested lists of text and whole numbers, with None for a missing value."""
    if isinstance(source, np.ndarray):
        source = source.tolist()
    elif hasattr(source, "to_numpy"):
        source = source.to_numpy().tolist()
    if isinstance(source, str) or type(source) is int:
        return source
    if is_list(source):
        return [cells(item) for item in source]
    text = cell(source)
    return int(text) if text.removeprefix("-").isdigit() else text or None
