"""The flags, and which of them can go together."""

import argparse
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from zxbas2py.command.files import is_python
from zxbas2py.command.messages import shown
from zxbas2py.options import MACHINES
from zxbas2py.sources import NOTATIONS
from zxbas2py.sources.media.tape_writer import TAPE_SUFFIXES
from zxbas2py.version import __version__
from zxruntime.formats.lines import HIGHEST_LINE
from zxruntime.launch.flags import argument_parser as game_parser

STANDARD_OUTPUT = "-"
_PAGE_FLAGS = ("--keys", "--speed")
_PICTURES = (".png", ".svg", ".pdf", ".jpg", ".jpeg", ".gif")

_TRANSLATION_FLAGS = ("--stats", "--graph", "--names", "--write-names")
# The flags that cannot go with each flag, and those that cannot go with a collection.
_CONFLICTS = {
    "--run": ("-o", "--stats"),
    "--debug": ("-o", "--stats"),
    "--bundle": ("-o -",),
    "--web": ("-o -",),
    "--site": ("-o", *_TRANSLATION_FLAGS, "--program", "--start"),
    "--playground": ("-o", *_TRANSLATION_FLAGS, "--program", "--start"),
    "--list": ("-o", *_TRANSLATION_FLAGS),
    "--basic": _TRANSLATION_FLAGS,
    "--ir": ("--stats",),
    "--stats": ("-o -",),
}
_ONE_PROGRAM_ONLY = ("-o -", "--graph", "--names", "--write-names", "--run", "--debug", "--ir")

_DESCRIPTION = """\
Turn a Sinclair BASIC program (ZX81, ZX Spectrum or TS2068) into a readable
Python module that plays as the machine did."""

_EXAMPLES = """\
examples:
  zxbas2py game.tap                   write game.py, to run with python game.py
  zxbas2py game.bas --run             play it, and leave no file
  zxbas2py game.p --run --terminal --speed original
  zxbas2py game.bas --debug           play it, with the machine's prompt
  zxbas2py side-a.wav                 write a module for each program on a cassette
  zxbas2py tape.tzx --list            see what a tape holds
  zxbas2py tape.tzx --program 2 --basic
  zxbas2py game.bas -o game.tap       write a tape, for an emulator
  zxbas2py game.py --bundle           make game.pyz, to pass on
  zxbas2py game.tap --web             make game.html, to play in a browser
  zxbas2py tapes/ -o modules/         translate a whole collection
  zxbas2py tapes/ --site site/        make a web site that plays them all
  zxbas2py --playground play/         make a page that translates as you type

exit status: 0 done, 1 bad input or a file that cannot be written, 2 a wrong
flag, 70 a fault in zxbas2py. With --run it is the game's own."""


class Request(argparse.Namespace):
    """What the command line asks for."""

    sources: list[Path]
    output: str | None
    force: bool
    include: list[Path]
    graph: Path | None
    names: Path | None
    write_names: Path | None
    stats: bool
    action: str | None  # "run", "debug", "bundle", "web", "list", "basic" or "ir"; None: a module
    folder: Path  # for the actions "site" and "playground"
    machine: str | None
    notation: str | None
    program: str | None
    start: int | None
    keep_going: bool
    flat: bool
    exact: bool
    python_numbers: bool
    listing: bool
    cdn: bool
    pyodide: Path | None
    game_flags: list[str]

    @property
    def given_flags(self) -> set[str]:
        """The flags that were given, of those that can conflict with another."""
        flags = {
            "-o": self.output,
            "-o -": self.output == STANDARD_OUTPUT,
            "--stats": self.stats,
            "--graph": self.graph,
            "--names": self.names,
            "--write-names": self.write_names,
            "--program": self.program is not None,
            "--start": self.start is not None,
            f"--{self.action}": self.action,
        }
        return {flag for flag, value in flags.items() if value}

    @property
    def translation_flag(self) -> str | None:
        """A given flag that applies only when BASIC is translated, if there is one."""
        return next((flag for flag in _TRANSLATION_FLAGS if flag in self.given_flags), None)

    @property
    def is_collection(self) -> bool:
        return len(self.sources) > 1 or any(map(os.path.isdir, self.sources))

    @property
    def is_packed(self) -> bool:
        """True if all of a game's modules go in one file."""
        return self.action in ("bundle", "web")


