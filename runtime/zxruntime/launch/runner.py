"""Playing a module as a command: from the command line to the exit status."""

import os
from argparse import Namespace

from zxruntime.hosts.choice import HostError, HostOptions, open_host
from zxruntime.hosts.controls import Controls
from zxruntime.launch.flags import parse_flags
from zxruntime.launch.messages import say
from zxruntime.modules.module import Module
from zxruntime.running.play import Runner, Watcher, play, run_then_prompt

CANNOT_START = 2


def run_command(module: Module, runner: Runner = run_then_prompt) -> int:
    """Play a module as the command line asks, and give the exit status."""
    options = parse_flags()
    try:
        _ = module.image  # a damaged one is refused before a window opens
        rom = b""
        if options.rom is not None:
            from zxruntime.launch.rom_file import read_rom

            rom = read_rom(options.rom, module.program.machine())
    except ValueError as error:
        say(f"{module.name}: {error}")
        return CANNOT_START
    controls = Controls(speed=options.speed)
    watchers: list[Watcher] = []
    listing: list[str] = []
    if options.trace:
        from zxruntime.launch.trace import logging_lines

        watchers.append(logging_lines)
    if options.vars:
        from zxruntime.launch.variable_list import listing_variables

        watchers.append(lambda session: listing_variables(session, listing))
    try:
        host = open_host(_host_options(options, module, controls))
        outcome = play(module, host, controls, watchers, rom, runner)
    except HostError as error:
        say(f"{module.name}: {error}")
        return CANNOT_START
    for line in filter(None, (outcome.message, *listing)):
        say(line)
    return outcome.status


def _host_options(options: Namespace, module: Module, controls: Controls) -> HostOptions:
    flags = {name: value for name, value in vars(options).items() if name in HostOptions._fields}
    title, saves = os.path.basename(module.stem), module.stem + ".saves"
    return HostOptions(**flags, title=title, default_saves=saves, controls=controls)
