"""The progress bar, and a collection's closing tables. Users' text is `Text`, and never markup."""

import multiprocessing
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Column, Table
from rich.text import Text

from zxbas2py.command.jobs import Result
from zxbas2py.command.messages import about, shown, shown_lines
from zxbas2py.notices import kind_of

_PIPED_WIDTH = 160  # a log is searched, so its rows had better not wrap


@contextmanager
def progress_bar(title: str, console: Console | None = None) -> Iterator[Callable[[float], None]]:
    """Gives a function that shows the fraction done. The bar appears at its first call."""
    bar = Progress(
        console=console or _console(),
        transient=True,
        auto_refresh=False,  # its thread would not survive the fork that starts a worker
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task = bar.add_task(title, total=1)

    def show(done: float) -> None:
        if bar.console.is_terminal and not multiprocessing.parent_process():
            bar.start()
            bar.update(task, completed=done, refresh=True)

    try:
        yield show
    finally:
        bar.live.stop()


def watch(results: Iterable[Result], total: int) -> list[Result]:
    """Gather the results under a progress bar, showing each one's messages as it comes."""
    console, gathered = _console(), []
    with progress_bar(f"Translating {total:,} files", console) as show:
        show(0)
        for result in results:
            gathered.append(result)
            lines = result.notes + result.summaries
            if "\n" in result.error:  # the table has room for one line
                lines.append(about(result.source, result.error))
            for line in lines:
                console.print(Text(shown_lines(line)), soft_wrap=True)
            show(len(gathered) / total)
    return gathered


def show_tables(results: Sequence[Result]) -> None:
    kinds = [[kind_of(warning) for warning in result.warnings] for result in results]
    counts = Counter(kind for own in kinds for kind in own).most_common()
    rows = [(kind, count, sum(kind in own for own in kinds)) for kind, count in counts]
    numbers = (Column(title, justify="right") for title in ("Warnings", "Files"))
    _show_table([Column("Kind of warning"), *numbers], rows)
    failures = [(r.source, r.error.partition("\n")[0]) for r in results if r.status]
    _show_table([Column(title, overflow="fold") for title in ("Failed", "Why")], failures)


def _show_table(columns: Sequence[Column], rows: Sequence[Sequence[object]]) -> None:
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(shown(cell)) for cell in row))
    if rows:
        _console().print(table)


def _console() -> Console:
    console = Console(stderr=True)
    if not console.is_terminal:
        console.width = _PIPED_WIDTH
    return console
