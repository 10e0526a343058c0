"""A collection's progress bar and its closing table. Users' text is `Text`, and never markup."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn
from rich.table import Column, Table
from rich.text import Text

from zxbas2py.command.jobs import Result
from zxbas2py.command.messages import about, shown, shown_lines

_PIPED_WIDTH = 160  # a log is searched, so its rows had better not wrap


def watch(results: Iterable[Result], total: int) -> list[Result]:
    """Gather the results under a progress bar, showing each one's messages as it comes."""
    console, gathered = _console(), []
    progress = Progress(
        "Translating",
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        console=console,
        transient=True,
        auto_refresh=False,  # its thread would not survive the fork that starts a worker
        redirect_stdout=False,
        redirect_stderr=False,
        disable=not console.is_terminal,
    )
    with progress:
        task = progress.add_task("", total=total)
        for result in results:
            gathered.append(result)
            lines = [*result.notes, result.summary] if result.summary else result.notes
            if "\n" in result.error:  # the table has room for one line
                lines = [*lines, about(result.source, result.error)]
            for line in lines:
                console.print(Text(shown_lines(line)), soft_wrap=True)
            progress.update(task, advance=1, refresh=True)
    return gathered


def show_failures(failures: Sequence[Result]) -> None:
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
