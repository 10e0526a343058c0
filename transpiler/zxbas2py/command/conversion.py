"""Carrying out one job: reading its source, and choosing what to make of it."""

import os
from dataclasses import replace

from zxbas2py import sources
from zxbas2py.command import bundle, data_files, files
from zxbas2py.command.delivery import deliver, packed, summarise
from zxbas2py.command.jobs import Job, Result
from zxbas2py.command.messages import as_argument, send, shown, trying_to
from zxbas2py.command.progress import progress_bar
from zxbas2py.command.translating import translate_games
from zxbas2py.errors import CommandError
from zxbas2py.notices import Notice
from zxbas2py.sources.media.tape_writer import TAPE_SUFFIXES, write_tape
from zxbas2py.sources.program import BasicProgram, Contents, choose
from zxbas2py.syntax.diagnostics import syntax_warnings
from zxbas2py.syntax.parser import Parser

_SNAPSHOT_SUFFIXES = (".z80", ".sna", ".szx", ".z81")


def read_source(job: Job) -> Contents:
    path, request = job.source, job.request
    source = path if os.path.isfile(path) else files.read(path)  # a pipe can be read only once
    with trying_to("read it"), progress_bar("Reading the tape") as show:
        return sources.read_file(
            source, path.name, machine=request.machine, notation=request.notation, progress=show
        )


def convert(job: Job, result: Result) -> None:
    request, tape_suffix = job.request, _tape_suffix(job)
    if files.is_python(job.source):
        if tape_suffix:
            raise CommandError("a tape needs the BASIC program, not its module")
        _pack_module(job, result)
    elif request.action == "list":
        heading = [f"{job.source}:"] if request.is_collection else []
        send("".join(f"{shown(row)}\n" for row in heading + read_source(job).rows))
    else:
        programs = read_source(job).checked().programs
        result.found_program = True
        chosen, used = choose(programs, request.program), 1
        try:
            if tape_suffix or request.action == "basic":
                used = _export(job, result, programs[chosen:], tape_suffix)
            else:
                used = translate_games(job, result, programs, chosen)
        except CommandError:
            used = len(programs)  # another choice would not help
            raise
        finally:
            if request.program is None and used < len(programs):
                advice = "see --list, and pick with --program"
                result.note(f"it holds {len(programs)} programs: {advice}")


def _tape_suffix(job: Job) -> str | None:
    """The target's suffix, if it names a tape."""
    suffix = job.target.suffix.lower() if job.target else ""
    if suffix in _SNAPSHOT_SUFFIXES:
        raise CommandError("snapshots are read, but not written: name a .tap or .p file")
    if suffix not in TAPE_SUFFIXES:
        return None
    if flag := f"--{job.request.action}" if job.request.action else job.request.translation_flag:
        raise CommandError(f"{flag} cannot go with -o {shown(job.target)}, which is a tape")
    return suffix


def _export(job: Job, result: Result, programs: list[BasicProgram], tape_suffix: str | None) -> int:
    """Write the first program as a listing, or a tape from there on. Returns how many it covers."""
    request, target = job.request, shown(job.target)
    program = programs[0].checked(request.keep_going)
    if request.start is not None:
        program = replace(program, start=request.start)
    result.warn(*program.warnings)
    if program.state:
        result.warn("only the program and its variables are kept, and not the rest of the memory")
    if tape_suffix:
        lines = list(map(Parser(program.dialect).line, program.lines))
        result.warn(*syntax_warnings(program, lines, request.keep_going))
        tape, warnings = write_tape(program, tape_suffix)
        damage = [each.damage for each in programs[1:] if each.member == program.member]
        result.warn(*warnings, *(Notice("damaged tape", text) for text in damage if text))
        deliver(job, result, tape)
        advice = 'Load it with: LOAD ""'
        result.summaries.append(f"{job.subject} ({program.dialect.title}) -> {target}. {advice}")
        return 1 + sum(later.block in program.tape for later in programs[1:])
    heading = f"\n# {job.subject}\n" if request.is_collection and not job.target else ""
    deliver(job, result, (heading + sources.write_listing(program)).encode())
    if request.is_collection and job.target:
        result.summaries.append(f"{job.subject} -> {target}")
    return 1


def _pack_module(job: Job, result: Result) -> None:
    """Make a bundle or a page from a module that may have been edited."""
    request, folder = job.request, job.source.parent
    if not request.is_packed:
        how = f"python {as_argument(job.source)}"
        raise CommandError(f"it is Python already: play it with {how}, or add --bundle or --web")
    if flag := request.translation_flag:
        raise CommandError(f"{flag} needs the BASIC program, not its module")
    modules = bundle.gather(job.source, result.warn)
    data = data_files.included(request.include, folder, job.target)
    result.warn(*dict.fromkeys(data_files.warnings(modules, {*modules, *data}, folder)))
    deliver(job, result, packed(job, modules | data))
    summarise(job, result, job.subject)
