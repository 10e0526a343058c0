"""Translating the games in a source, and making from their modules what the flags ask for."""

import os
import sys
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from zxbas2py.chain import Chain, numbered_names
from zxbas2py.command import files, stamps, targets
from zxbas2py.command.arguments import Request
from zxbas2py.command.delivery import deliver, packed, summarise
from zxbas2py.command.files import OutputFile
from zxbas2py.command.jobs import Job, Result
from zxbas2py.command.messages import about, shown, shown_lines, trying_to
from zxbas2py.debugger.loading import load_module
from zxbas2py.debugger.playing import debug, follow
from zxbas2py.debugger.translator import Retranslator
from zxbas2py.debugger.workbench import Workbench
from zxbas2py.errors import CommandError, TranslationError
from zxbas2py.games import Game, game_at, games_in
from zxbas2py.notices import Notice, excerpt, kind_of
from zxbas2py.options import Options
from zxbas2py.pipeline import Translation
from zxbas2py.sources.program import BasicProgram
from zxruntime.launch.runner import run_command


def translate_games(job: Job, result: Result, programs: Sequence[BasicProgram], chosen: int) -> int:
    """Translate the chosen program's game or, if no flag limits it to one, each game.

    Returns how many of the programs are accounted for.
    """
    request, target = job.request, job.target
    if target is None or files.is_device(target):
        return _translate_game(job, result, game_at(programs, chosen).programs, ["game.py"])
    is_listing = not (programs[0].from_tape or programs[0].member)  # its others are mere guesses
    if request.program is None and request.action is None and not is_listing:
        _translate_each(job, result, programs, target)
        return len(programs)
    game = game_at(programs, chosen)
    if request.output and not job.makes_folder:
        paths = targets.further(target, [""] * len(game.places), job.source, job.taken)
    else:
        titles = _titles(programs, games_in(programs))
        everyones = targets.further(target, titles, job.source, job.taken)
        paths = [everyones[place] for place in game.places]
    job = replace(job, target=paths[0], renamed="" if chosen else job.renamed)
    names = numbered_names(len(paths)) if request.is_packed else [path.name for path in paths]
    return _translate_game(job, result, game.programs, names)


def _titles(programs: Sequence[BasicProgram], games: Sequence[Game]) -> list[str]:
    """A title for each place: its game's name, unless that game is the first of its file."""
    titles: dict[int, str] = {}
    for game in games:
        place, first = game.places[0], game.programs[0]
        has_title = place and first.from_tape and first.member == programs[place - 1].member
        titles[place] = first.name if has_title else ""
        titles = dict.fromkeys(game.loaded, titles[place]) | titles
    return [titles.get(place, "") for place in range(len(programs) + 1)]


def _translate_each(
    job: Job, result: Result, programs: Sequence[BasicProgram], target: Path
) -> None:
    """Write each game once. People saved a program twice, and archives hold it in two formats."""
    games = games_in(programs)
    paths = targets.further(target, _titles(programs, games), job.source, job.taken)
    distinct: dict[object, Game] = {}
    for game in games:
        one = game.programs[0]
        content = one.stored, one.variables, one.start, one.state, one.damage, one.tape
        if (original := distinct.setdefault(content, game)) is not game:
            for copy, same in zip(game.places, original.places, strict=True):
                paths[copy] = paths[same]
            place = game.places[0]
            result.note(f"program {place + 1} is left out, as a copy of {shown(paths[place].name)}")

    errors, firsts = [], {game.places[0] for game in games}
    first_only = dict.fromkeys(("start", "names", "write_names", "graph", "stats"))
    later_request = Request(**vars(job.request) | first_only)
    for game in distinct.values():
        own, place, one = job, game.places[0], game.programs[0]
        if len(distinct) > 1:
            title = f"{one.member} {excerpt(one.name)}" if one.block else one.member
            own = replace(job, game=title.strip())
        if place:
            own = replace(own, request=later_request, target=paths[place], renamed="")
        names = [paths[at].name for at in game.places]
        parts = {paths[at].name for at in game.loaded - firsts}
        try:
            _translate_game(own, result, game.programs, names, parts)
        except (TranslationError, CommandError) as error:
            if place and one.damage and isinstance(error, TranslationError):
                result.warn(Notice("damaged tape", f"program {place + 1} is left out: {error}"))
            else:
                errors.append(about(own.game, str(error)) if own.game else str(error))
    if errors:
        raise CommandError("\n".join(errors))


def chain_for(job: Job, programs: Sequence[BasicProgram], names: Sequence[str]) -> Chain:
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
    source_name = PurePosixPath(programs[0].member).name if job.game else ""
    return Chain(programs, names, options, source_name or job.source.name)


def stamped(job: Job, modules: Mapping[str, Translation]) -> dict[str, bytes]:
    """The content of each module's file."""
    return {
        name: stamps.stamp(module.python.encode() + b"\n", job.owner, stamps.PYTHON)
        for name, module in modules.items()
    }


def _translate_game(
    job: Job,
    result: Result,
    programs: Sequence[BasicProgram],
    names: Sequence[str],
    parts: Container[str] | None = None,
) -> int:
    """Translate and deliver one game. Returns how many of its programs that covers."""
    request, warn = job.request, partial(result.warn, subject=job.subject)
    chain = chain_for(job, programs, names)
    try:
        modules, warnings = chain.translate_all(parts)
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
        result.play = partial(_play, job, chain, texts, edits_itself=edits_itself)
        result.summaries.append(f"{subject}: playing")
    elif request.is_packed:
        deliver(job, result, packed(job, texts), extras)
        summarise(job, result, subject)
    else:
        content, folder = texts.pop(chain.file_names[0]), (job.target or Path()).parent
        followers = [OutputFile(folder / name, text) for name, text in texts.items()]
        deliver(job, result, content, extras + followers)
        summarise(job, result, subject, [output.path for output in followers])
    return len(modules)


def _play(job: Job, chain: Chain, modules: Mapping[str, bytes], *, edits_itself: bool) -> int:
    """Returns the game's exit status. Saves are kept as if the module stood beside its source."""
    path = job.source.absolute().with_name(chain.file_names[0])
    sys.argv[1:] = job.request.game_flags
    with trying_to("play it"):
        if job.request.action == "debug":
            return debug(Workbench(chain, str(path), path.with_suffix("")))
        if edits_itself:
            return follow(Retranslator(chain, str(path)))
        return run_command(load_module(str(path), modules.get))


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
    return files.read(path, f"the names file {shown(path)}")
