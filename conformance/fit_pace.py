"""Fit the prices of `--speed original` to the ROMs' clocks, and say how well they do.

The fit uses synthetic programs and half of the corpus, and the error is reported for the other half
too. It needs the corpus, ZX81_ROM and scipy.
"""

import argparse
import contextlib
import io
import json
import runpy
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

import numpy as np
from scipy.optimize import least_squares, nnls

from conformance import corpus, pace_programs, reference
from conformance.cases import Case, digest
from conformance.errors import run_command
from zxbas2py import cli
from zxruntime.pace import hooks, prices
from zxruntime.pace.meter import Meter

MACHINES = ("spectrum", "zx81")
MOST_KINDS = 128
SHORTEST = 1.0  # seconds; the corpus's shorter runs are not timed


class Run(NamedTuple):
    name: str
    machine: str
    part: str  # "synthetic", "fitted" or "held out"
    seconds: float  # on the ROM
    amounts: dict[str, float]  # the seconds that a price of one microsecond adds, by kind of work


class Amounts(np.ndarray):  # type: ignore[misc]
    """Stands in for a number of seconds, and keeps the kinds of work apart."""

    def __round__(self, digits: int) -> float:
        return 0.0

    def __gt__(self, other: Any) -> Any:
        return True  # so the meter measures afresh whatever it would keep for a while


class UnitPrices(dict[str, Any]):
    """Gives each kind of work an axis of its own, as the meter asks for it."""

    def get(self, kind: str, default: Any = None) -> Any:
        if kind not in self:
            self[kind] = np.eye(1, MOST_KINDS, len(self))[0].view(Amounts)
        return self[kind]


def count_work(case: Case, work: Path) -> dict[str, float] | None:
    """Translate and run a case. None unless it matches the ROM."""
    folder = work / f"{case.machine}-{zlib.crc32(case.program):08x}"
    folder.mkdir(parents=True, exist_ok=True)
    source, module = folder / f"program{case.suffix}", folder / "game.py"
    script, record = folder / "script.json", folder / "record.json"
    source.write_bytes(case.program)
    script.write_text(json.dumps(case.script))
    record.unlink(missing_ok=True)
    units = UnitPrices()
    units.get("statement")
    meters: list[Meter] = []

    def counting(session: Any) -> Meter:
        meters.append(Meter(session, units))
        return meters[-1]

    with quietly():
        cli.main([str(source), "--machine", case.machine, "-o", str(module)])
    arguments = ["game.py", "--speed", "original", "--script", str(script), "--record", str(record)]
    with quietly(), mock.patch("sys.argv", arguments), mock.patch.object(hooks, "Meter", counting):
        runpy.run_path(str(module), run_name="__main__")
    if not record.exists() or digest(json.loads(record.read_text())) != case.expect:
        return None
    total = np.zeros(MOST_KINDS) + meters[0].seconds
    return {kind: float(amount) for kind, amount in zip(units, total, strict=False) if amount}


@contextlib.contextmanager
def quietly() -> Iterator[None]:
    """A program that fails is left out of the fit, which says how many are."""
    sink = io.StringIO()
    with (
        contextlib.redirect_stdout(sink),
        contextlib.redirect_stderr(sink),
        contextlib.suppress(SystemExit, Exception),
    ):
        yield


def synthetic_cases(work: Path) -> Iterator[Case]:
    for machine in MACHINES:
        rom = reference.machine(machine)
        for text in pace_programs.programs(machine):
            saved = work / f"rom-{machine}-{zlib.crc32(text.encode()):08x}.json"
            if not saved.exists():
                record = rom.run(text.encode(), ".bas", pace_programs.SCRIPT)
                saved.write_text(json.dumps(record))
            record = json.loads(saved.read_text())
            name = " | ".join(text.partition("FOR I")[2].splitlines()[1:4])
            if record.get("unusable"):
                sys.exit(f"{name}: {record['unusable']}")
            fields = text.encode(), pace_programs.SCRIPT, digest(record)
            yield Case(name, "synthetic", machine, ".bas", *fields, seconds=record["seconds"])


