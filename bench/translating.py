"""Time the translator beside black, on a program of the usual size and on ten times that.

The listings are seeded random programs with two statements a line, loops, subroutines and strings.
"""

import time
from collections.abc import Callable
from pathlib import Path

import black

import zxbas2py


def best(work: Callable[[], object], rounds: int) -> float:
    times = []
    for _ in range(rounds):
        before = time.process_time()
        work()
        times.append(time.process_time() - before)
    return min(times)


def measure(name: str, rounds: int) -> tuple[int, float, float]:
    """The listing's lines, and the seconds to translate it and to run black on the result."""
    path = Path(__file__).with_name("listings") / name
    modules: list[str] = []
    ours = best(lambda: modules.append(zxbas2py.translate(path).python), rounds)
    blacks = best(lambda: black.format_str(modules[0], mode=black.Mode()), rounds)
    lines = path.read_text().count("\n")
    print(f"{lines:6} lines{ours:8.2f} s, black {blacks:.2f} s")
    return lines, ours, blacks


if __name__ == "__main__":
    usual, large = measure("lines-300.bas", 5), measure("lines-3000.bas", 1)
    growth = 10 * (large[1] / large[0]) / (usual[1] / usual[0])
    print(
        f"translating takes {usual[1] / usual[2]:.1f} times black; "
        f"ten times the lines cost {growth:.1f} times"
    )
