"""Carrying out a request for one source."""

import os
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from zxbas2py import sources
from zxbas2py.command import files, naming, stamps
from zxbas2py.command.files import Output
from zxbas2py.command.jobs import Job, Result, Tape
from zxbas2py.command.messages import (
    BAD_INPUT,
    CommandError,
    about,
    as_argument,
    explain,
    send,
    shown,
    shown_lines,
)
from zxbas2py.errors import TranslationError
from zxbas2py.notices import Notice, kind_of
from zxbas2py.options import Options
from zxbas2py.sources.media.tape_writer import TAPE_SUFFIXES, write_tape
from zxbas2py.sources.program import Program, choose
from zxruntime.language.dialects import DIALECTS

if TYPE_CHECKING:
    from zxbas2py.pipeline import Translation

_PACKED = ("bundle", "web")  # the actions that put all of a game's modules in one file
_SNAPSHOT_SUFFIXES = (".z80", ".sna", ".szx", ".z81")
_ACTION_FOR_SUFFIX = {".bas": "basic", ".b81": "basic", ".html": "web", ".pyz": "bundle"}


def convert(job: Job) -> Result:
    """An error comes back in the result, after the warnings that led up to it."""
    result = Result(job.source)
    conversion = _Conversion(job, result)
    try:
        conversion.carry_out()
    except BrokenPipeError:
        raise
    except Exception as error:
        result.error, result.status = explain(error)
        result.no_program = not conversion.found_program and result.status == BAD_INPUT
    return result


def _on_one_tape(program: Program, first: Program) -> bool:
    return program is first or (program.from_tape and program.member == first.member)


def _syntax_warnings(program: Program, keep_going: bool) -> list[str]:
    from zxbas2py.syntax.diagnostics import syntax_warnings
    from zxbas2py.syntax.parser import Parser

    parser = Parser(program.dialect)
    return syntax_warnings(program, [parser.line(line) for line in program.lines], keep_going)


