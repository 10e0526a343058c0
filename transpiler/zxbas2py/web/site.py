"""An archive as a site: its index, its catalogue, and a page for each program."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import PurePosixPath
from typing import NamedTuple

from zxbas2py.web import highlight, pages
from zxbas2py.web.verdicts import Verdict
from zxruntime.hosts.files import file_stem
from zxruntime.language.dialects import DIALECTS

INDEX, CATALOGUE = "index.html", "catalogue.json"
_FORMAT = 1
# A source is offered for download only if no browser would take it for a page of the site.
_OFFERED = re.compile(r"\.(tap|tzx|p|81|p81|o|80|z80|sna|szx|zip)", re.IGNORECASE)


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


class Exhibit(NamedTuple):
    """An entry, with what its page shows if the program was translated."""

    entry: CatalogueEntry
    listing: str = ""
    modules: Mapping[str, bytes] = {}
    picture: bytes = b""


def folder_for(source: str) -> str:
    """Where a source's files go. It is safe in any path or link, and no other source's."""
    return f"programs/{file_stem(source)}"


def source_files(
    exhibits: Sequence[Exhibit], original: bytes, assets: pages.Assets
) -> tuple[list[CatalogueEntry], dict[str, bytes]]:
    """The entries of one source, with their links filled in, and the files that these lead to."""
    entries: list[CatalogueEntry] = []
    files: dict[str, bytes] = {}
    for entry, listing, modules, picture in exhibits:
        if not modules:
            entries.append(entry)
            continue
        folder = f"{folder_for(entry.source)}/{entry.program}"
        entry = replace(entry, page=f"{folder}/{INDEX}", picture=f"{folder}/screen.png")
        entries.append(entry)
        files |= {f"{folder}/{name}": content for name, content in modules.items()}
        files |= {f"{folder}/screen.png": picture, f"{folder}/listing.bas": listing.encode()}

        stem = re.sub(r"[^\w-]+", "_", entry.title)
        first, *followers = modules
        downloads = [(first, f"{stem}.py"), *((name, name) for name in followers)]
        downloads.append(("listing.bas", f"{stem}.bas"))
        source = PurePosixPath(entry.source)
        if _OFFERED.fullmatch(source.suffix):
            files[f"{folder_for(entry.source)}/original{source.suffix}"] = original
            downloads.append((f"../original{source.suffix}", source.name))
        files[f"{folder}/{INDEX}"] = pages.render(
            "program.html",
            assets,
            "../../../",
            entry=entry,
            dialects=DIALECTS,
            game=pages.Game(entry.title, modules),
            downloads=downloads,
            basic=highlight.basic_rows(listing.rstrip("\n")),
            python=highlight.python_rows(modules[first].decode().rstrip("\n")),
        )
    return entries, files


def index_files(
    title: str, entries: Sequence[CatalogueEntry], assets: pages.Assets
) -> dict[str, bytes]:
    entries = sorted(entries, key=lambda entry: (entry.source.casefold(), entry.program or 0))
    catalogue = {"format": _FORMAT, "programs": [asdict(entry) for entry in entries]}
    best_first = sorted(entries, key=lambda entry: list(Verdict).index(Verdict(entry.verdict)))
    index = pages.render(
        INDEX, assets, "", title=title, entries=best_first, verdicts=Verdict, dialects=DIALECTS
    )
    return {INDEX: index, CATALOGUE: json.dumps(catalogue, indent=1).encode() + b"\n"}
