"""`--run` and `--debug`: playing a program, and leaving no module behind."""

import sys
from collections.abc import Mapping

from zxbas2py.chain import Chain
from zxbas2py.command.jobs import Job
from zxbas2py.command.messages import CommandError
from zxbas2py.debugger.loading import load_module
from zxbas2py.debugger.playing import debug, follow
from zxbas2py.debugger.translator import Retranslator
from zxbas2py.debugger.workbench import Workbench
from zxruntime.launch.runner import run_command


def play(job: Job, chain: Chain, modules: Mapping[str, bytes], *, edits_itself: bool) -> int:
    """Returns the game's exit status. Saves are kept as if the module stood beside its source."""
    path = job.source.absolute().with_name(chain.file_names[0])
    sys.argv[1:] = job.request.game_flags
    try:
        if job.request.action == "debug":
            return debug(Workbench(chain, str(path), path.with_suffix("")))
        if edits_itself:
            return follow(Retranslator(chain, str(path)))
        return run_command(load_module(str(path), modules.get))
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CommandError(f"cannot play it: {error.strerror or error}") from None
