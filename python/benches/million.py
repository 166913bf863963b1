"""Times a million Sudokus from a NumPy array and from a list, beside the `sudoku` command.

    python million.py PATH-OF-SUDOKU PUZZLES.txt [--count N] [--threads N]

The file has a 9x9 puzzle on each line, and is repeated up to the count. Use release builds of both.
The command reads a file and writes one; each figure is the best of five runs, taken in turn.
"""

import argparse
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from csp_core import sudoku

RUNS = 5


def seconds(run: Callable[[], object]) -> float:
    start = time.perf_counter()
    run()
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", type=Path)
    parser.add_argument("puzzles", type=Path)
    parser.add_argument("--count", type=int, default=1_000_000)
    parser.add_argument("--threads", type=int)
    args = parser.parse_args()

    lines = list(islice(cycle(map(str, sudoku.read(args.puzzles))), args.count))
    cells = np.frombuffer("".join(lines).replace(".", "0").encode(), np.uint8)
    array = (cells - np.uint8(ord("0"))).reshape(-1, 9, 9)
    solve = partial(sudoku.solve_many, threads=args.threads)
    with tempfile.TemporaryDirectory() as folder:
        source, answers = Path(folder, "puzzles.txt"), Path(folder, "answers.txt")
        source.write_text("\n".join(lines) + "\n")
        threads = [f"--threads={args.threads}"] if args.threads else []

        def command() -> None:
            with answers.open("wb") as output:
                subprocess.run([args.command, "solve", source, *threads], stdout=output, check=True)

        ways: dict[str, Callable[[], object]] = {
            "the command": command,
            "an array of uint8": partial(solve, array),
            "an array of int64": partial(solve, array.astype(np.int64)),
            "a list of str": partial(solve, lines),
        }
        times = [[seconds(run) for run in ways.values()] for _ in range(RUNS)]
        expected = "".join(line[-81:] for line in answers.read_text().splitlines())

    if (solve(array).solutions + np.uint8(ord("0"))).tobytes().decode() != expected:
        raise SystemExit("the solutions differ from the command's")
    best = np.min(times, axis=0)
    for name, taken in zip(ways, best, strict=True):
        print(f"{name:20}{taken:8.3f} s{taken / best[0]:8.2f} times the command's")


if __name__ == "__main__":
    main()
