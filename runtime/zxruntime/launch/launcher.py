"""`zx.run` and `zx.switch_on`, for one kind of machine."""

import sys
from collections.abc import Iterable, Mapping
from os import PathLike
from os.path import basename
from typing import Any, NoReturn

from zxruntime.launch.driver import Computer
from zxruntime.launch.runner import CANNOT_START, run_command, say
from zxruntime.modules.module import Module
from zxruntime.modules.program import Program
from zxruntime.running import current
from zxruntime.running.loading import NextModule
from zxruntime.running.session import Session

_OBSOLETE = (
    "{0} calls zx.run(main), as the first release of zxbas2py wrote it. Translate its BASIC again:"
    " zxbas2py PROGRAM -o {0}. Its saves still load."
)


class Launcher:
    def __init__(self, kind: type[Program], helpers: Mapping[str, Any]) -> None:
        """`helpers` are the machine's `zx.` names."""
        self._kind, kind.machine.helpers = kind, helpers

    def run(self, program: Program, **obsolete: object) -> NoReturn:
        """Play a `zx.Program` as the command line asks, and exit with the run's status."""
        caller = sys._getframe(1).f_globals
        if callable(program):
            say(_OBSOLETE.format(basename(caller.get("__file__", "game.py"))))
            sys.exit(CANNOT_START)
        if not isinstance(program, Program) or obsolete:
            raise TypeError("zx.run takes a zx.Program, and nothing else")
        module = Module(program, caller)
        if isinstance(current.session, Session) and current.session.loader.is_loading:
            raise NextModule(module)
        sys.exit(run_command(module))

    def switch_on(
        self,
        program: Program | None = None,
        *,
        answers: Iterable[object] = (),
        keys: Iterable[str] = (),
        seed: int = 1,
        saves: str | PathLike[str] | None = None,
    ) -> Computer:
        """Switch a machine on for a test or the REPL, and start nothing.

        `answers` and `keys` wait for the program to ask for them. FRAMES starts at `seed`, which is
        what RANDOMIZE takes. Saves are kept only if `saves` names a folder.
        """
        return Computer(program or self._kind(lambda: None), answers, keys, seed, saves)
