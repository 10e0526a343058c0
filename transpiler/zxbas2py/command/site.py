"""`--site`: trying every program of a collection, and writing the site that shows them."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from hashlib import sha256
from pathlib import Path

from zxbas2py.chain import default_file_names
from zxbas2py.command import files
from zxbas2py.command.arguments import Request
from zxbas2py.command.collection import Collection, results
from zxbas2py.command.conversion import read_programs
from zxbas2py.command.folders import OutputFolder
from zxbas2py.command.jobs import Job, Result
from zxbas2py.command.messages import CommandError, explain, say, shown
from zxbas2py.command.pages import page_parts
from zxbas2py.command.progress import watch
from zxbas2py.command.translating import chain_for, stamped
from zxbas2py.games import game_at
from zxbas2py.package_files import files_of_package
from zxbas2py.sources import write_listing
from zxbas2py.sources.program import BasicProgram
from zxbas2py.web import pages, site
from zxbas2py.web.site import CatalogueEntry, Exhibit
from zxbas2py.web.verdicts import Verdict, judge

_RECORD = "record.json"  # among a source's files: its entries, and a digest of what made them


@dataclass
class _Examined(Result):
    """The result for a file that was read. Its entries' `source` is filled in later."""

    exhibits: list[Exhibit] = field(default_factory=list)


def write_site(request: Request) -> None:
    for source in request.sources:
        if not os.path.exists(source):
            raise CommandError(f"there is no file or folder {shown(source)}")
    folder = OutputFolder(request.folder, force=request.force)
    folder.check(site.INDEX)
    folder.check(site.CATALOGUE)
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
        # A site is public, so it names a source only from the archive's own folder down.
        self._names = {
            source: (source if len(request.sources) > 1 else below / source.name).as_posix()
            for source, below in self._collection.files
        }
        self._digests: dict[Path, str] = {}

    def build(self) -> None:
        jobs = [Job(source, self._request, None) for source in self._changed_sources()]
        with closing(results(jobs, _examine)) as stream:
            watch(self._written(stream), len(jobs))
        for result in self._collection.unreadable:
            say(f"{shown(result.source)}: {result.error}")
        named = self._request.sources
        if not self.entries:
            raise CommandError(f"no program found in {', '.join(map(shown, named))}")
        title = named[0].resolve().name if len(named) == 1 else "Programs"
        index = site.index_files(title, self.entries, self._assets)
        self._folder.write(self._assets.shared_files() | index)
        self._folder.remove_unwanted()

    def _changed_sources(self) -> Iterator[Path]:
        """The sources to try. An unchanged one keeps its entries and files from an earlier run."""
        settings = self._settings()
        for source, name in self._names.items():
            self._digests[source] = digest = sha256(settings + _content(source)).hexdigest()
            subfolder = site.folder_for(name)
            earlier = json.loads(self._folder.read(f"{subfolder}/{_RECORD}") or "{}")
            is_current = earlier.get("digest") == digest and not self._request.force
            if is_current and self._folder.keep(subfolder):
                self.entries += [CatalogueEntry(**fields) for fields in earlier["entries"]]
                self.unchanged += 1
            else:
                yield source

    def _settings(self) -> bytes:
        """A digest of everything besides its source that a program's files depend on."""
        request = self._request
        flags = [request.machine, request.notation, request.keep_going]
        flags += [request.exact, request.python_numbers, request.listing, request.flat]
        digest = sha256(repr((flags, [part.version for part in self._assets.parts])).encode())
        for _, content in files_of_package("zxbas2py"):
            digest.update(content)
        return digest.digest()

    def _written(self, stream: Iterable[Result]) -> Iterator[Result]:
        """Write each result, and pass it on without its messages, which the site shows."""
        for result in stream:
            if not self._collection.passes_over(result):
                self._write(result)
            yield Result(result.source)

    def _write(self, result: Result) -> None:
        source, name = result.source, self._names[result.source]
        not_read = CatalogueEntry(
            "", source.stem, Verdict.NOT_READ, result.error.partition("\n")[0]
        )
        exhibits = result.exhibits if isinstance(result, _Examined) else [Exhibit(not_read)]
        named = [one._replace(entry=replace(one.entry, source=name)) for one in exhibits]
        entries, contents = site.source_files(named, _content(source), self._assets)
        record = {"digest": self._digests[source], "entries": list(map(asdict, entries))}
        contents[f"{site.folder_for(name)}/{_RECORD}"] = json.dumps(record).encode()
        self._folder.write(contents)
        self.entries += entries
        self.tried += 1


def _examine(job: Job) -> Result:
    """Try each of a file's programs. An error in reading the file is returned in the result."""
    try:
        programs = read_programs(job)
    except Exception as error:
        message, status = explain(error)
        return Result(job.source, error=message, status=status)
    exhibits = [_exhibit(job, programs, index) for index in range(len(programs))]
    return _Examined(job.source, exhibits=exhibits)


def _exhibit(job: Job, programs: Sequence[BasicProgram], index: int) -> Exhibit:
    program, title = programs[index], job.source.stem.strip()
    if len(programs) > 1:
        title += f": {''.join(filter(str.isprintable, program.name)).strip() or index + 1}"
    entry = partial(CatalogueEntry, "", title, program=index + 1, machine=program.dialect.name)
    try:
        game = game_at(programs, index).programs
        chain = chain_for(job, game, default_file_names(len(game)))
        modules, warnings = chain.translate_all()
        texts, listing = stamped(job, modules), write_listing(program)
        verdict, reason, picture = judge(program, texts)
    except Exception as error:
        return Exhibit(entry(Verdict.NOT_READ, explain(error)[0].partition("\n")[0]))
    if index and verdict in (Verdict.STOPS, Verdict.NEEDS_ROM):
        reason += ". It was started alone, and may need what the programs before it load"
    return Exhibit(entry(verdict, reason, warnings=warnings), listing, texts, picture)


def _content(source: Path) -> bytes:
    with suppress(CommandError):  # `_examine` will say why
        return files.read(source)
    return b""
