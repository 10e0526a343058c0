"""Finding the files of a collection, and running their jobs on all cores."""

import multiprocessing
import os
import signal
import threading
from bisect import bisect
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from zxbas2py.command import files, targets
from zxbas2py.command.arguments import Request
from zxbas2py.command.folders import MANIFEST, read_manifest
from zxbas2py.command.jobs import Job, Result, Work, attempt, job_for
from zxbas2py.command.messages import BAD_INPUT, INTERNAL_FAULT

# The suffixes that promise a program. Where sources share a stem, the earliest gets the plain name.
_TAPES, _RARE_TAPES = (".tap", ".tzx", ".p", ".81", ".p81"), (".pzx", ".t81", ".csw")
_SNAPSHOTS, _DISKS = (".szx", ".sna"), (".dsk", ".trd", ".scl")
_SUFFIXES = (".bas", ".b81", *_TAPES, ".zip", ".txt", *_SNAPSHOTS, *_DISKS, *_RARE_TAPES)
# What zxbas2py and its games write.
_OUR_FILES = (".py", ".pyz", ".pyc", ".dot")
_OUR_FOLDERS = ("__pycache__", ".saves")


class Collection:
    """The files that a request names, with everything below its folders."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.unreadable: list[Result] = []
        # A program is told by its content, so any file in a folder is tried. But it is no failure
        # for a picture or a note to hold none.
        self.optional: set[Path] = set()
        found: dict[str, tuple[Path, Path]] = {}
        for named in request.sources:
            for source, below in self._walk(named) if os.path.isdir(named) else [(named, Path())]:
                found.setdefault(os.path.realpath(source), (source, below))
        self.optional -= set(request.sources)
        self.files = list(found.values())  # each with the subfolder that it was found in

    def jobs(self) -> list[Job]:
        """A job for each file. No two jobs have the same target."""
        request, jobs = self.request, []
        taken = {targets.key(source) for source, _ in self.files}
        for source, below in sorted(self.files, key=lambda file: _rank(file[0])):
            folder = Path(request.output, below) if request.output else source.parent
            job = job_for(source, request, folder, taken)
            assert job.target
            taken.add(targets.key(job.target))
            jobs.append(replace(job, makes_folder=bool(request.output)))

        # A job's further programs take names such as game_2.py, so it must know which are taken.
        keys = sorted(taken)
        for at, job in enumerate(jobs):
            stem = os.path.splitext(targets.key(job.target or job.source))[0]
            longer = keys[bisect(keys, f"{stem}_") : bisect(keys, f"{stem}`")]  # ` follows _
            jobs[at] = replace(job, taken=frozenset(longer))
        return jobs

    def passes_over(self, result: Result) -> bool:
        """True if the file holds no program, and its name did not promise one."""
        has_no_program = result.status == BAD_INPUT and not result.found_program
        return has_no_program and result.source in self.optional

    def _walk(self, top: Path) -> Iterator[tuple[Path, Path]]:
        def refused(error: OSError) -> None:
            reason = f"cannot read it: {error.strerror}"
            self.unreadable.append(Result(Path(error.filename), error=reason, status=BAD_INPUT))

        written, seen = {top / name for name in read_manifest(top)}, set()
        for folder, folders, names in os.walk(top, onerror=refused, followlinks=True):
            is_site = MANIFEST in names and Path(folder) != top  # or a playground
            if is_site or (real := os.path.realpath(folder)) in seen:
                folders.clear()
                continue
            seen.add(real)
            folders[:] = sorted(n for n in folders if n[0] != "." and not n.endswith(_OUR_FOLDERS))
            for path in sorted(Path(folder, name) for name in names if name[0] != "."):
                suffix = path.suffix.lower()
                is_ours = suffix in _OUR_FILES or (suffix == ".html" and files.stamp_on(path))
                if not (is_ours or path in written or files.is_device(path)):
                    if suffix not in _SUFFIXES:
                        self.optional.add(path)
                    yield path, Path(folder).relative_to(top)


def _rank(source: Path) -> tuple[int, Path]:
    suffix = source.suffix.lower()
    return _SUFFIXES.index(suffix) if suffix in _SUFFIXES else len(_SUFFIXES), source


def results(jobs: Sequence[Job], work: Work) -> Generator[Result, None, None]:
    """Each job's result as it finishes, even if some job kills its process."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    workers = min(cores or 1, len(jobs), 61)  # the most that Windows allows
    while jobs:
        lost = yield from _pooled(jobs, work, workers)
        # One death takes the whole pool with it. The culprit is among the first few that were lost.
        suspects, jobs = lost[:workers], lost[workers:]
        for job in suspects:
            if (yield from _pooled([job], work, 1)):
                reason = "its process was killed, perhaps for want of memory"
                yield Result(job.source, error=reason, status=INTERNAL_FAULT)


def _pooled(jobs: Sequence[Job], work: Work, workers: int) -> Generator[Result, None, list[Job]]:
    """Returns the jobs that were lost because a process died, in their order."""
    unfinished = dict(enumerate(jobs))
    with ProcessPoolExecutor(workers, initializer=_follow_parent) as pool:
        try:
            places = {}
            with suppress(BrokenProcessPool):
                for at, job in enumerate(jobs):
                    places[pool.submit(attempt, work, job)] = at
            for future in as_completed(places):
                if not isinstance(future.exception(), BrokenProcessPool):
                    del unfinished[places[future]]
                    yield future.result()
        except BaseException:
            for worker in multiprocessing.active_children():
                worker.terminate()
            raise
    return list(unfinished.values())


def _follow_parent() -> None:
    """A worker leaves signals to its parent, and ends when that does, however it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(INTERNAL_FAULT)
