"""The `zxbas2py` command."""

import json
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

from zxbas2py.command.arguments import Request, parse
from zxbas2py.command.collection import Collection, results
from zxbas2py.command.conversion import convert
from zxbas2py.command.delivery import page_parts
from zxbas2py.command.jobs import Job, attempt, single_job
from zxbas2py.command.messages import about, explain, say, send, shown
from zxbas2py.command.progress import show_tables, watch
from zxbas2py.command.site import write_playground, write_site
from zxbas2py.errors import CommandError
from zxbas2py.notices import some

# As a shell reports a command that the signal has killed.
_INTERRUPTED, _CLOSED_PIPE = 128 + 2, 128 + 13
_FOLDER_WRITERS = {"site": write_site, "playground": write_playground}


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit status. A wrong flag, --help, --version and playing raise SystemExit."""
    try:
        request = parse(sys.argv[1:] if arguments is None else arguments)
        with _unwinding_on_signals():
            if write_folder := _FOLDER_WRITERS.get(request.action or ""):
                write_folder(request)
                return 0
            return _convert_collection(request) if request.is_collection else _convert_file(request)
    except KeyboardInterrupt:
        say("zxbas2py: interrupted")
        return _INTERRUPTED
    except BrokenPipeError:
        return _CLOSED_PIPE
    except Exception as error:
        message, status = explain(error)
        say(about("zxbas2py", message))
        return status


def _convert_file(request: Request) -> int:
    result = attempt(convert, single_job(request))
    for line in result.notes + result.summaries:
        say(line)
    if result.error:
        say(about(result.source, result.error))
    if request.stats and not result.status:
        send(json.dumps(result.stats) + "\n")
    if result.play:
        sys.exit(result.play())
    return result.status


def _convert_collection(request: Request) -> int:
    collection = Collection(request)
    if request.action == "web":
        page_parts(request)  # once, and not in every worker
    if request.action == "list" or request.action == "basic" and not request.output:
        done = []
        for source, _ in collection.files:  # in turn, since they all print
            done.append(attempt(convert, Job(source, request, None)))
            for note in done[-1].notes:
                say(note)
    else:
        with closing(results(collection.jobs(), convert)) as stream:
            done = watch(stream, len(collection.files))
    done = sorted(done + collection.unreadable, key=lambda result: result.source)
    passed = [shown(result.source) for result in done if collection.passes_over(result)]
    tried = [result for result in done if not collection.passes_over(result)]
    failures = [result for result in tried if result.status]

    if passed:
        say(f"Passed over, as holding no program: {some(passed)}")
    if not tried:
        raise CommandError(f"no program found in {', '.join(map(shown, request.sources))}")
    show_tables(tried)
    say(f"{len(tried) - len(failures)} done, {len(failures)} failed")
    if request.stats:
        send(json.dumps({str(r.source): r.stats for r in tried if not r.status}) + "\n")
    return max(result.status for result in tried)


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """Turn SIGTERM and SIGHUP into SystemExit, so that drafts and workers are cleaned up."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    numbers = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, lambda number, _frame: sys.exit(128 + number))
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
