"""Time compiled programs beside hand-written Python and beside the ROM on a simulated Z80.

Each program asks for a repeat count. Its cost per repeat is the CPU time of a long run less that of
a one-repeat run, each the best of three.
"""

import argparse
import contextlib
import json
import resource
import runpy
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from conformance import reference
from conformance.cases import Json, digest
from conformance.errors import require_program, run_command

HERE = Path(__file__).resolve().parent
SHORTEST = 0.005  # seconds


def cpu_time(*command: object) -> tuple[float, str]:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    done = subprocess.run(
        [sys.executable, *map(str, command)], capture_output=True, text=True, timeout=300
    )
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed: {done.stderr.strip()[-200:]}")
    return used() - before, done.stdout


def compiled(repeats: int) -> tuple[float, str]:
    Path("script.json").write_text(json.dumps({"inputs": [str(repeats)]}))
    return cpu_time("game.py", "--headless", "--script", "script.json", "--record", "record.json")


def on_rom(source: Path, repeats: int) -> tuple[float, Json]:
    times = []
    for _ in range(3):
        before = time.process_time()
        record = reference.machine("spectrum").run(
            source.read_bytes(), ".bas", {"inputs": [str(repeats)]}, None, 1e5
        )
        times.append(time.process_time() - before)
    return min(times), record


def measure(
    suite: Path, name: str, repeats: int, flags: list[str]
) -> tuple[float | None, float, float] | None:
    """Time per repeat against the port's, and speed-ups over the simulated and the real machine.

    None if the repeats take too little time to tell from the cost of starting.
    """
    source = suite / "programs" / f"{name}.bas"
    cpu_time("-m", "zxbas2py", source, "--machine", "spectrum", *flags, "-o", "game.py")
    more = max(4, repeats // 400)
    (rom_short, once), (rom_long, often) = on_rom(source, 1), on_rom(source, more)
    compiled(more)
    if digest(json.loads(Path("record.json").read_text())) != digest(often):
        sys.exit(f"{name}: the screen differs from the ROM's")

    rounds, ports = [], suite / "ports.py"
    for _ in range(3):
        runs = [compiled(repeats), compiled(1)]
        if name in runpy.run_path(str(ports)):
            runs += [cpu_time(ports, name, count) for count in (repeats, 1)]
            if runs[2][1].split() != runs[0][1].splitlines()[0].split():
                sys.exit(f"{name}: the result differs from the port's")
        rounds.append([seconds for seconds, _ in runs])
    long, short, *port = map(min, zip(*rounds, strict=True))
    if long - short < SHORTEST or (port and port[0] - port[1] < SHORTEST):
        return None
    ours = (long - short) / (repeats - 1)
    return (
        (long - short) / (port[0] - port[1]) if port else None,
        (rom_long - rom_short) / (more - 1) / ours,
        (often["seconds"] - once["seconds"]) / (more - 1) / ours,
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument(
        "--suite",
        type=Path,
        default=HERE,
        help="a folder with programs/, ports.py and repeats.json",
    )
    parser.add_argument("--flags", default="", help="passed to zxbas2py, as in --flags=--exact")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the repeat counts")
    options = parser.parse_args()
    suite = options.suite.resolve()
    counts = json.loads((suite / "repeats.json").read_text())
    if unknown := set(options.names) - set(counts):
        parser.error(f"no program {', '.join(sorted(unknown))}: choose from {', '.join(counts)}")
    require_program("zmakebas", "for the reference to read a listing")

    print(f"{'program':10}{'time / port':>14}{'x emulator':>14}{'x Spectrum':>14}")
    ratios = []
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name in options.names or counts:
            repeats = max(2, round(counts[name] * options.scale))
            if not (result := measure(suite, name, repeats, shlex.split(options.flags))):
                print(f"{name:10}  too short to time: raise --scale", flush=True)
                continue
            ratio, emulator, real = result
            shown = f"{ratio:.2f}" if ratio else "-"
            print(f"{name:10}{shown:>14}{emulator:14.1f}{real:14.0f}", flush=True)
            ratios += [ratio] if ratio else []
    if ratios:
        mean = statistics.geometric_mean(ratios)
        print(f"time / port: geometric mean {mean:.2f}, worst {max(ratios):.2f}")
    return 0


if __name__ == "__main__":
    run_command(main)
