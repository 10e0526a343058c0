"""The Python code that a page carries, as zip files for Pyodide's import path.

Entries are stored, not deflated: a page compresses each zip whole, which is a fifth smaller.
"""

import io
import zipfile
from collections.abc import Iterable, Mapping
from importlib import metadata

from packaging.requirements import Requirement

from zxbas2py.errors import CommandError
from zxbas2py.package_files import Entries, files_of_package, zipped

# The parts of the standard library that need a network, a terminal or processes, the tools for
# testing and debugging, and the codecs that a game has no use for. All else is kept, because the
# author of an edited module may import it.
_UNUSED_STANDARD = (
    *("email/", "http/", "wsgiref/", "xml/", "xmlrpc/", "ftplib.", "imaplib.", "mailbox."),
    *("poplib.", "smtplib.", "socketserver.", "urllib/request.", "urllib/robotparser."),
    *("_pyrepl/", "multiprocessing/", "unittest/", "doctest.", "pdb.", "bdb.", "pydoc."),
    *("pickletools.", "profile.", "pstats.", "trace.", "modulefinder.", "optparse."),
    *("logging/config.", "logging/handlers.", "ctypes/", "plistlib.", "mimetypes."),
    *("_pyio.", "_pydatetime.", "encodings/cp", "encodings/iso", "encodings/mac", "encodings/koi"),
)
_USED_STANDARD = ("encodings/cp437.", "encodings/cp1252.")  # for zip files, and for listings
_UNUSED_RUNTIME = ("zxruntime/hosts/window/", "zxruntime/hosts/terminal/")
_UNUSED_TRANSLATOR = (
    "zxbas2py/command/",
    "zxbas2py/cli.",
    "zxbas2py/sources/media/sound/",
    "blackd/",
    "pygments/lexers/",
)
_USED_TRANSLATOR = tuple(f"pygments/lexers/{name}." for name in ("__init__", "_mapping", "python"))
_TRANSLATOR_NEEDS = ("beautifulsoup4", "black", "Jinja2", "ply", "Pygments")
_NATIVE_OR_UNREAD = (".so", ".pyd", ".pyc", ".pyi", ".c", ".pth")


def standard_library(whole: bytes) -> bytes:
    with zipfile.ZipFile(io.BytesIO(whole)) as archive:
        entries = [(name, archive.read(name)) for name in archive.namelist()]
    return zipped(_without(entries, _UNUSED_STANDARD, but=_USED_STANDARD))


def runtime() -> bytes:
    return zipped(_without(files_of_package("zxruntime"), _UNUSED_RUNTIME))


def translator() -> bytes:
    """zxbas2py, with the pure Python of the libraries that it uses as they are installed here."""
    entries = [*files_of_package("zxbas2py")]
    for distribution in _with_requirements(_TRANSLATOR_NEEDS).values():
        entries += _installed_files(distribution)
    return zipped(_without(entries, _UNUSED_TRANSLATOR, but=_USED_TRANSLATOR))


def _with_requirements(names: Iterable[str]) -> Mapping[str, metadata.Distribution]:
    found: dict[str, metadata.Distribution] = {}
    for name in names:
        try:
            distribution = metadata.distribution(name)
        except metadata.PackageNotFoundError:
            raise CommandError(f"the playground needs {name}: install it with pip") from None
        needs = [Requirement(text) for text in distribution.requires or ()]
        always = [n.name for n in needs if not n.marker or n.marker.evaluate({"extra": ""})]
        found |= {distribution.name: distribution, **_with_requirements(always)}
    return found


def _installed_files(distribution: metadata.Distribution) -> Entries:
    """A distribution's modules, their data and its licence."""
    if distribution.files is None:
        raise CommandError(f"cannot list the files of {distribution.name}: install it with pip")
    for path in sorted(distribution.files):
        if path.parts[0].endswith(".dist-info"):
            wanted = "licen" in path.as_posix().lower()
        else:
            wanted = path.parts[0] != ".." and path.suffix not in _NATIVE_OR_UNREAD
        if wanted:
            yield path.as_posix(), path.read_binary()


def _without(entries: Entries, prefixes: tuple[str, ...], but: tuple[str, ...] = ()) -> Entries:
    for name, content in entries:
        if name.startswith(but) or not name.startswith(prefixes):
            yield name, content