class _Conversion:
    def __init__(self, job: Job, result: Result) -> None:
        self.job, self.result = job, result
        self.source, self.request, self.target = job.source, job.request, job.target
        self.owner = files.owner_of(job.source)
        self.outputs: list[Output] = []
        self.found_program = False
        self.edits_itself = False  # any program that has been translated may do so
        self.member = ""  # of an archive of several games, the one in hand
        self.copies = 0  # of programs that an archive holds twice

    def carry_out(self) -> None:
        request = self.request
        if files.is_python(self.source):
            if self._tape_suffix():
                raise CommandError("a tape needs the BASIC program, not its module")
            self._bundle_module()
            return
        data, name = files.read(self.source), self.source.name
        if request.action == "list":
            heading = [f"{self.source}:"] if request.is_collection else []
            send("".join(f"{shown(row)}\n" for row in heading + sources.contents(data, name)))
            return
        programs = sources.read_programs(
            data, name, machine=request.machine, notation=request.notation
        )
        self.found_program = True
        chosen = choose(programs, request.program)
        if self._tape_suffix() or request.action == "basic":
            self._write_as_basic(programs[chosen])
            self._mention_others(programs, 1)
        else:
            self._translate_games(programs, chosen)

    def _tape_suffix(self) -> str | None:
        """If the result is to be a tape."""
        suffix = self.target.suffix.lower() if self.target else ""
        if suffix in _SNAPSHOT_SUFFIXES:
            raise CommandError("snapshots are read, but not written: name a .tap or .p file")
        if suffix not in TAPE_SUFFIXES:
            return None
        request = self.request
        if flag := request.action or request.flag_for_translation:
            raise CommandError(f"--{flag} cannot go with -o {shown(self.target)}, which is a tape")
        return suffix

    def _write_as_basic(self, program: Program) -> None:
        """As a listing or as a tape."""
        if self.request.start is not None:
            program = replace(program, start=self.request.start)
        self._warn(*program.warnings)
        if program.state:
            self._warn(
                "only the program and its variables are kept, and not the rest of the memory"
            )
        if suffix := self._tape_suffix():
            self._warn(*_syntax_warnings(program, self.request.keep_going))
            tape, warnings = write_tape(program, suffix)
            self._warn(*warnings)
            self._deliver(tape)
            title, how = program.dialect.title, 'Load it with: LOAD ""'
            self.result.summary = f"{shown(self.source)} ({title}) -> {shown(self.target)}. {how}"
        else:
            is_one_of_many = self.request.is_collection and self.target is None
            heading = f"\n# {shown(self.source)}\n" if is_one_of_many else ""
            self._deliver((heading + sources.write_listing(program)).encode())
            if self.request.is_collection and self.target:
                self.result.summary = f"{shown(self.source)} -> {shown(self.target)}"

    def _translate_games(self, programs: Sequence[Program], chosen: int) -> None:
        """The chosen program or, where nothing limits us to one, each game of an archive."""
        request, result = self.request, self.result
        paths = self._module_paths(len(programs) - chosen - 1)
        firsts = [chosen]
        if request.program is None and request.action is None and paths[1:]:
            firsts = self._first_of_each_game(programs)
        errors, used = [], 0
        for first in firsts:
            game = [
                program for program in programs[first:] if _on_one_tape(program, programs[first])
            ]
            own_paths = paths[first - chosen :][: len(game)]
            if first != chosen:
                result.notes += filter(None, [result.summary])
                self.target, self.outputs, result.summary = own_paths[0], [], ""
            if firsts[1:]:
                self.member = game[0].member
            try:
                used += self._translate_game(game, own_paths, first + 1)
            except (TranslationError, CommandError) as error:
                if not firsts[1:]:
                    raise
                errors.append(about(self.member, str(error)))
                used += 1
        self._mention_others(programs, used + self.copies)
        if errors:
            raise CommandError("\n".join(errors))

    def _first_of_each_game(self, programs: Sequence[Program]) -> list[int]:
        """An archive often holds one game twice, as a .tap and as a .tzx file."""
        firsts: dict[object, int] = {}
        for _, group in groupby(enumerate(programs), lambda pair: pair[1].member):
            (at, first), *rest = group
            essence = first.stored, first.variables, first.start, first.tape, first.state
            if firsts.setdefault(essence, at) != at:
                self.copies += 1 + len(rest)
        return list(firsts.values())

    def _translate_game(self, game: Sequence[Program], paths: list[Path], number: int) -> int:
        """The program of that number, and those that it LOADs. Gives how many were translated."""
        request, (program, *rest) = self.request, game
        is_first = self.target == self.job.target
        try:
            translation = self._compile(program, paths[1:], is_first=is_first)
        except TranslationError:
            self._warn(*program.warnings)  # a skipped or joined row may be the cause
            raise
        self._warn(*translation.warnings)
        if request.stats and is_first:
            self.result.stats = translation.stats
        if request.graph and is_first:
            self._draw(translation, request.graph)
        if request.write_names and is_first:
            content = stamps.stamp(translation.names.encode() + b"\n", self.owner, stamps.TOML)
            self.outputs.append(Output(request.write_names, content, keeps_edits=True))
        if request.action == "ir":
            self._deliver(shown_lines(translation.ir()).rstrip("\n").encode() + b"\n")
            return len(game)

        modules = {paths[0]: self._stamped(translation)}
        if rest and translation.loads_program:
            modules |= self._followers(rest, paths[1:], number + 1)
        if request.action == "debug" or (request.action == "run" and self.edits_itself):
            self.result.to_follow = Tape(game, self._options(is_first=True))
        self._hand_over(modules, DIALECTS[translation.machine].title)
        return len(modules)

    def _compile(self, program: Program, after: Sequence[Path], *, is_first: bool) -> "Translation":
        from zxbas2py.pipeline import compile_program

        options, names = self._options(is_first=is_first), [path.name for path in after]
        name = PurePosixPath(self.member).name or self.source.name
        translation = compile_program(program, options, source_name=name, next_programs=names)
        self.edits_itself |= translation.edits_itself
        return translation

    def _options(self, *, is_first: bool) -> Options:
        """--start and --names are about the first program alone."""
        request = self.request
        return Options(
            flat=request.flat,
            exact=request.exact,
            python_numbers=request.python_numbers,
            listing=request.listing,
            keep_going=request.keep_going,
            start=request.start if is_first else None,
            names=self._read_names() if is_first else b"",
        )

    def _read_names(self) -> bytes:
        if (path := self.request.names) is None:
            return b""
        if self.target and os.path.realpath(self.target) == os.path.realpath(path):
            raise CommandError(f"{shown(path)} is the names file, which is never replaced")
        try:
            return files.read(path)
        except CommandError as error:
            raise CommandError(f"the names file {shown(path)}: {error}") from None

    def _module_paths(self, followers: int) -> list[Path]:
        """The first module's, then the next programs' if there is somewhere to put them."""
        if self.request.action in (*_PACKED, "site"):
            return [Path("game.py"), *(Path(f"game_{n + 2}.py") for n in range(followers))]
        if self.target is None or files.is_device(self.target):
            return [Path()]
        return [self.target, *naming.followers(self.target, followers, self.source, self.job.taken)]

    def _followers(
        self, rest: Sequence[Program], paths: list[Path], first: int
    ) -> dict[Path, bytes]:
        if not paths:
            self._warn("it LOADs a further program, which is left out: use -o FILE to get them all")
        modules = {}
        for at, (program, path) in enumerate(zip(rest, paths, strict=False)):
            which = f"program {first + at} ({shown(program.name)})"
            try:
                translation = self._compile(program, paths[at + 1 :], is_first=False)
            except Exception as error:
                self._warn(f"{which} is left out:\n" + textwrap.indent(explain(error)[0], "  "))
            else:
                self._warn(*(Notice(kind_of(w), f"{which}: {w}") for w in translation.warnings))
                modules[path] = self._stamped(translation)
        return modules

    def _hand_over(self, modules: dict[Path, bytes], machine: str) -> None:
        by_name = {path.name: content for path, content in modules.items()}
        if self.request.action in ("run", "debug", "site"):
            self._write()
            self.result.to_play = by_name
            self.result.summary = f"{shown(self.source)} ({machine}): playing"
        elif self.request.action in _PACKED:
            self._bundle(by_name, f" ({machine})")
        else:
            first, *followers = modules
            self.outputs += [Output(path, modules[path]) for path in followers]
            self._deliver(modules[first])
            self._summarise(f" ({machine})", followers)

    def _bundle_module(self) -> None:
        if self.request.action not in _PACKED:
            command = f"python {as_argument(self.source)}"
            raise CommandError(
                f"it is Python already: play it with {command}, or add --bundle or --web"
            )
        if flag := self.request.flag_for_translation:
            raise CommandError(f"--{flag} needs the BASIC program, not its module")
        from zxbas2py.command import bundle, data_files

        modules, folder = bundle.gather(self.source, self._warn), self.source.parent
        data = data_files.included(self.request.include, folder, self.target)
        self._warn(*dict.fromkeys(data_files.warnings(modules, {*modules, *data}, folder)))
        self._bundle(modules | data, "")

    def _bundle(self, modules: Mapping[str, bytes], machine: str) -> None:
        if self.request.action == "web":
            from zxbas2py.command.pages import game_page

            self._deliver(game_page(self.source, modules, self.request))
        else:
            from zxbas2py.command.bundle import pack

            self._deliver(pack(modules, self.owner), executable=True)
        self._summarise(machine, [])

    def _draw(self, translation: "Translation", path: Path) -> None:
        mermaid = path.suffix.lower() == ".md"
        text = translation.graph(mermaid).rstrip("\n") + "\n"
        form = stamps.MARKDOWN if mermaid else stamps.DOT
        self.outputs.append(Output(path, stamps.stamp(text.encode(), self.owner, form)))

    def _stamped(self, translation: "Translation") -> bytes:
        return stamps.stamp(translation.python.encode() + b"\n", self.owner, stamps.PYTHON)

    def _deliver(self, content: bytes, *, executable: bool = False) -> None:
        """Write the main result, with all the others."""
        if self.target is not None:
            self.outputs.append(Output(self.target, content, executable))
        self._write()
        if self.target is None:
            send(content.decode())

    def _write(self) -> None:
        if self.target and self.job.makes_folder:
            files.make_folder(self.target.parent)
        files.write_all(self.outputs, self.source, self._note, force=self.request.force)

    def _note(self, text: str) -> None:
        self.result.notes.append(about(self.source, f"note: {text}"))

    def _summarise(self, machine: str, followers: Sequence[Path]) -> None:
        target, start = self.target, f"{self._subject()}{machine} ->"
        if target is None or files.is_device(target):
            self.result.summary = f"{start} {shown(target or 'standard output')}"
            return
        if self.job.renamed and target == self.job.target:
            self._note(self.job.renamed)
        if naming.shadows_an_import(target):
            self._warn(f"{shown(target.name)} hides the module {target.stem}: choose another name")
        if not self.request.action and (action := _ACTION_FOR_SUFFIX.get(target.suffix.lower())):
            self._warn(f"{shown(target.name)} holds plain Python: did you mean to add --{action}?")
        written = ", ".join(map(shown, (target, *followers)))
        advice = f"Run it with: python {as_argument(target)}"
        if self.request.action == "web":
            advice = "Open it in a browser"
        self.result.summary = f"{start} {written}. {advice}"

    def _mention_others(self, programs: Sequence[Program], used: int) -> None:
        if self.request.program is None and used < len(programs):
            self._note(f"it holds {len(programs)} programs: see --list, and pick with --program")

    def _subject(self) -> str:
        return shown(f"{self.source}: {self.member}" if self.member else self.source)

    def _warn(self, *warnings: str) -> None:
        if any(flag.startswith("--rom=") for flag in self.request.game_flags):
            warnings = tuple(w for w in warnings if kind_of(w) != "ROM contents")
        self.result.warnings += warnings
        self.result.notes += [f"{self._subject()}: warning: {warning}" for warning in warnings]