class _ArgumentParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {shown(message)}\nTry '{self.prog} --help'.\n")


class _ToFolder(argparse.Action):
    """An action that is given a folder to write."""

    def __call__(self, parser: Any, request: Any, value: Any, flag: str | None = None) -> None:
        if not value:
            parser.error(f"{flag} needs a folder's name")
        request.action, request.folder = self.dest, Path(value)


class _PassOn(argparse.Action):
    """Keeps one of a module's own flags for `--run` or `--web`."""

    def __call__(self, parser: Any, request: Any, value: Any, flag: str | None = None) -> None:
        request.game_flags.append(flag if self.nargs == 0 else f"{flag}={value}")


def parse(arguments: Sequence[str]) -> Request:
    """Exits, with a message, unless the arguments make sense together."""
    parser = _parser()
    # Flags may stand between the sources, but the parser that allows it mishandles "--".
    read = parser.parse_args if "--" in arguments else parser.parse_intermixed_args
    request = read(arguments, Request(game_flags=[]))
    if problem := _problem(request):
        parser.error(problem)
    if request.game_flags:
        game_parser().parse_args(request.game_flags)  # to refuse a wrong one before translating
    return request


def _parser() -> argparse.ArgumentParser:
    parser = _ArgumentParser(
        prog="zxbas2py",
        usage="%(prog)s [options] PROGRAM [PROGRAM ...]",
        description=_DESCRIPTION,
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,  # or a new flag could change what an old command means
    )
    parser.add_argument(
        "sources",
        nargs="*",
        type=Path,
        metavar="PROGRAM",
        help="a listing, a page that holds one, a tape (.tap, .tzx, .p and others), a recording"
        " (.wav, .flac, .mp3, .ogg), a disk (.dsk, .trd, .scl, .img), a snapshot (.z80, .sna,"
        " .szx, .z81), or a .zip or a folder",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")

    group = parser.add_argument_group("results")
    group.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="the file or folder to write to, or - for standard output (default: beside PROGRAM);"
        " a .tap, .tzx or .p file gets a tape in place of a module",
    )
    _switch(group, "--force", "replace an edited or foreign file, and keep it as a backup")
    words = "put a module's data file or folder in its bundle or page; may be repeated"
    _path(group, "--include", words, "PATH", action="append", default=[])
    _path(group, "--graph", "also draw the routines and jumps: Mermaid for a .md file, or else DOT")
    words = "also write a file of the module's names, to edit and give to --names"
    _path(group, "--write-names", words)
    _switch(group, "--stats", "also print counts of statements, jumps and states, as JSON")

    actions = parser.add_argument_group("in place of a module").add_mutually_exclusive_group()
    for action, words in (
        ("run", "play it, passing on a module's own flags, such as --terminal and --speed"),
        ("debug", "play it with the machine's prompt: edit lines, step, and CONTINUE"),
        ("bundle", "write one .pyz file that needs only Python; PROGRAM may be an edited .py"),
        ("web", "write one .html file that plays in a browser; likewise from an edited .py"),
        ("list", "show what a tape, a snapshot or a .zip holds"),
        ("basic", "print a clean listing"),
        ("ir", "print the basic blocks that the translator works on"),
    ):
        flag = f"--{action}"
        actions.add_argument(flag, dest="action", action="store_const", const=action, help=words)
    for flag, words in (
        ("--site", "try each program of a collection, and write a web site that plays them"),
        ("--playground", "write a page that translates and plays BASIC; it takes no PROGRAM"),
    ):
        actions.add_argument(flag, action=_ToFolder, metavar="FOLDER", help=words)

    group = parser.add_argument_group("a page's Python (default: Pyodide from npm, got once)")
    group = group.add_mutually_exclusive_group()
    _path(group, "--pyodide", "npm's .tgz file of Pyodide, or its folder", "PATH")
    _switch(group, "--cdn", "write a small page, which loads Pyodide from the internet")

    group = parser.add_argument_group("reading")
    for flag, names in (("--machine", list(MACHINES)), ("--notation", list(NOTATIONS))):
        words = f"{', '.join(names)} (default: detected)"
        group.add_argument(flag, type=str.lower, choices=names, metavar="NAME", help=words)
    words = "one of a tape's programs, by its number or its name"
    group.add_argument("--program", metavar="WHICH", help=words)
    group.add_argument("--start", metavar="LINE", type=_line, help="start as GO TO LINE would")
    _switch(group, "--keep-going", "take a damaged program, or one with bad syntax, as it is")

    group = parser.add_argument_group("translating")
    numbers = group.add_mutually_exclusive_group()
    _switch(numbers, "--exact", "compute in the machine's five-byte numbers, bit for bit")
    _switch(numbers, "--python-numbers", "compute in Python's floats, even where the ROM differs")
    _path(group, "--names", "your own names for variables, FNs and routines")
    _switch(group, "--listing", "put each BASIC line above its Python, as a comment")
    _switch(group, "--flat", "write a plain state machine, with no structure recovered")

    hidden: dict[str, Any] = {"default": argparse.SUPPRESS, "help": argparse.SUPPRESS}
    for own in game_parser()._actions:
        if own.dest != "help":
            parser.add_argument(*own.option_strings, action=_PassOn, nargs=own.nargs, **hidden)
    return parser


