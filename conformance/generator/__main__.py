"""Run generated programs on the ROMs and in translation, and reduce those that differ."""

import argparse
import multiprocessing
from collections import Counter
from pathlib import Path

from conformance import reference
from conformance.errors import run_command
from conformance.generator.games import generate
from conformance.generator.reducer import reduce
from conformance.generator.trial import Verdict, judge, on_the_rom
from conformance.rom import as_probe


def options_for(seed: int) -> dict[str, bool]:
    """Most programs are translated with no flags."""
    return {18: {"flat": True}, 19: {"exact": True}}.get(seed % 20, {})


def trial(job: tuple[str, int]) -> tuple[str, int, Verdict]:
    machine, seed = job
    listing, script = generate(machine, seed)
    return machine, seed, judge(listing, on_the_rom(machine, listing, script), options_for(seed))


def save_reduced(machine: str, seed: int, kind: str, folder: Path) -> Path:
    """Write the smallest listing that still has this kind of fault, as a probe."""
    listing, script = generate(machine, seed)
    seconds = on_the_rom(machine, listing, script)["seconds"] + 1  # so that no loop runs for long

    def is_faulty(text: str) -> bool:
        record = on_the_rom(machine, text, script, seconds)
        return judge(text, record, options_for(seed)).kind == kind

    listing = reduce(listing, is_faulty)
    record = on_the_rom(machine, listing, script, seconds)
    path = folder / machine / f"generated-{seed}.bas"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(listing)
    path.with_suffix(".json").write_text(as_probe(record["script"], record))
    return path


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m conformance.generator", description=__doc__)
    parser.add_argument("machines", nargs="+", choices=reference.MACHINES)
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument("--count", type=int, default=100, help="of programs, for each machine")
    parser.add_argument("--reduce", type=int, default=3, metavar="N", help="the first N faults")
    parser.add_argument("--into", type=Path, default=Path("dist/faults"), metavar="FOLDER")
    parser.add_argument("--jobs", type=int, help="processes; the default is one for each core")
    parser.add_argument("--print", action="store_true", help="only print the programs")
    return parser.parse_args()


def main() -> int:
    given = arguments()
    seeds = range(given.first, given.first + given.count)
    jobs = [(machine, seed) for seed in seeds for machine in given.machines]
    if given.print:
        print(*(generate(*job).listing for job in jobs), sep="\n", end="")
        return 0
    counts: Counter[str] = Counter()
    faults = []
    with multiprocessing.Pool(given.jobs, maxtasksperchild=50) as pool:
        for machine, seed, verdict in pool.imap(trial, jobs, chunksize=5):
            counts[verdict.kind] += 1
            if verdict.is_fault:
                faults.append((machine, seed, verdict.kind, given.into))
                print(f"FAIL {machine} {seed}: {verdict.kind}: {verdict.detail[:160]}", flush=True)
        reducing = [pool.apply_async(save_reduced, fault) for fault in faults[: given.reduce]]
        for result in reducing:
            path = result.get()
            print(f"\n{path}:\n{path.read_text()}", flush=True)
    print(f"{counts['same']} passed, {len(faults)} failed, {counts['unusable']} skipped")
    return 1 if faults or not counts["same"] else 0


if __name__ == "__main__":
    run_command(main)
