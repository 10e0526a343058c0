"""What the playground calls. This runs in the browser, and takes and gives only plain data."""

import base64
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

from zxbas2py import sources
from zxbas2py.chain import Chain, default_file_names
from zxbas2py.debugger import playing
from zxbas2py.debugger.workbench import Workbench
from zxbas2py.errors import TranslationError
from zxbas2py.games import game_at
from zxbas2py.options import Options
from zxbas2py.sources.program import BasicProgram
from zxbas2py.web.highlight import ColouredRow, basic_rows, python_rows

Data = dict[str, Any]

_FLAG_ADVICE = "; --keep-going"  # the playground has no flags
_ROW = re.compile(r"\brow (\d+)")
_LINE = re.compile(r"\blines? (\d+)")


def open_file(name: str, content: str, number: int) -> Data:
    """The listing of one of a file's programs, counted from 0, with the names of them all."""
    data = base64.b64decode(content)
    try:
        programs = sources.read_programs(data, name)
    except TranslationError as error:
        return {"error": f"{name}: {error}"}
    listing = sources.write_listing(programs[number])
    return {"basic": listing, "programs": [program.name.strip() for program in programs]}


def translate(work: Mapping[str, Any]) -> Data:
    """The Python, the coloured rows and the problems for a `Work`, as types.d.ts has it."""
    basic = work["basic"]
    result: Data = {"python": None, "followers": []}
    if not basic.strip():
        return result | {"rows": basic_rows(basic), "problems": []}
    numbers: dict[int, int] = {}
    try:
        chain = _chain(work)
        typed = chain.programs[0]
        numbers = {line.file_line: line.number for line in typed.lines if line.file_line}
        modules, warnings = chain.translate_all()
        (_, python), *followers = ((name, module.python) for name, module in modules.items())
        result = {"python": python, "followers": followers, "machine": typed.dialect.title}
        result["editsItself"] = any(module.edits_itself for module in modules.values())
        messages = [(warning, False) for warning in warnings]
    except TranslationError as error:
        messages = [(message, True) for message in re.split(r"\n(?=\S)", str(error))]

    rows = basic_rows(basic, numbers)
    problems = [
        {"row": _row_of(message, rows), "text": message.partition(_FLAG_ADVICE)[0], "fatal": fatal}
        for message, fatal in messages
    ]
    return result | {"rows": rows, "problems": problems}


def launcher(work: Mapping[str, Any], is_debugged: bool) -> str:
    """A module that stands in for the game, in a worker that also has the translator."""
    # JavaScript's null comes as an object of Pyodide's, which is false but has no literal.
    plain = {key: value or None for key, value in work.items()} | {"basic": work["basic"]}
    call = f"play_with_translator({plain!r}, __file__, {is_debugged})"
    return f"from zxbas2py.web.workbench import play_with_translator\n\n{call}\n"


def play_with_translator(work: Mapping[str, Any], path: str, is_debugged: bool) -> NoReturn:
    """Play as `--debug` or `--run` do. A mended listing goes among the saves."""
    workbench = Workbench(_chain(work), path, Path("game"))
    sys.exit(playing.debug(workbench) if is_debugged else playing.follow(workbench))


def check_python(text: str) -> Data:
    problems = []
    try:
        compile(text, "game.py", "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        row = getattr(error, "lineno", None)
        words = getattr(error, "msg", str(error))
        problems.append(
            {"row": row, "text": f"row {row}: {words}" if row else words, "fatal": True}
        )
    return {"rows": python_rows(text), "problems": problems}


def page(game: Mapping[str, Any], parts: Mapping[str, str]) -> bytes:
    """What `--web` would write, made from the playground's own parts."""
    from zxbas2py.web import pages  # Jinja2 would slow the start of every visit

    modules = {name: base64.b64decode(content) for name, content in game["modules"]}
    needed = {n: base64.b64decode(part) for n, part in parts.items() if n != pages.TRANSLATOR}
    return pages.game_page(pages.Game(game["title"], modules), needed)


def _chain(work: Mapping[str, Any]) -> Chain:
    """The typed listing, with the rest of the tape that it was opened from."""
    data, name = work["basic"].encode("utf-8-sig", errors="replace"), f"{work['name']}.bas"
    programs = sources.read_programs(data, name, machine=work["machine"] or None)[:1]
    if work["file"]:
        programs = _with_its_tape(programs[0], work["file"])
    options = Options(exact=bool(work["exact"]))
    return Chain(programs, default_file_names(len(programs)), options, name)


def _with_its_tape(typed: BasicProgram, file: Mapping[str, Any]) -> list[BasicProgram]:
    """The typed program with what its listing lacks: the rest of its tape, or a snapshot."""
    held = sources.read_programs(base64.b64decode(file["base64"]), file["name"])
    original, *later = game_at(held, file["program"]).programs
    is_unedited = all(
        getattr(typed, part) == getattr(original, part)
        for part in ("dialect", "stored", "variables", "start")
    )
    if is_unedited:
        return [replace(original, lines=typed.lines), *later]  # which know their rows
    return [replace(typed, tape=original.tape, from_tape=original.from_tape), *later]


def _row_of(message: str, rows: Sequence[ColouredRow]) -> int | None:
    """The row, from 1, of the first place that a message names."""
    heading = message.partition("\n")[0]
    if found := _ROW.search(heading):
        return int(found[1])
    if found := _LINE.search(heading):
        return next((at for at, row in enumerate(rows, 1) if row.line == int(found[1])), None)
    return None
