"""What the playground calls. This runs in the browser, and takes and gives only plain data."""

import base64
import json
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from pathlib import Path
from typing import Any, NoReturn

from zxbas2py import sources
from zxbas2py.chain import Chain
from zxbas2py.debugger import playing
from zxbas2py.debugger.workbench import Workbench
from zxbas2py.errors import TranslationError
from zxbas2py.games import game_at
from zxbas2py.options import Options
from zxbas2py.sources.media.tape_writer import spectrum_blocks
from zxbas2py.sources.program import BasicProgram, Line
from zxbas2py.web.highlight import basic_rows, python_rows
from zxruntime.hosts.browser.page import Page
from zxruntime.hosts.browser.wording import for_page

Data = dict[str, Any]


def open_file(name: str, content: str, number: int) -> Data:
    """The listing of one of a file's programs, counted from 0, with the names of them all."""
    try:
        programs = sources.read_programs(base64.b64decode(content), name)
    except TranslationError as error:
        return {"error": f"{name}: {error}"}
    listing = sources.write_listing(programs[number])
    return {"basic": listing, "programs": [program.name.strip() for program in programs]}


def translate(work: Mapping[str, Any]) -> Data:
    """The Python, the coloured rows and the problems for a `Work`, as types.d.ts has it."""
    result: Data = {"python": None, "followers": []}
    lines: Sequence[Line] = ()
    try:
        chain, _ = _chain(work)
        lines, machine = chain.programs[0].lines, chain.programs[0].dialect.title
        modules, messages = chain.translate_all()
        (_, python), *followers = ((name, module.python) for name, module in modules.items())
        result = {"python": python, "followers": followers, "machine": machine}
        result["editsItself"] = any(module.edits_itself for module in modules.values())
    except TranslationError as error:
        messages = re.split(r"\n(?=\S)", str(error)) if work["basic"].strip() else []
    result["shadowsImport"] = work["name"].lower() in sys.stdlib_module_names
    problems = [for_page(message) for message in messages]
    return result | {"rows": basic_rows(work["basic"], lines), "problems": problems}


def play(path: str) -> NoReturn:
    """Play the `Work` beside a stand-in module, as `--debug` or `--run` would."""
    work = json.loads(Path(path).with_suffix(".json").read_bytes())
    chain, places = _chain(work)
    bench = Workbench(chain, path, Path("game"))

    def show(line: int, codes: bytes, is_first: bool) -> None:
        program, text = places[bench.loaded], bench.spell(codes)
        Page().send("mended", program=program, line=line, text=text, isFirst=is_first)

    sys.exit(playing.debug(bench, show) if work["isDebugged"] else playing.follow(bench))


def check_python(text: str) -> Data:
    problems = []
    try:
        compile(text, "game.py", "exec", dont_inherit=True)
    except SyntaxError as error:
        problems.append(f"row {error.lineno or 1}: {error.msg}")
    return {"rows": python_rows(text), "problems": problems}


def page(game: Mapping[str, Any], parts: Mapping[str, str]) -> bytes:
    """What `--web` would write, made from the playground's own parts."""
    from zxbas2py.web import pages  # Jinja2 would slow the start of every visit

    modules = {name: base64.b64decode(content) for name, content in game["modules"]}
    needed = {n: base64.b64decode(part) for n, part in parts.items() if n != pages.TRANSLATOR}
    picture = base64.b64decode(game.get("picture", ""))
    return pages.game_page(pages.Game(game["title"], modules, picture=picture), needed)


def _chain(work: Mapping[str, Any]) -> tuple[Chain, list[int]]:
    """The listing and the rest of its tape, as edited, with each program's number in the file."""
    source, file, options = f"{work['name']}.bas", work["file"], Options(exact=work["exact"])

    def read(listing: str) -> BasicProgram:
        data = listing.encode("utf-8-sig", errors="replace")
        return sources.read_programs(data, source, machine=work["machine"] or None)[0]

    if not file:
        return Chain([read(work["basic"])], ["game.py"], options, source), [0]
    held = sources.read_programs(base64.b64decode(file["base64"]), file["name"])
    edited = list(held)
    for key, listing in [*file.get("listings", {}).items(), (file["program"], work["basic"])]:
        try:
            edited[int(key)] = _edited(held[int(key)], read(listing))
        except TranslationError as error:  # which is reported if the program is needed
            edited[int(key)] = replace(held[int(key)], lines=(), damage=str(error))
    programs, places, _, merged = game_at(edited, file["program"])
    for at in merged:  # MERGE takes its lines from the tape's blocks
        old = held[at].block, spectrum_blocks(held[at])[1]
        new = dict(zip(old, spectrum_blocks(edited[at]), strict=True))
        programs = [replace(p, tape=tuple(new.get(b, b) for b in p.tape)) for p in programs]
    names = ["game.py", *(f"game_{place + 1}.py" for place in places[1:])]
    return Chain(programs, names, options, source), places


def _edited(old: BasicProgram, typed: BasicProgram) -> BasicProgram:
    """The typed program with what its listing lacks: its place on a tape, or a snapshot."""
    listed = attrgetter("dialect", "stored", "variables", "start")
    if listed(typed) == listed(old):
        return replace(old, lines=typed.lines)  # which know their rows
    place = {part: getattr(old, part) for part in ("tape", "from_tape", "member", "block")}
    return replace(typed, **place)
