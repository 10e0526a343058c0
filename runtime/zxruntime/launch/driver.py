"""`zx.switch_on`: driving a game from a test or the REPL."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Self

from zxruntime.hosts.options import Controls, HostOptions
from zxruntime.modules.frames import outermost
from zxruntime.modules.module import Module
from zxruntime.modules.program import Program, State
from zxruntime.running import current, trampoline
from zxruntime.running.session import Session
from zxruntime.values.reports import Outcome


class Computer:
    """A machine that `zx.switch_on` has started. Until it is switched off, `zx.` calls act on it.

    It never sleeps. A report in a function that is called directly is raised as `zx.Report`, and a
    wait for an answer or a key that has not been given as EOFError.
    """

    def __init__(
        self,
        program: Program,
        answers: Iterable[object],
        keys: Iterable[str],
        seed: int,
        saves: str | os.PathLike[str] | None,
    ) -> None:
        from zxruntime.hosts.driven import DrivenHost

        if not isinstance(program, Program):
            raise TypeError(f"zx.switch_on takes a module's zx.Program, not {program!r:.40}")
        folder = None if saves is None else os.fspath(saves)
        options = HostOptions(saves=folder, controls=Controls("native"))
        self._host = host = DrivenHost(options, seed)
        self.answer(*([answers] if isinstance(answers, str) else answers))
        self.press(*keys)
        current.switch_off()
        self._session = Session(Module(program), host)
        current.use(self._session)
        host.show(self._session.machine)

    @property
    def variables(self) -> Any:
        """The instance of the program's class of variables, to pass to its functions."""
        return self._session.scope.variables

    def answer(self, *answers: object) -> None:
        """Give the answers to the next INPUTs, as they would be typed."""
        self._host.given["input"].extend(map(str, answers))

    def press(self, *keys: str) -> None:
        """Give the keys for the next looks at the keyboard, one a character. "" is no key."""
        for text in map(_checked, keys):
            self._host.given["key"].extend(text or [""])

    def hold(self, *keys: str) -> None:
        """Keep these keys down, one a character, until `release` or the next `hold`.

        INKEY$ sees the last of them, once the keys from `press` are used up. IN sees them all.
        """
        self._host.hold("".join(map(_checked, keys)))

    def release(self) -> None:
        """Let go of the keys that `hold` keeps down."""
        self._host.hold("")

    def screen(self) -> str:
        """The screen's 24 rows as text, without the spaces and empty rows at their ends."""
        return "\n".join(row.rstrip() for row in self._session.machine.text()).rstrip("\n")

    def run(self, start: State | None = None) -> Outcome:
        """Run from `main`, or from another function like it, until a report or an unanswered wait.

        The outcome has the report's `code`, `line` and `statement`. Its `code` is None if the
        program is waiting for more than it was given.
        """
        if current.session is not self._session:
            raise RuntimeError("this machine has been switched off: call zx.switch_on again")
        try:
            return outermost(lambda: trampoline.run(self._session, start))
        except EOFError as error:
            return Outcome(message=str(error))

    def switch_off(self) -> None:
        """Leaving a `with` block also switches the machine off, as does switching on another."""
        if current.session is self._session:
            current.switch_off()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.switch_off()


class PowerSwitch:
    def __init__(self, kind: type[Program], helpers: Mapping[str, Any]) -> None:
        """`helpers` are the machine's `zx.` names."""
        self._kind, kind.machine.helpers = kind, helpers

    def switch_on(
        self,
        program: Program | None = None,
        *,
        answers: Iterable[object] = (),
        keys: Iterable[str] = (),
        seed: int = 1,
        saves: str | os.PathLike[str] | None = None,
    ) -> Computer:
        """Switch a machine on for a test or the REPL, and start nothing.

        `answers` and `keys` wait for the program to ask for them. FRAMES starts at `seed`, which is
        what RANDOMIZE takes. Saves are kept only if `saves` names a folder.
        """
        return Computer(program or self._kind(lambda: None), answers, keys, seed, saves)


def _checked(keys: object) -> str:
    if not isinstance(keys, str):
        raise TypeError(f"a key is a character, not {keys!r:.40}")
    return keys
