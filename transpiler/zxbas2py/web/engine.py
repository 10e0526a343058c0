"""The parts that a page needs to run Python: Pyodide, the runtime, and perhaps the translator.

Compiling its imports would take a page longer than all the rest of its start. So, where there is
a Node.js to run Pyodide, they are compiled here, and the result is cached.
"""

import gzip
import json
import tempfile
import zipfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.resources import files as package_files
from pathlib import Path

from zxbas2py.errors import CommandError
from zxbas2py.package_files import zipped
from zxbas2py.web import libraries, pyodide
from zxbas2py.web.pages import RUNTIME, TRANSLATOR, Parts

_TOOLS = ("precompile.mjs", "precompile.py")


@cache
def parts(copy: Path | None, tell: Callable[[str], None], *, cdn: bool, translator: bool) -> Parts:
    """A page's parts. `copy` is the user's own Pyodide; with `cdn`, the page fetches it."""
    sources = {RUNTIME: libraries.runtime()}
    if translator:
        sources[TRANSLATOR] = libraries.translator()
    if cdn:
        return _compressed(sources)
    original = pyodide.files(copy, tell)
    library = libraries.standard_library(original[pyodide.STANDARD_LIBRARY])
    index = {"info": json.loads(original[pyodide.PACKAGE_INDEX])["info"], "packages": {}}
    contents = original | sources | {pyodide.STANDARD_LIBRARY: library}
    contents[pyodide.PACKAGE_INDEX] = json.dumps(index).encode()
    try:
        return _compiled(contents)
    except CommandError as error:
        cause = str(error).rpartition("\n")[2][:200]
        tell(f"Pages will be slower to start, since Node.js cannot compile their Python: {cause}")
        return _compressed(contents)


def _compiled(contents: Mapping[str, bytes]) -> Parts:
    tools = {name: (package_files(__package__) / "tools" / name).read_bytes() for name in _TOOLS}
    inputs = {**contents, **tools}
    digest = sha256(b"".join(sha256(content).digest() for content in inputs.values()))
    cached = f"engine-{digest.hexdigest()[:20]}.zip"
    with (
        suppress(OSError, KeyError, zipfile.BadZipFile),
        zipfile.ZipFile(pyodide.cache_folder() / cached) as archive,
    ):
        return {name: archive.read(name) for name in contents}

    with tempfile.TemporaryDirectory(prefix="zxbas2py-") as name:
        folder = Path(name)
        for file, content in inputs.items():
            (folder / file).write_bytes(content)
        pyodide.run_tool("node", _TOOLS[:1], folder)
        made = _compressed({file: (folder / file).read_bytes() for file in contents})
    pyodide.keep(cached, zipped(made.items()))
    return made


def _compressed(contents: Mapping[str, bytes]) -> Parts:
    return {name: gzip.compress(content, mtime=0) for name, content in contents.items()}
