"""Play a program on its ROM with a seeded player, and compare zxbas2py's screens with the ROM's.

Exit status: 0 they match, 1 they differ, 2 they could not be compared.
"""

import argparse
import json
import shlex
import tempfile
from pathlib import Path

from conformance import difference
from conformance.cases import Case, Json, digest
from conformance.errors import CannotCheck, run_command
from conformance.loading import Loaded, load
from conformance.player import Player
from conformance.product import TIME_LIMIT, Failure, compile_case, run_module
from zxbas2py.options import MACHINES
from zxbas2py.sources import write_listing

RESULTS = Path("dist")


def record_on_rom(loaded: Loaded, seed: int, waits: int, seconds: float) -> Json:
    """The ROM's record of a seeded play, as far as the reference can follow it."""
    player = Player(write_listing(loaded.program), seed)
    record = loaded.run({"seed": seed, "max_waits": waits}, player=player, max_seconds=seconds)
    if not (reason := record.get("unusable")):
        return record
    if reason.startswith("no end"):
        reason += " of the machine's time (see --seconds)"
    if not (reached := len(record["waits"])):
        raise CannotCheck(f"the ROM's run stopped before its first wait: {reason}")
    print(f"The ROM's run stopped after wait {reached}, so the comparison ends there: {reason}.")
    return loaded.run(record["script"] | {"max_waits": reached}, max_seconds=seconds)


def compare(
    case: Case,
    loaded: Loaded,
    flags: list[str],
    results: Path = RESULTS,
    time_limit: float = TIME_LIMIT,
) -> bool:
    """Whether zxbas2py gives what the case expects. If not, show the first screens that differ."""
    with tempfile.TemporaryDirectory() as folder:

        def play(script: Json) -> Json:
            # The module stops itself and leaves its screen. It is killed if that fails.
            flags = "--time-limit", str(time_limit), "--saves", tempfile.mkdtemp(dir=folder)
            return run_module(Path(folder), script, *flags, time_limit=time_limit + TIME_LIMIT)

        try:
            compile_case(case, flags, Path(folder))
            ours = play(case.script)
            if not (found := difference.describe(digest(ours), case.expect)):
                return True
            print(f"DIFFERENT: {found}")
            script = case.script
            if wait := difference.first_wrong_wait(digest(ours), case.expect):
                script = script | {"max_waits": wait}
                ours = play(script) if len(ours["waits"]) >= wait else ours
        except Failure as failure:
            print(f"DIFFERENT: zxbas2py gave no record: {failure}")
            return False
    if ours["messages"]:
        print(f"The module said: {ours['messages']}")
    theirs = loaded.run(script, max_seconds=case.seconds + TIME_LIMIT)
    if reason := theirs.get("unusable"):
        raise CannotCheck(f"the reference cannot show its screen: {reason}")
    difference.show(ours, theirs, results / "difference.png")
    (results / "difference.json").write_text(json.dumps(theirs["script"]) + "\n")
    print(f"script:  {results / 'difference.json'}")
    return False


def positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def arguments(argv: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m conformance.compare", description=__doc__)
    add = parser.add_argument
    add("file", type=Path, help="a listing, tape, snapshot or .zip")
    add("--machine", type=str.lower, choices=MACHINES, help="default: detected")
    add("--program", metavar="WHICH", help="one of a tape's programs, by its number or its name")
    add("--seed", type=positive, default=1, help="for the player and for RANDOMIZE (default 1)")
    add("--waits", type=positive, default=300, help="where the play ends (default 300)")
    add("--seconds", type=positive, default=600, help="of the machine's time (default 600)")
    add("--time-limit", type=positive, default=TIME_LIMIT, help="the module's, in real seconds")
    add("--flags", default="", help="passed to zxbas2py, as in --flags=--exact")
    add("--results", type=Path, default=RESULTS, help="the folder for the picture and the script")
    return parser.parse_args(argv)


def main(argv: list[str] | None = None) -> int:
    options = arguments(argv)
    data, name, suffix = options.file.read_bytes(), options.file.name, options.file.suffix
    loaded = load(data, name, MACHINES.get(options.machine), options.program)
    if loaded.why_rewritten:
        print(loaded.note())
    flags = shlex.split(options.flags)
    if loaded.program.state:  # no tape can hold the place that a snapshot has reached
        data, suffix = loaded.data, loaded.suffix
    elif options.program:
        flags += ["--program", options.program]

    record = record_on_rom(loaded, options.seed, options.waits, options.seconds)
    script, expect = record["script"], digest(record)
    case = Case(name, "", loaded.machine, suffix, data, script, expect, seconds=record["seconds"])
    if not compare(case, loaded, flags, options.results, options.time_limit):
        return 1
    screens = {crc for _, crc in record["waits"]} | {expect["screen"]}
    print(
        f"{name} matches the {loaded.program.dialect.title}'s ROM with seed {options.seed}. "
        f"Waits: {len(expect['waits'])}; distinct screens: {len(screens)}; "
        f"{difference.report_text(expect['report'])}."
    )
    return 0


if __name__ == "__main__":
    run_command(main)