def gather(work: Path) -> list[Run]:
    work.mkdir(parents=True, exist_ok=True)
    timed = [c for c in corpus.cases() if c.seconds >= SHORTEST and "/usr" not in c.group]
    wanted = [*synthetic_cases(work), *timed]
    runs = []
    for case in wanted:
        # A program's tape and its listing begin their names alike, and must be on the same side.
        held_out = zlib.crc32(Path(case.name).stem.lower()[:5].encode()) % 2
        part = case.group if case.group == "synthetic" else "held out" if held_out else "fitted"
        if amounts := count_work(case, work):
            runs.append(Run(case.name, case.machine, part, case.seconds, amounts))
    print(f"{len(runs)} of {len(wanted)} programs match the ROM")
    return runs


def fit(runs: list[Run]) -> dict[str, float]:
    """The prices that make the logarithms of the errors small. A few wild ones count for less."""
    kinds = sorted({kind for run in runs for kind in run.amounts})
    shares = np.array([[r.amounts.get(kind, 0) / r.seconds for kind in kinds] for r in runs])
    scale = shares.max(axis=0)
    shares /= scale
    start = nnls(shares, np.ones(len(runs)), maxiter=10_000)[0] + 1e-3
    best = least_squares(
        lambda x: np.log(shares @ x), start, bounds=(0, np.inf), loss="soft_l1", f_scale=0.1
    )
    fitted = zip(kinds, best.x / scale, best.x, strict=True)
    return {kind: float(f"{price:.3g}") for kind, price, share in fitted if share > 1e-3}


def ratio(run: Run, table: dict[str, dict[str, float]]) -> float:
    price = table[run.machine]
    return sum(amount * price.get(kind, 0) for kind, amount in run.amounts.items()) / run.seconds


def report(runs: list[Run], table: dict[str, dict[str, float]]) -> None:
    errors = sorted((max(r := ratio(run, table), 1 / r), r, run) for run in runs)
    for _, factor, run in errors[-15:]:
        print(f"{factor:7.2f}  {run.part:9}  {run.machine:8}  {run.name[-70:]}")
    for part in ("synthetic", "fitted", "held out"):
        for machines in (MACHINES[:1], MACHINES[1:], MACHINES):
            found = [e for e, _, run in errors if run.part == part and run.machine in machines]
            print(
                f"{part:9}  {' and '.join(machines):17} {len(found):4} programs; median error"
                f" {np.median(found) - 1:5.1%}; within a factor of 1.5:"
                f" {np.mean(np.array(found) <= 1.5):6.1%}"
            )


def write(table: dict[str, dict[str, float]]) -> None:
    rows = [f'"""{prices.__doc__}"""', "", "PRICES: dict[str, tuple[float, float]] = {"]
    spectrum, zx81 = table["spectrum"], table["zx81"]
    for kind in sorted(spectrum | zx81):
        rows.append(f'    "{kind}": ({spectrum.get(kind, 0):g}, {zx81.get(kind, 0):g}),')
    Path(prices.__file__).write_text("\n".join([*rows, "}", ""]))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--work",
        type=Path,
        required=True,
        help="a folder outside the project that keeps the translations and the ROM's runs;"
        " use a new one after changing the translator",
    )
    parser.add_argument("--write", action="store_true", help="replace zxruntime/pace/prices.py")
    options = parser.parse_args()
    runs = gather(options.work)
    (options.work / "runs.json").write_text(json.dumps(runs))
    table = {
        machine: fit([run for run in runs if run.machine == machine and run.part != "held out"])
        for machine in MACHINES
    }
    report(runs, table)
    if options.write:
        write(table)


if __name__ == "__main__":
    run_command(main)
