"""Writing a web site: the playground, or one that tries and shows a collection's programs."""

import json
import mimetypes
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import asdict, replace
from functools import partial
from hashlib import file_digest, sha256
from itertools import chain, count
from pathlib import Path
from typing import Any

from zxbas2py.chain import numbered_names
from zxbas2py.command import bundle, files, targets
from zxbas2py.command.arguments import Request
from zxbas2py.command.collection import Collection, results
from zxbas2py.command.conversion import read_source
from zxbas2py.command.delivery import page_parts
from zxbas2py.command.folders import OutputFolder
from zxbas2py.command.jobs import Job, Result
from zxbas2py.command.messages import explain, say, shown
from zxbas2py.command.progress import watch
from zxbas2py.command.translating import chain_for, stamped
from zxbas2py.errors import CommandError
from zxbas2py.games import game_at
from zxbas2py.notices import kind_of, some
from zxbas2py.package_files import files_of_package
from zxbas2py.sources import write_listing
from zxbas2py.sources.program import BasicProgram
from zxbas2py.web import pages, site
from zxbas2py.web.site import CatalogueEntry, Exhibit
from zxbas2py.web.verdicts import Verdict, judge
from zxruntime.hosts.browser.wording import for_page

_RECORD = "record.json"  # among a source's files: its entries, and a digest of what made them
_LONGEST_STEM = 60
_DOCUMENTS = ("image/", "text/", "video/", "application/pdf")  # these need no card


def write_playground(request: Request) -> None:
    folder = OutputFolder(request.folder, force=request.force)
    if folder.read(site.CATALOGUE):
        raise CommandError(f"{shown(folder.path)} holds a site: name another folder")
    folder.check(site.INDEX)
    contents = pages.playground_files(page_parts(request))
    with folder:
        folder.write(contents)
        folder.remove_unwanted()
    say(f"The playground is {shown(folder.path / site.INDEX)}. Open it, or serve its folder.")


def write_site(request: Request) -> None:
    for source in request.sources:
        if not os.path.exists(source):
            raise CommandError(f"there is no file or folder {shown(source)}")
    folder = OutputFolder(request.folder, force=request.force)
    if folder.read(site.INDEX) and not (folder.read(site.CATALOGUE) or request.force):
        raise CommandError(f"{shown(folder.path)} holds a playground: name another folder")
    folder.check(site.INDEX)
    folder.check(site.CATALOGUE)
    request.keep_going = True  # a program with a slip still gets its page
    builder = _SiteBuilder(request, folder)
    with folder:
        builder.build()
    counts = Counter(entry.verdict for entry in builder.entries)
    for verdict in Verdict:
        say(f"{counts[verdict]:5}  {verdict}")
    redone = f"{builder.tried} tried, {builder.unchanged} unchanged"
    say(f"The site is {shown(folder.path / site.INDEX)}. Files: {redone}.")


