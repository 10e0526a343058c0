"""Rendering pages, and the scripts by which they carry their parts.

From `file://` a page can neither fetch a file nor import one as a module, but it can load a
classic script. So all that it needs, the JavaScript modules included, is given to `loader.js` by
such scripts. A page of one file holds them, and the pages of a folder share them.
"""

import base64
import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files as package_files
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup

from zxbas2py.version import __version__
from zxbas2py.web import pyodide
from zxruntime.hosts.browser import wording
from zxruntime.language.dialects import DIALECTS

RUNTIME, TRANSLATOR = "runtime.zip", "translator.zip"
SHARED_FOLDER = "engine"
_PIECE = 3 << 18  # bytes of a part in one script, so that the progress bar moves
_LOADER, _STYLE = "loader.js", "style.css"
# Controls, and the bytes of a file name that are not text.
_NOT_TEXT = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")

Parts = Mapping[str, bytes]  # files for the worker by name, each compressed by gzip


class Game(NamedTuple):
    title: str
    modules: Mapping[str, bytes]  # by file name; the first is the one that starts
    flags: Sequence[str] = ()  # as on the module's command line
    picture: bytes = b""  # a PNG file, to show until the game has started

    def for_page(self) -> dict[str, Any]:
        modules = [(name, _base64(content)) for name, content in self.modules.items()]
        return {"title": self.title, "modules": modules, "flags": list(self.flags)}

    def picture_url(self) -> str:
        return f"data:image/png;base64,{_base64(self.picture)}" if self.picture else ""


class Asset(NamedTuple):
    name: str
    text: str
    version: str  # changes with the text, so that no browser mixes old files with new


class Assets:
    """The style sheet and the scripts of a page."""

    def __init__(self, parts: Parts) -> None:
        sources = {
            file.name: file.read_text(encoding="utf-8")
            for file in sorted((package_files(__package__) / "static").iterdir(), key=str)
        }
        self.style = _asset(_STYLE, sources[_STYLE])
        self.parts: list[Asset] = []
        for name, content in parts.items():
            for number, start in enumerate(range(0, len(content), _PIECE)):
                script = f'zxLoader.add("{name}", "{_base64(content[start : start + _PIECE])}");\n'
                self.parts.append(_asset(f"{name}.{number}.js", script))
        loader = sources.pop(_LOADER)
        manifest = {
            "modules": {name: text for name, text in sources.items() if name.endswith(".js")},
            "pieces": len(self.parts),
            "cdn": None if pyodide.STANDARD_LIBRARY in parts else pyodide.CDN,
        }
        declaration = json.dumps(manifest).replace("<", "\\u003c")
        self.loader = _asset(_LOADER, f"{loader}zxLoader.declare({declaration});\n")

    def shared_files(self) -> dict[str, bytes]:
        """The assets as files, for pages that are rendered with a `root`."""
        assets = (self.style, self.loader, *self.parts)
        return {f"{SHARED_FOLDER}/{asset.name}": asset.text.encode() for asset in assets}


def game_page(game: Game, parts: Parts) -> bytes:
    """A game's page as one self-contained file."""
    return render("game.html", Assets(parts), None, game=game)


def playground_files(parts: Parts) -> dict[str, bytes]:
    """The playground, as the files of a static folder."""
    folder = package_files(__package__) / "examples"  # where a wheel has them
    if not folder.is_dir():
        folder = Path(__file__).parents[3] / "examples"
    listings = sorted((file for file in folder.iterdir() if file.name.endswith(".bas")), key=str)
    examples = {file.name.removesuffix(".bas"): file.read_text("utf-8") for file in listings}
    assets = Assets(parts)
    index = render("playground.html", assets, "", examples=examples, dialects=DIALECTS.values())
    return {"index.html": index, **assets.shared_files()}


def render(template: str, assets: Assets, root: str | None, **values: Any) -> bytes:
    """A page. `root` is its path to the shared files' folder, or None to embed them."""
    shared = None if root is None else f"{root}{SHARED_FOLDER}/"
    page = _environment().get_template(template)
    return page.render(assets=assets, root=root, shared=shared, **values).encode()


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        finalize=_as_text,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals |= {"version": __version__, "pyodide_version": pyodide.VERSION}
    environment.filters["for_page"] = wording.for_page
    return environment


def _as_text(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = _NOT_TEXT.sub("\ufffd", value)
    return Markup(text) if isinstance(value, Markup) else text


def _asset(name: str, text: str) -> Asset:
    return Asset(name, text, sha256(text.encode()).hexdigest()[:10])


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode("ascii")
