"""The pinned Pyodide, which is CPython for browsers: getting it, checking it and keeping it."""

import os
import shutil
import subprocess
import tarfile
import tempfile
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_dir

from zxbas2py.errors import CommandError
from zxruntime.hosts.writing import write_whole

VERSION = "314.0.8"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
STANDARD_LIBRARY = "python_stdlib.zip"
PACKAGE_INDEX = "pyodide-lock.json"
CACHE_VARIABLE = "ZXBAS2PY_CACHE"
# The SHA-256 of each file of the npm package that is used.
HASHES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    STANDARD_LIBRARY: "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    PACKAGE_INDEX: "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}

_PACKAGE = f"pyodide@{VERSION}"
_TARBALL = f"pyodide-{VERSION}.tgz"
_OTHER_WAYS = (
    f"Name a copy of {_TARBALL} with --pyodide PATH,"
    " or use --cdn for a small page that loads Pyodide from the internet"
)
_TOOL_SECONDS = 900


def files(copy: Path | None, tell: Callable[[str], None]) -> dict[str, bytes]:
    """Pyodide's files by name: from the user's copy, or else the cache, or else npm."""
    if copy is not None:
        return _read(copy)
    with suppress(CommandError):  # a copy that is missing or damaged is fetched again
        return _read(cache_folder() / _TARBALL)
    with tempfile.TemporaryDirectory(prefix="zxbas2py-") as folder:
        tarball = _download(Path(folder), tell)
        found = _read(tarball)
        keep(_TARBALL, tarball.read_bytes())
    return found


def cache_folder() -> Path:
    return Path(os.environ.get(CACHE_VARIABLE) or user_cache_dir("zxbas2py", appauthor=False))


def keep(name: str, content: bytes) -> None:
    """Add a file to the cache. If that cannot be written, the next run is only slower."""
    with suppress(OSError):
        cache_folder().mkdir(parents=True, exist_ok=True)
        write_whole(str(cache_folder() / name), content)


def run_tool(tool: str, arguments: Sequence[str], folder: Path) -> None:
    """Run node or npm. The message of a CommandError is the tool's own, if it has one."""
    if (program := shutil.which(tool)) is None:
        raise CommandError(f"there is no {tool}")
    try:
        done = subprocess.run(
            [program, *arguments],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=_TOOL_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise CommandError(error) from None
    if done.returncode:
        raise CommandError(done.stderr.strip() or f"{tool} failed")


def _download(folder: Path, tell: Callable[[str], None]) -> Path:
    tell(f"Getting Pyodide {VERSION} with npm. It is kept in {cache_folder()}")
    arguments = ["pack", _PACKAGE, "--ignore-scripts", "--loglevel=error"]
    arguments += ["--pack-destination=.", "--dry-run=false"]  # whatever the user's settings are
    try:
        run_tool("npm", arguments, folder)
    except CommandError as error:
        reasons = "".join(f"\n  {line}" for line in str(error).splitlines()[:3])
        raise CommandError(f"npm could not get {_PACKAGE}. {_OTHER_WAYS}{reasons}") from None
    return folder / _TARBALL


def _read(copy: Path) -> dict[str, bytes]:
    """Read and check Pyodide's files, from npm's tarball or from a folder."""
    wrong = f"{copy} is not Pyodide {VERSION}"
    try:
        if copy.is_dir():
            found = {name: (copy / name).read_bytes() for name in HASHES if (copy / name).exists()}
        else:
            found = _unpack(copy)
    except (tarfile.TarError, EOFError, zlib.error):
        raise CommandError(f"{wrong}: it is neither a whole .tgz file nor a folder") from None
    except OSError as error:
        raise CommandError(f"cannot read {copy}: {error.strerror or error}") from None
    for name, expected in HASHES.items():
        if name not in found:
            raise CommandError(f"{wrong}: it has no {name}")
        if sha256(found[name]).hexdigest() != expected:
            raise CommandError(f"{wrong}: its {name} has the wrong hash")
    return found


def _unpack(tarball: Path) -> dict[str, bytes]:
    found = {}
    with tarfile.open(tarball) as archive:
        for member in archive:
            name = member.name.rpartition("/")[2]
            if name in HASHES and member.isfile() and (file := archive.extractfile(member)):
                found[name] = file.read()
    return found