def _switch(group: Any, flag: str, words: str) -> None:
    group.add_argument(flag, action="store_true", help=words)


def _path(group: Any, flag: str, words: str, metavar: str = "FILE", **more: Any) -> None:
    group.add_argument(flag, type=Path, metavar=metavar, help=words, **more)


def _line(text: str) -> int:
    if not (text.isdecimal() and int(text) <= HIGHEST_LINE):
        raise argparse.ArgumentTypeError(f"{text!r} is not a line number")
    return int(text)


def _problem(request: Request) -> str | None:
    action = request.action
    if action == "playground" and request.sources:
        return "--playground takes no program: open the page, and drop the file on it"
    if not request.sources and action != "playground":
        return "name a program to translate, as in: zxbas2py game.tap"
    if request.output == "":
        return "-o needs a file name"
    if request.graph and request.graph.suffix.lower() in _PICTURES:
        return "--graph writes text: name a .dot file, for Graphviz to draw, or a .md file"
    for flag in (flag.partition("=")[0] for flag in request.game_flags):
        if action == "web" and flag not in _PAGE_FLAGS:
            return f"{flag} cannot go with --web: a page takes {' and '.join(_PAGE_FLAGS)}"
        if action == "debug" and flag == "--resume":
            return "--resume cannot go with --debug, which keeps no position"
        if action not in ("run", "debug", "web"):
            return f"{flag} is for playing: add --run, or give it to the translated module"
    is_one_module = not request.is_collection and any(map(is_python, request.sources))
    if request.include and not (request.is_packed and is_one_module):
        return "--include goes with one edited module, as in: zxbas2py game.py --bundle"
    if (request.cdn or request.pyodide) and action not in ("web", "site", "playground"):
        flag = "--cdn" if request.cdn else "--pyodide"
        return f"{flag} is for pages: add --web, --site or --playground"
    output = (request.output or "") if request.is_collection else ""
    if output.lower().endswith(tuple(TAPE_SUFFIXES)) and not os.path.isdir(output):
        return "a tape takes one program, not several or a folder"
    given = request.given_flags
    for flag, others in _CONFLICTS.items():
        if flag in given and (clashes := [other for other in others if other in given]):
            return f"{flag} cannot go with {clashes[0]}"
    for flag in _ONE_PROGRAM_ONLY:
        if flag in given and request.is_collection:
            return f"{flag} takes one program, not several or a folder"
    return None
