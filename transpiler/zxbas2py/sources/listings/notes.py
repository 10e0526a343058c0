"""The warnings that reading a listing gives."""

import re

from zxbas2py.notices import Notice, excerpt, some
from zxbas2py.sources.listings.looks import COMMAND, Row

_MOST_OF_A_KIND = 10
_MAY_BE_LINE = re.compile(rf"\s*+(?:[0-9]+ *+(?i:{COMMAND})|{COMMAND})(?![a-z])")


class Notes:
    def __init__(self) -> None:
        self._warnings: list[Notice] = []
        self._lines: dict[tuple[str, str], dict[str, None]] = {}  # by kind and message
        self.skipped: list[Row] = []

    def warn(self, kind: str, message: str) -> None:
        self._warnings.append(Notice(kind, message))

    def about_line(self, kind: str, number: int, message: str) -> None:
        """Lines with the same message share one warning."""
        self._lines.setdefault((kind, message), {})[str(number)] = None

    def skip(self, *rows: Row) -> None:
        self.skipped += (row for row in rows if re.search(r"\w", row.text))

    def warnings(self, kept: set[int]) -> tuple[str, ...]:
        """All warnings. `kept` holds the lines of the file on which program lines start."""
        runs: list[list[Row]] = []
        for row in sorted(self.skipped, key=lambda row: row.place):
            if not runs or not kept.isdisjoint(range(runs[-1][-1].place + 1, row.place)):
                runs.append([])
            runs[-1].append(row)
        about = (
            Notice(kind, f"line{'s' * (len(numbers) > 1)} {some(list(numbers))}: {message}")
            for (kind, message), numbers in self._lines.items()
        )
        skipped = [_skipped(run) for run in runs[:_MOST_OF_A_KIND]]
        if rest := runs[_MOST_OF_A_KIND:]:
            skipped.append(_skipped([row for run in rest for row in run], "more text"))
        return (*skipped, *dict.fromkeys(self._warnings), *about)


def _skipped(rows: list[Row], what: str = "text") -> Notice:
    first, last = rows[0], rows[-1]
    where = f"lines {first.place} to {last.place}" if last.place > first.place else None
    text = excerpt(first.text)
    if len(rows) > 1 or len(first.text) > 80:
        text += " to " + excerpt(last.text if len(last.text) < 80 else "..." + last.text[-36:])
    message = f"skipped {what} in {where or f'line {first.place}'} of the file: {text}"
    if lines := [excerpt(row.text) for row in rows if _MAY_BE_LINE.match(row.text)]:
        message += f", with what might be program lines: {some(lines)}"
    return Notice("skipped text", message)