class _SiteBuilder:
    def __init__(self, request: Request, folder: OutputFolder) -> None:
        self.entries: list[CatalogueEntry] = []
        self.tried = self.unchanged = 0
        self._request, self._folder = request, folder
        self._collection = Collection(request)
        self._assets = pages.Assets(page_parts(request))
        self._origins: dict[Path, str] = {}  # by which a later run knows the same file
        self._names = dict(self._public_names())
        self._records: dict[Path, dict[str, Any]] = {}
        self._passed_over: list[str] = []

    def _earlier(self, name: str) -> dict[str, Any]:
        """The record that the last run left for a source."""
        return dict(json.loads(self._folder.read(f"{site.folder_for(name)}/{_RECORD}") or "{}"))

    def _public_names(self) -> Iterator[tuple[Path, str]]:
        """Each source's path below the folder that was named, from which its address is made.

        If two have one path, the newcomer's also has its folder's name. No more is ever published.
        """
        paths = {}
        for source, below in self._collection.files:
            top, path = source.absolute().parents[len(below.parts)].resolve(), below / source.name
            paths[source] = path.as_posix(), (top.name / path).as_posix()
            self._origins[source] = sha256(os.fsencode(top.name / path)).hexdigest()
        present, taken = set(self._origins.values()), set()
        for source, names in paths.items():
            origin = self._origins[source]
            owners = {name: r.get("origin", origin) for name in names if (r := self._earlier(name))}
            own = (name for name in owners if owners[name] == origin)
            free = (name for name in names if owners.get(name) not in present)
            numbered = (f"{number}/{names[-1]}" for number in count(2))
            taken.add(name := next(n for n in chain(own, free, numbered) if n not in taken))
            yield source, name

    def build(self) -> None:
        jobs = [Job(source, self._request, None) for source in self._changed_sources()]
        with closing(results(jobs, _examine)) as stream:
            watch(self._written(stream), len(jobs))
        for result in self._collection.unreadable:
            say(f"{shown(result.source)}: {result.error}")
        if self._passed_over:
            say(f"Passed over, as holding no program: {some(sorted(self._passed_over))}")
        named = self._request.sources
        if not self.entries:
            raise CommandError(f"no program found in {', '.join(map(shown, named))}")
        title = named[0].resolve().name if len(named) == 1 else "Programs"
        index = site.index_files(title, self.entries, self._assets, bundle.common_start())
        self._folder.write(self._assets.shared_files() | index)
        self._folder.remove_unwanted()

    def _changed_sources(self) -> Iterator[Path]:
        """The sources to try. An unchanged one keeps its entries and files from an earlier run."""
        settings = self._settings()
        for source, name in self._names.items():
            digest = sha256(settings + _content_digest(source)).hexdigest()
            self._records[source] = {"digest": digest, "origin": self._origins[source]}
            earlier = self._earlier(name)
            is_current = earlier.get("digest") == digest and not self._request.force
            if is_current and self._folder.keep(site.folder_for(name)):
                self.entries += [CatalogueEntry(**fields) for fields in earlier["entries"]]
                self.unchanged += 1
            else:
                yield source

    def _settings(self) -> bytes:
        """A digest of everything besides its source that a program's files depend on."""
        request = self._request
        flags = [request.machine, request.notation, request.exact, request.python_numbers]
        flags += [request.listing, request.flat]
        digest = sha256(repr((flags, [part.version for part in self._assets.parts])).encode())
        for _, content in files_of_package("zxbas2py"):
            digest.update(content)
        return digest.digest()

    def _written(self, stream: Iterable[Result]) -> Iterator[Result]:
        """Write each result, and pass it on without its messages, which the site shows."""
        for result in stream:
            kind = mimetypes.MimeTypes().guess_type(result.source.name)[0] or ""
            if self._collection.passes_over(result) and kind.startswith(_DOCUMENTS):
                self._passed_over.append(shown(result.source))
            else:
                self._write(result)
            yield Result(result.source)

    def _write(self, result: Result) -> None:
        source, name = result.source, self._names[result.source]
        exhibits = result.exhibits or [_not_read(source, result.error)]
        named = [one._replace(entry=replace(one.entry, source=name)) for one in exhibits]
        earlier = [CatalogueEntry(**fields) for fields in self._earlier(name).get("entries", ())]
        original = partial(files.read, source)
        entries, contents = site.source_files(named, earlier, original, self._assets)
        record = self._records[source] | {"entries": list(map(asdict, entries))}
        contents[f"{site.folder_for(name)}/{_RECORD}"] = json.dumps(record).encode()
        self._folder.write(contents)
        self.entries += entries
        self.tried += 1


def _examine(job: Job, result: Result) -> None:
    """Try each of a file's programs. The entries' `source` is filled in later."""
    programs = read_source(job).checked().programs
    left_out = (_not_read(job.source, w) for w in programs[0].warnings if kind_of(w) == "left out")
    result.exhibits = [*(_exhibit(job, programs, at) for at in range(len(programs))), *left_out]


def _not_read(source: Path, error: str) -> Exhibit:
    return Exhibit(CatalogueEntry("", source.stem, Verdict.NOT_READ, _reason(error)))


def _reason(error: str) -> str:
    return for_page(error.partition("\n")[0])


def _exhibit(job: Job, programs: Sequence[BasicProgram], index: int) -> Exhibit:
    program, title = programs[index], job.source.stem.strip()
    name = "".join(filter(str.isprintable, program.name)).strip()
    if len(programs) > 1:
        title += f": {name or index + 1}"
    entry = partial(CatalogueEntry, "", title, program=index + 1, machine=program.dialect.name)
    entry = partial(entry, name=name, member=program.member)
    stem = re.sub(r"[^\w-]+", "_", title)[:_LONGEST_STEM].strip("_-") or "game"
    stem += "_game" * targets.shadows_an_import(Path(f"{stem}.py"))
    try:
        game = game_at(programs, index).programs
        modules, warnings = chain_for(job, game, numbered_names(len(game), stem)).translate_all()
        texts, listing = stamped(job, modules), write_listing(program)
        verdict, reason, picture = judge(program, texts)
    except Exception as error:
        return Exhibit(entry(Verdict.NOT_READ, _reason(explain(error)[0])))
    if index and verdict in (Verdict.STOPS, Verdict.NEEDS_ROM):
        reason += ". It was started alone, and not from another program"
    packed = bundle.pack(texts, job.owner).removeprefix(bundle.common_start())
    return Exhibit(entry(verdict, reason, warnings=warnings), listing, texts, picture, packed)


def _content_digest(source: Path) -> bytes:
    with suppress(OSError), source.open("rb") as file:  # `_examine` will say why it failed
        return file_digest(file, sha256).digest()
    return b""
