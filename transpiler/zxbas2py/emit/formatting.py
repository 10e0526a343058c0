"""The one call to black, which has no stable API.

`unparse` writes a statement to a row, and most rows are already as black would write them. Black is
slow, so it is given only the others, each as a module of its own. Half of those are a plain call,
whose layout needs no search.
"""

import ast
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
_CALL = re.compile(r"(?P<head>(?:[\w.]+ = )?[\w.]+\()(?P<inside>.+)(?P<tail>\)(?:  # [\d: to]+)?)")
# The rows that must come before a clause for it to parse.
_OPENINGS = {"elif": "if _:\n    pass\n", "case": "match _:\n    "}


def formatted(source: str) -> str:
    """What black would make of a module from `unparse`."""
    return _ROW_OR_BLOCK.sub(_formatted_row, source)


def _formatted_row(row: re.Match[str]) -> str:
    indent, code = row["indent"], row["code"]
    if code is None:
        return row[0]
    width = WIDTH - len(indent)
    if _RESTYLED.search(code):
        rows = _statement_rows(code, width)
    elif _most_columns(code) <= width:
        return row[0]
    else:
        rows = _call_rows(code, width) or _statement_rows(code, width)
    return "\n".join(indent + part for part in rows)


def _most_columns(text: str) -> int:
    """A character outside ASCII may take two."""
    return 2 * len(text) - len(text.encode("ascii", errors="ignore"))


def _call_rows(code: str, width: int) -> list[str] | None:
    """A call with its arguments on one row, or else on a row each. None if it is not so simple."""
    parts = _CALL.fullmatch(code)
    if not parts or len(code) <= width:
        return None
    match ast.parse(code).body:
        case [ast.Expr(ast.Call() as call) | ast.Assign(_, ast.Call() as call)]:
            given: list[ast.expr | ast.keyword] = [*call.args, *call.keywords]
        case _:
            return None
    arguments = [code.encode()[each.col_offset : each.end_col_offset].decode() for each in given]
    inner = [f"    {parts['inside']}"]
    if len(inner[0]) > width and arguments[1:]:
        inner = [f"    {argument}," for argument in arguments]
    rows = [parts["head"], *inner, parts["tail"]]
    is_whole = ", ".join(arguments) == parts["inside"]
    return rows if is_whole and max(map(_most_columns, rows)) <= width else None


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
