"""Measure what starting and translating cost, for docs/contributing/measurements.md.

Each time is the least CPU time of several runs.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

RUNS = 9
# One unit of a made-up game. {n} is its number, and the other fields are its own line numbers.
UNIT = """\
LET s{n}=0: DIM a(6,8)
FOR i=1 TO 6: FOR j=1 TO 8
LET x=INT (RND*6)+1: LET y=INT (RND*8)+1: IF a(x,y)>9 THEN GO TO {2}
LET a(x,y)=i: NEXT j: NEXT i
GO SUB {7}: LET s{n}=s{n}+1: PRINT AT 1,1;"score ";s{n}
IF s{n}<5 THEN GO TO {4}
GO TO {10}
LET k$=INKEY$: IF k$="" THEN GO TO {7}
IF k$<>"q" THEN PRINT a(x,y);s{n}: RETURN
PRINT "quit ";x+y: RETURN
"""


def cost(*arguments: str | Path, runs: int = RUNS) -> tuple[float, float]:
    """The seconds and the megabytes that a Python command takes."""
    found = []
    for _ in range(runs):
        quiet = subprocess.DEVNULL
        child = subprocess.Popen([sys.executable, *arguments], stdout=quiet, stderr=quiet)
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            sys.exit(f"failed: {arguments}")
        found.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return min(found)


def translating(source: Path, module: Path, runs: int = RUNS) -> tuple[float, float]:
    return cost("-m", "zxbas2py", source, "-o", module, "--force", runs=runs)


def made_up(lines: int) -> str:
    rows = UNIT.splitlines()
    return "".join(
        f"{first + at} {row.format(*range(first, first + 11), n=first)}\n"
        for first in range(1, lines, len(rows))
        for at, row in enumerate(rows)
    )


def main(listing: Path, folder: Path) -> None:
    source, module = folder / "program.bas", folder / "module.py"
    source.write_text('10 PRINT "hello"\n')
    translating(source, module, runs=1)
    (seconds, memory), (bare, _) = cost(module, "--headless"), cost("-c", "pass")
    print(f"one line, headless: {seconds:.3f} s, {seconds / bare:.1f} x python, {memory:.0f} MB")

    seconds, _ = translating(listing, module)
    black, _ = cost("-m", "black", "--no-cache", "--quiet", module)
    print(f"translating {listing.name}: {seconds:.2f} s, {seconds / black:.1f} x black")

    for lines in 100, 1000, 9990:
        source.write_text(made_up(lines))
        seconds, memory = translating(source, module, runs=2)
        print(f"translating {lines} lines: {seconds:.1f} s, {memory:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("listing", type=Path)
    with tempfile.TemporaryDirectory() as scratch:
        main(parser.parse_args().listing, Path(scratch))
