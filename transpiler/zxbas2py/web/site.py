"""An archive as a site: its index, its catalogue, and a page for each program."""

import json
import re
from base64 import b64encode
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import PurePosixPath
from typing import NamedTuple

from zxbas2py.web import highlight, pages
from zxbas2py.web.verdicts import Verdict
from zxruntime.hosts.files import file_stem
from zxruntime.language.dialects import DIALECTS

INDEX, CATALOGUE = "index.html", "catalogue.json"
_FORMAT = 1
_BUNDLE_START = f"{pages.SHARED_FOLDER}/bundle.js"
# A source is offered for download only if no browser would take it for a page of the site.
_OFFERED = re.compile(r"(?i)\.(tap|tzx|p|81|p81|o|80|z80|sna|szx|pzx|t81|dsk|trd|scl|img|zip)")


@dataclass(frozen=True)
class CatalogueEntry:
    """A program of the catalogue. docs/web.md describes the fields."""

    source: str
    title: str
    verdict: str
    reason: str
    program: int | None = None
    machine: str | None = None
    warnings: list[str] = field(default_factory=list)
    page: str | None = None
    picture: str | None = None
    name: str = ""
    member: str = ""


class Exhibit(NamedTuple):
    """An entry, with what its page shows if the program was translated."""

    entry: CatalogueEntry
    listing: str = ""
    modules: Mapping[str, bytes] = {}
    picture: bytes = b""
    bundle: bytes = b""  # without the start that all bundles share


def folder_for(source: str) -> str:
    """Where a source's files go. It is safe in any path or link, and no other source's."""
    return f"programs/{file_stem(source)}"


def _folders(entries: Sequence[CatalogueEntry], earlier: Sequence[CatalogueEntry]) -> Iterator[str]:
    """Each program's folder, which stays the same when its archive gains or loses other files."""
    # Version 0.1 numbered the programs of a whole archive, and did not record their members.
    numbered = {(old.title, old.program): old.page for old in earlier if not old.member}
    kept = dict(zip(_places(earlier), (old.page for old in earlier), strict=True))
    for entry, (member, number) in zip(entries, _places(entries), strict=True):
        page = member and (kept.get((member, number)) or numbered.get((entry.title, entry.program)))
        own = f"{file_stem(member)}-{number}" if member else number
        yield page.removesuffix(f"/{INDEX}") if page else f"{folder_for(entry.source)}/{own}"


def _places(entries: Sequence[CatalogueEntry]) -> Iterator[tuple[str, int]]:
    """Each program's file in its archive, and its number in that file."""
    counts = Counter[str]()
    for entry in entries:
        counts[entry.member] += 1
        yield entry.member, counts[entry.member]


def source_files(
    exhibits: Sequence[Exhibit],
    earlier: Sequence[CatalogueEntry],
    original: Callable[[], bytes],
    assets: pages.Assets,
) -> tuple[list[CatalogueEntry], dict[str, bytes]]:
    """The entries of one source, with their links filled in, and the files that these lead to."""
    entries: list[CatalogueEntry] = []
    files: dict[str, bytes] = {}
    folders = _folders([exhibit.entry for exhibit in exhibits], earlier)
    for (entry, listing, modules, picture, bundle), folder in zip(exhibits, folders, strict=True):
        if not modules:
            entries.append(entry)
            continue
        entry = replace(entry, page=f"{folder}/{INDEX}", picture=f"{folder}/screen.png")
        entries.append(entry)
        first, source = PurePosixPath(next(iter(modules))), PurePosixPath(entry.source)
        texts = {**modules, f"{first.stem}.bas": listing.encode()}
        files |= {f"{folder}/{name}": content for name, content in texts.items()}
        files[f"{folder}/screen.png"] = picture
        if tape := _OFFERED.fullmatch(source.suffix) and file_stem(source.stem) + source.suffix:
            files[f"{folder_for(entry.source)}/{tape}"] = original()
        files[f"{folder}/{INDEX}"] = pages.render(
            "program.html",
            assets,
            "../../../",
            entry=entry,
            dialects=DIALECTS,
            game=pages.Game(entry.title, modules, picture=picture),
            bundle=(f"{first.stem}.pyz", _BUNDLE_START, b64encode(bundle).decode()),
            texts={name: b64encode(content).decode() for name, content in texts.items()},
            tape=tape and (f"../{tape}", source.name),
            basic=highlight.basic_rows(listing.rstrip("\n")),
            python=highlight.python_rows(modules[first.name].decode().rstrip("\n")),
        )
    return entries, files


def index_files(
    title: str, entries: Sequence[CatalogueEntry], assets: pages.Assets, bundle_start: bytes
) -> dict[str, bytes]:
    entries = sorted(entries, key=lambda entry: (entry.source.casefold(), entry.program or 0))
    catalogue = {"format": _FORMAT, "programs": [asdict(entry) for entry in entries]}
    best_first = sorted(entries, key=lambda entry: list(Verdict).index(Verdict(entry.verdict)))
    index = pages.render(
        INDEX, assets, "", title=title, entries=best_first, verdicts=Verdict, dialects=DIALECTS
    )
    return {
        INDEX: index,
        CATALOGUE: json.dumps(catalogue, indent=1).encode() + b"\n",
        _BUNDLE_START: b'document.body.dataset.bundleStart = "%b";\n' % b64encode(bundle_start),
    }
