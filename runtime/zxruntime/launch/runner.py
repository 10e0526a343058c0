"""Playing a module as a command: from the command line to the exit status."""

import os
import sys
from typing import NoReturn

from zxruntime.hosts.choice import open_host
from zxruntime.hosts.options import Controls, HostError, HostOptions
from zxruntime.launch.flags import parse_flags
from zxruntime.modules.module import Module
from zxruntime.modules.program import Program
from zxruntime.running import current
from zxruntime.running.loading import NextModule
from zxruntime.running.play import Runner, Watcher, play, run_then_prompt
from zxruntime.running.session import Session

_CANNOT_START = 2
_OBSOLETE = (
    "{0} calls zx.run(main), as the first release of zxbas2py wrote it. Translate its BASIC again:"
    " zxbas2py PROGRAM -o {0}. Its saves still load."
)


def say(text: str) -> None:
    """Write a line to standard error. A program's text in it must not control the terminal."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
    print(text, file=sys.stderr)


def run(program: Program, **obsolete: object) -> NoReturn:
    """Play a `zx.Program` as the command line asks, and exit with the run's status."""
    caller = sys._getframe(1).f_globals
    if callable(program):
        say(_OBSOLETE.format(os.path.basename(caller.get("__file__", "game.py"))))
        sys.exit(_CANNOT_START)
    if not isinstance(program, Program) or obsolete:
        raise TypeError("zx.run takes a zx.Program, and nothing else")
    module = Module(program, caller)
    if isinstance(current.session, Session) and current.session.loader.is_loading:
        raise NextModule(module)
    sys.exit(run_command(module))


def run_command(module: Module, runner: Runner = run_then_prompt) -> int:
    """Play a module as the command line asks, and give the exit status."""
    flags = parse_flags()
    watchers: list[Watcher] = []
    listing: list[str] = []
    if flags.trace:
        from zxruntime.launch.trace import logging_lines

        watchers.append(logging_lines)
    if flags.vars:
        from zxruntime.launch.variable_list import listing_variables

        watchers.append(lambda session: listing_variables(session, listing))
    options = HostOptions(
        **{name: value for name, value in vars(flags).items() if name in HostOptions._fields},
        title=os.path.basename(module.stem),
        default_saves=module.stem + ".saves",
        controls=Controls(flags.speed),
    )
    try:
        _ = module.image  # a damaged one is refused before a window opens
        rom = b""
        if flags.rom is not None:
            from zxruntime.launch.rom_file import read_rom

            rom = read_rom(flags.rom, module.program.machine())
    except ValueError as error:
        say(f"{module.name}: {error}")
        return _CANNOT_START
    try:
        outcome = play(module, open_host(options), options.controls, watchers, rom, runner)
    except HostError as error:
        say(f"{module.name}: {error}")
        return _CANNOT_START
    for line in filter(None, (outcome.message, *listing)):
        say(line)
    return outcome.status
