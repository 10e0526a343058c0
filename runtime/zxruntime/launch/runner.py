"""Playing a module as a command: from the command line to the exit status."""

import os
import sys

from zxruntime.hosts.choice import open_host
from zxruntime.hosts.options import Controls, HostError, HostOptions
from zxruntime.launch.flags import parse_flags
from zxruntime.modules.module import Module
from zxruntime.running.play import Runner, Watcher, play, run_then_prompt

CANNOT_START = 2


def say(text: str) -> None:
    """Write a line to standard error. A program's text in it must not control the terminal."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
    print(text, file=sys.stderr)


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
        return CANNOT_START
    try:
        outcome = play(module, open_host(options), options.controls, watchers, rom, runner)
    except HostError as error:
        say(f"{module.name}: {error}")
        return CANNOT_START
    for line in filter(None, (outcome.message, *listing)):
        say(line)
    return outcome.status
