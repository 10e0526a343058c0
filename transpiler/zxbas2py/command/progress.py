"""Progress bars, and a collection's closing tables. Users' text is `Text`, and never markup."""

import multiprocessing
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    ProgressColumn,
    TaskProgressColumn,
    TimeElapsedColumn,
)
from rich.table import Column, Table
from rich.text import Text

from zxbas2py.command.jobs import Result
from zxbas2py.command.messages import about, shown, shown_lines
from zxbas2py.notices import kind_of

_PIPED_WIDTH = 160  # a log is searched, so its rows had better not wrap


def _bar(console: Console, title: str, count: ProgressColumn) -> Progress:
    return Progress(
        title,
        BarColumn(),
        count,
        TimeElapsedColumn(),
        console=console,
        transient=True,
        auto_refresh=False,  # its thread would not survive the fork that starts a worker
        redirect_stdout=False,
        redirect_stderr=False,
        disable=not console.is_terminal,
    )


@contextmanager
def listening() -> Iterator[Callable[[float], None] | None]:
    """A bar that appears once a recording is being read, unless a collection has its own."""
    bar = _bar(_console(), "Reading the tape", TaskProgressColumn())
    task = bar.add_task("", total=1)

    def show(done: float) -> None:
        bar.start()
        bar.update(task, completed=done, refresh=True)

    try:
        yield None if bar.disable or multiprocessing.parent_process() else show
    finally:
        bar.live.stop()


def watch(results: Iterable[Result], total: int) -> list[Result]:
    """Gather the results under a progress bar, showing each one's messages as it comes."""
    console, gathered = _console(), []
    with _bar(console, "Translating", MofNCompleteColumn()) as progress:
        task = progress.add_task("", total=total)
        for result in results:
            gathered.append(result)
            lines = result.notes + result.summaries
            if "\n" in result.error:  # the table has room for one line
                lines.append(about(result.source, result.error))
            for line in lines:
                console.print(Text(shown_lines(line)), soft_wrap=True)
            progress.update(task, advance=1, refresh=True)
    return gathered


def show_tables(results: Sequence[Result]) -> None:
    if any(result.warnings for result in results):
        _show_warnings(results)
    if failures := [result for result in results if result.status]:
        _show_failures(failures)


def _show_warnings(results: Sequence[Result]) -> None:
    warnings: Counter[str] = Counter()
    sources: Counter[str] = Counter()
    for result in results:
        kinds = [kind_of(warning) for warning in result.warnings]
        warnings.update(kinds)
        sources.update(set(kinds))
    counts = (Column(title, justify="right") for title in ("Warnings", "Files"))
    table = Table("Kind of warning", *counts, box=box.SIMPLE_HEAD, pad_edge=False)
    for kind, count in warnings.most_common():
        table.add_row(kind, str(count), str(sources[kind]))
    _console().print(table)


def _show_failures(failures: Sequence[Result]) -> None:
    columns = (Column(title, overflow="fold") for title in ("Failed", "Why"))
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False)
    for result in failures:
        table.add_row(Text(shown(result.source)), Text(shown(result.error.partition("\n")[0])))
    _console().print(table)


def _console() -> Console:
    console = Console(stderr=True)
    if not console.is_terminal:
        console.width = _PIPED_WIDTH
    return console
