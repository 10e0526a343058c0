"""A job, which is the work to do for one source file, and its result."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from zxbas2py.command import files, targets
from zxbas2py.command.arguments import STANDARD_OUTPUT, Request
from zxbas2py.command.messages import about, explain, shown
from zxbas2py.web.site import Exhibit

_SUFFIXES = {"bundle": ".pyz", "web": ".html", "basic": ".bas"}  # by action


@dataclass
class Result:
    """The outcome of a job. Its texts are ready to show."""

    source: Path
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # without the source's name, for counting
    summaries: list[str] = field(default_factory=list)  # what was written, a line for each game
    stats: Mapping[str, int] | None = None
    play: Callable[[], int] | None = None  # for --run and --debug; it returns the exit status
    error: str = ""
    status: int = 0
    found_program: bool = False
    exhibits: list[Exhibit] = field(default_factory=list)  # for --site

    def note(self, text: str) -> None:
        self.notes.append(about(self.source, f"note: {text}"))

    def warn(self, *warnings: str, subject: str = "") -> None:
        self.warnings += warnings
        self.notes += [f"{subject or shown(self.source)}: warning: {text}" for text in warnings]


@dataclass(frozen=True)
class Job:
    source: Path
    request: Request
    target: Path | None  # None is standard output
    renamed: str = ""  # why the target is not the obvious one
    taken: frozenset[str] = frozenset()  # see `targets.choose`
    makes_folder: bool = False  # whether to make the target's folder if it is not there
    game: str = ""  # what messages call the game, if the source holds several

    @property
    def subject(self) -> str:
        """How messages name the job."""
        return shown(f"{self.source}: {self.game}" if self.game else self.source)

    @property
    def owner(self) -> str:
        return files.owner_of(self.source)


Work = Callable[[Job, Result], None]


def attempt(work: Work, job: Job) -> Result:
    """Do the job. An error is returned in the result, with the warnings that led up to it."""
    result = Result(job.source)
    try:
        work(job, result)
    except BrokenPipeError:
        raise
    except Exception as error:
        result.error, result.status = explain(error)
    return result


def job_for(source: Path, request: Request, folder: Path, taken: set[str]) -> Job:
    """A job that writes in `folder`, under a name of our choosing."""
    suffix = _SUFFIXES.get(request.action or "", ".py")
    target, renamed = targets.choose(source, folder, suffix, taken)
    return Job(source, request, target, "" if request.action in ("run", "debug") else renamed)


def single_job(request: Request) -> Job:
    """The job for a request that names one file."""
    source, output = request.sources[0], request.output
    printed = request.action in ("list", "basic", "ir")
    if output == STANDARD_OUTPUT or (printed and output is None):
        return Job(source, request, None)
    if output is None:
        return job_for(source, request, source.parent, {targets.key(source)})
    if not printed and (os.path.isdir(output) or output.endswith(("/", os.sep))):
        return replace(job_for(source, request, Path(output), set()), makes_folder=True)
    return Job(source, request, Path(output))
