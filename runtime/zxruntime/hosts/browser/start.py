"""What the page calls to play a game."""

import base64
import io
import os
import runpy
import shutil
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr
from pathlib import Path
from traceback import TracebackException

from zxruntime.hosts.browser import tracebacks
from zxruntime.hosts.browser.folder import SavedFile, restore
from zxruntime.hosts.browser.wording import for_page

_CANNOT_START = 2  # a module's exit status


def play(
    modules: Sequence[tuple[str, str]],
    flags: Sequence[str],
    saved: Sequence[SavedFile],
    home: str = "/home/pyodide",
) -> str | None:
    """Run the first module as `python` would, and give the cause if it fails.

    A module is its file name, and its contents in base64. Whatever an earlier game left is removed.
    """
    game, saves = os.path.join(home, "game"), os.path.join(home, "saves")
    os.chdir(home)
    for folder in (game, saves):
        shutil.rmtree(folder, ignore_errors=True)
        os.makedirs(folder)
    for name, content in modules:
        Path(game, name).parent.mkdir(parents=True, exist_ok=True)
        Path(game, name).write_bytes(base64.b64decode(content))
    restore(saves, saved)
    os.chdir(saves)  # so that screenshots, and files that an edited module writes, are kept too

    tracebacks.guard()
    sys.argv[1:] = [f"--saves={saves}", *flags]
    sys.path.insert(0, game)
    try:
        return _run(os.path.join(game, modules[0][0]))
    finally:
        sys.path.remove(game)
        _forget_imports(game)


def _run(path: str) -> str | None:
    complaints = io.StringIO()
    try:
        with redirect_stderr(complaints):
            runpy.run_path(path, run_name="__main__")
    except SystemExit as ending:
        if ending.code == _CANNOT_START:
            return for_page(complaints.getvalue())
        return ending.code if isinstance(ending.code, str) else None
    except Exception as error:
        folder, report = os.path.dirname(path) + os.sep, TracebackException.from_exception(error)
        report.stack[:] = [call for call in report.stack if call.filename.startswith(folder)]
        return "".join(report.format()).replace(f'File "{path}", line', "Row").replace(folder, "")
    return "The module has ended without calling zx.run."


def _forget_imports(folder: str) -> None:
    for name, module in list(sys.modules.items()):
        if (getattr(module, "__file__", None) or "").startswith(folder + os.sep):
            del sys.modules[name]
    # Not importlib.invalidate_caches, which imports packages that a page's Python does not have.
    for path in list(sys.path_importer_cache):
        if (path + os.sep).startswith(folder + os.sep):
            del sys.path_importer_cache[path]
