"""The one call to black, which has no stable API.

`unparse` writes a statement to a row, and most rows are already as black would write them. Black is
slow, so it is given only the others, each as a module of its own.
"""

import re

from zxbas2py.emit.unparse import FREE_LAYOUT, KEEP_LAYOUT, WIDTH

_ROW_OR_BLOCK = re.compile(
    rf"^ *{KEEP_LAYOUT}\n(?:.*\n)*? *{FREE_LAYOUT}$"
    r'|^\w+ = """[^"]*"""$'
    r"|^(?P<indent> *)(?P<code>[^#\s].*)$",
    re.MULTILINE,
)
# Black has its own rules for a power, an escape, and a space at the end of a docstring.
_RESTYLED = re.compile(r'\*\*|\\|""" | """')
# The rows that must come before a clause for it to parse.
_OPENINGS = {"elif": "if _:\n    pass\n", "case": "match _:\n    "}


def formatted(source: str) -> str:
    """What black would make of a module from `unparse`."""
    return _ROW_OR_BLOCK.sub(_formatted_row, source)


def _formatted_row(row: re.Match[str]) -> str:
    indent, code = row["indent"], row["code"]
    if code is None:
        return row[0]
    # A character outside ASCII may take two columns.
    width = len(row[0]) + len(code) - len(code.encode("ascii", errors="ignore"))
    if width <= WIDTH and not _RESTYLED.search(code):
        return row[0]
    return "\n".join(indent + part for part in _statement_rows(code, WIDTH - len(indent)))


def _statement_rows(code: str, width: int) -> list[str]:
    """A simple statement, or the header of a compound one, in that many columns."""
    if not re.search(r":(  # [\d: to]+)?$", code):
        return _black(code, width)
    keyword = code.split()[0]
    before = _OPENINGS.get(keyword, "")
    *rows_before, indent = before.split("\n")
    body = ["    case _:", "        pass"] if keyword == "match" else [indent + "    pass"]
    rows = _black("\n".join([before + code, *body]), width + len(indent))
    return [row.removeprefix(indent) for row in rows[len(rows_before) : -len(body)]]


def _black(source: str, width: int) -> list[str]:
    import black  # slow to import, and a module of short rows does not need it
    from black.mode import TargetVersion

    mode = black.Mode({TargetVersion.PY311}, line_length=width)
    return black.format_str(source + "\n", mode=mode).split("\n")[:-1]
