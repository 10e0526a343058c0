"""The Python API."""

import os
from pathlib import Path

from zxbas2py.errors import TranslationError
from zxbas2py.options import Options
from zxbas2py.pipeline import Translation, compile_program
from zxbas2py.sources import read_programs
from zxbas2py.sources.program import choose


def translate(
    source: str | bytes | os.PathLike[str],
    *,
    name: str | None = None,
    machine: str | None = None,
    notation: str | None = None,
    program: int | str | None = None,
    start: int | None = None,
    flat: bool = False,
    exact: bool = False,
    python_numbers: bool = False,
    listing: bool = False,
    keep_going: bool = False,
    names: str | os.PathLike[str] = "",
) -> Translation:
    """Translate a listing's text, a file's bytes, or the file at a path.

    `name` is what the module calls its source. `names` is a names file's text, or its path. The
    rest are as on the command line. Raises TranslationError for input that cannot be translated,
    and OSError if a file is unreadable.
    """
    if exact and python_numbers:
        raise TranslationError("choose exact or python_numbers, not both")
    if start is not None and start < 0:
        raise TranslationError(f"start={start} is not a line number")
    if isinstance(source, str) and os.path.isfile(source):
        raise TranslationError(f"a str is a listing's text: for the file, pass Path({source!r})")
    if isinstance(names, str) and os.path.isfile(names):
        raise TranslationError(f"a str is a names file's text: for the file, pass Path({names!r})")
    if isinstance(source, os.PathLike):
        name, source = name or Path(source).name, Path(source)
    name = name or "program.bas"
    data = source.encode("utf-8-sig", errors="replace") if isinstance(source, str) else source
    programs = read_programs(data, name, machine=machine, notation=notation)
    chosen = programs[choose(programs, None if program is None else str(program))]
    content = names.encode(errors="replace") if isinstance(names, str) else Path(names).read_bytes()
    options = Options(
        flat=flat,
        exact=exact,
        python_numbers=python_numbers,
        listing=listing,
        keep_going=keep_going,
        start=start,
        names=content,
    )
    return compile_program(chosen, options, source_name=name)
