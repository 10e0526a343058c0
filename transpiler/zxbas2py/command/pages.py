"""`--web` and `--playground`."""

from collections.abc import Mapping
from contextlib import suppress

from zxbas2py.command import files, stamps
from zxbas2py.command.arguments import Request
from zxbas2py.command.folders import OutputFolder
from zxbas2py.command.jobs import Job
from zxbas2py.command.messages import say, shown
from zxbas2py.errors import CommandError
from zxbas2py.web import engine, pages, site, verdicts


def page_parts(request: Request) -> pages.Parts:
    translator = request.action == "playground"
    return engine.parts(request.pyodide, say, cdn=request.cdn, translator=translator)


def game_page(job: Job, modules: Mapping[str, bytes]) -> bytes:
    game = pages.Game(job.source.stem, modules, job.request.game_flags)
    if not files.is_python(job.source):  # packing someone's Python must not run it
        with suppress(Exception):  # a fault in a random try is no reason to have no page
            game = game._replace(picture=verdicts.picture_of(modules))
    return stamps.stamp(pages.game_page(game, page_parts(job.request)), job.owner, stamps.HTML)


def write_playground(request: Request) -> None:
    folder = OutputFolder(request.folder, force=request.force)
    if folder.read(site.CATALOGUE):
        raise CommandError(f"{shown(folder.path)} holds a site: name another folder")
    folder.check("index.html")
    contents = pages.playground_files(page_parts(request))
    with folder:
        folder.write(contents)
        folder.remove_unwanted()
    say(f"The playground is {shown(folder.path / 'index.html')}. Open it, or serve its folder.")
