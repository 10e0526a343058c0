"""Translating the games in a source, and making from their modules what the flags ask for."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path, PurePosixPath

from zxbas2py.chain import Chain, default_file_names, tape_from
from zxbas2py.command import files, stamps, targets
from zxbas2py.command.delivery import deliver, deliver_packed, summarise
from zxbas2py.command.files import OutputFile
from zxbas2py.command.jobs import Job, Result
from zxbas2py.command.messages import CommandError, about, shown, shown_lines
from zxbas2py.command.playing import play
from zxbas2py.errors import TranslationError
from zxbas2py.notices import kind_of
from zxbas2py.options import Options
from zxbas2py.pipeline import Translation
from zxbas2py.sources.program import BasicProgram


def translate_games(job: Job, result: Result, programs: Sequence[BasicProgram], chosen: int) -> int:
    """Translate the chosen program or, if no flag limits it to one, each game of an archive.

    Returns how many of the programs are accounted for.
    """
    request, names = job.request, _module_names(job, len(programs) - chosen)
    takes_all = request.program is None and request.action is None and len(names) > 1
    firsts, used = _distinct_games(programs) if takes_all else ([chosen], 0)
    if len(firsts) == 1:
        return used + _translate_game(job, result, chain_for(job, programs, chosen, names))
    errors = []
    for first in firsts:
        own = replace(job, member=programs[first].member)
        if job.target and first != chosen:
            target = job.target.with_name(names[first])
            own = replace(own, request=request.for_later_game(), target=target, renamed="")
        try:
            used += _translate_game(own, result, chain_for(own, programs, first, names[first:]))
        except (TranslationError, CommandError) as error:
            errors.append(about(own.member, str(error)))
            used += 1
    if errors:
        raise CommandError("\n".join(errors))
    return used


def chain_for(
    job: Job, programs: Sequence[BasicProgram], first: int, names: Sequence[str]
) -> Chain:
    request = job.request
    options = Options(
        flat=request.flat,
        exact=request.exact,
        python_numbers=request.python_numbers,
        listing=request.listing,
        keep_going=request.keep_going,
        start=request.start,
        names=_read_names_file(job),
    )
    source_name = PurePosixPath(job.member).name or job.source.name
    return Chain(tape_from(programs, first), names, options, source_name, first + 1)


def stamped(job: Job, modules: Mapping[str, Translation]) -> dict[str, bytes]:
    """The content of each module's file."""
    return {
        name: stamps.stamp(module.python.encode() + b"\n", job.owner, stamps.PYTHON)
        for name, module in modules.items()
    }


def _module_names(job: Job, count: int) -> list[str]:
    """The first module's file name, then the later programs' if there is somewhere to put them."""
    if job.request.is_packed:
        return default_file_names(count)
    if job.target is None or files.is_device(job.target):
        return default_file_names(1)
    later = targets.followers(job.target, count - 1, job.source, job.taken)
    return [path.name for path in (job.target, *later)]


def _distinct_games(programs: Sequence[BasicProgram]) -> tuple[list[int], int]:
    """The index of each game's first program, and the number of programs that are only copies.

    An archive often holds one game twice, as a .tap and as a .tzx file.
    """
    firsts: dict[object, int] = {}
    copies = 0
    for _, group in groupby(enumerate(programs), lambda pair: pair[1].member):
        (index, first), *rest = group
        content = first.stored, first.variables, first.start, first.tape, first.state
        if firsts.setdefault(content, index) != index:
            copies += 1 + len(rest)
    return list(firsts.values()), copies


def _translate_game(job: Job, result: Result, chain: Chain) -> int:
    """Translate and deliver one game. Returns how many of the chain's programs that covers."""
    request, warn = job.request, partial(result.warn, subject=job.subject)
    try:
        modules, warnings = chain.translate_all()
    except TranslationError:
        warn(*chain.programs[0].warnings)  # a skipped or joined row may be the cause
        raise
    has_rom = any(flag.startswith("--rom=") for flag in request.game_flags)
    warn(*(text for text in warnings if not (has_rom and kind_of(text) == "ROM contents")))
    first = modules[chain.file_names[0]]
    if request.stats:
        result.stats = first.stats
    extras = _graph_and_names(job, first)
    if request.action == "ir":
        deliver(job, result, shown_lines(first.ir()).rstrip("\n").encode() + b"\n", extras)
        return len(chain.programs)
    if first.loads_program and len(chain.file_names) < len(chain.programs):
        warn("it LOADs a further program, which is left out: use -o FILE to get them all")

    texts, subject = stamped(job, modules), f"{job.subject} ({chain.programs[0].dialect.title})"
    if request.action in ("run", "debug"):
        files.write_all(extras, job.source, result.note, force=request.force)
        edits_itself = any(module.edits_itself for module in modules.values())
        result.play = partial(play, job, chain, texts, edits_itself=edits_itself)
        result.summaries.append(f"{subject}: playing")
    elif request.is_packed:
        deliver_packed(job, result, texts, subject, extras)
    else:
        content, folder = texts.pop(chain.file_names[0]), (job.target or Path()).parent
        followers = [OutputFile(folder / name, text) for name, text in texts.items()]
        deliver(job, result, content, extras + followers)
        summarise(job, result, subject, [output.path for output in followers])
    return len(modules)


def _graph_and_names(job: Job, translation: Translation) -> list[OutputFile]:
    """The files that `--graph` and `--write-names` ask for."""
    outputs = []
    if path := job.request.graph:
        mermaid = path.suffix.lower() == ".md"
        text = translation.graph(mermaid).rstrip("\n") + "\n"
        form = stamps.MARKDOWN if mermaid else stamps.DOT
        outputs.append(OutputFile(path, stamps.stamp(text.encode(), job.owner, form)))
    if path := job.request.write_names:
        content = stamps.stamp(translation.names.encode() + b"\n", job.owner, stamps.TOML)
        outputs.append(OutputFile(path, content, keeps_edits=True))
    return outputs


def _read_names_file(job: Job) -> bytes:
    if (path := job.request.names) is None:
        return b""
    if job.target and os.path.realpath(job.target) == os.path.realpath(path):
        raise CommandError(f"{shown(path)} is the names file, which is never replaced")
    try:
        return files.read(path)
    except CommandError as error:
        raise CommandError(f"the names file {shown(path)}: {error}") from None
