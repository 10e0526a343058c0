"""Writing what a job has made, and telling the user where it went."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from zxbas2py.command import bundle, files, stamps, targets
from zxbas2py.command.arguments import Request
from zxbas2py.command.files import OutputFile
from zxbas2py.command.jobs import Job, Result
from zxbas2py.command.messages import as_argument, say, send, shown
from zxbas2py.web import engine, pages, verdicts

_ACTION_FOR_SUFFIX = {".bas": "basic", ".b81": "basic", ".html": "web", ".pyz": "bundle"}


def deliver(job: Job, result: Result, content: bytes, others: Sequence[OutputFile] = ()) -> None:
    """Write `content` to the job's target or to standard output, together with the other files."""
    if job.target and job.makes_folder:
        files.make_folder(job.target.parent)
    own = [OutputFile(job.target, content, job.request.action == "bundle")] if job.target else []
    files.write_all([*others, *own], job.source, result.note, force=job.request.force)
    if not job.target:
        send(content.decode())


def page_parts(request: Request) -> pages.Parts:
    translator = request.action == "playground"
    return engine.parts(request.pyodide, say, cdn=request.cdn, translator=translator)


def packed(job: Job, modules: Mapping[str, bytes]) -> bytes:
    """All of a game's files as one page or one bundle."""
    if job.request.action == "bundle":
        return bundle.pack(modules, job.owner)
    game = pages.Game(job.source.stem, modules, job.request.game_flags)
    if not files.is_python(job.source):  # packing someone's Python must not run it
        with suppress(Exception):  # a fault in a random try is no reason to have no page
            game = game._replace(picture=verdicts.picture_of(modules))
    return stamps.stamp(pages.game_page(game, page_parts(job.request)), job.owner, stamps.HTML)


def summarise(job: Job, result: Result, subject: str, followers: Sequence[Path] = ()) -> None:
    """Say what was written and how to run it, and warn of a name that will cause trouble."""
    target, action = job.target, job.request.action
    if target is None or files.is_device(target):
        result.summaries.append(f"{subject} -> {shown(target or 'standard output')}")
        return
    if job.renamed:
        result.note(job.renamed)
    if targets.shadows_an_import(target):
        result.warn(f"{shown(target.name)} hides the module {target.stem}: choose another name")
    if not action and (likely := _ACTION_FOR_SUFFIX.get(target.suffix.lower())):
        result.warn(f"{shown(target.name)} holds plain Python: did you mean to add --{likely}?")
    run = f"Run it with: python {as_argument(target)}"
    advice = "Open it in a browser" if action == "web" else run
    result.summaries.append(f"{subject} -> {', '.join(map(shown, (target, *followers)))}. {advice}")
