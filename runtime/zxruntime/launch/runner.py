"""Playing a module as a command: from the command line to the exit status."""

import gc
import os

from zxruntime.hosts.choice import HostError, HostOptions, open_host
from zxruntime.hosts.controls import Controls
from zxruntime.launch.messages import say
from zxruntime.launch.options import Options, read_options
from zxruntime.launch.rom_file import read_rom
from zxruntime.modules.module import Module
from zxruntime.running.play import Operator, Watcher, play, run_then_prompt

CANNOT_START = 2


def run_command(module: Module, operator: Operator = run_then_prompt) -> int:
    """Gives the exit status."""
    options = read_options()
    try:
        _ = module.image  # a damaged one is refused before a window opens
        rom = b"" if options.rom is None else read_rom(options.rom, module.program.machine())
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

        watchers.append(lambda session, tracer: listing_variables(session, tracer, listing))
    gc.freeze()  # the collector need not search what is imported, which is a tenth of a short run
    try:
        host = open_host(_host_options(options, module, controls))
        outcome = play(module, host, controls, watchers, rom, operator)
    except HostError as error:
        say(f"{module.name}: {error}")
        return CANNOT_START
    for line in filter(None, (outcome.message, *listing)):
        say(line)
    return outcome.status


def _host_options(options: Options, module: Module, controls: Controls) -> HostOptions:
    return HostOptions(
        kind=options.kind,
        script=options.script,
        record=options.record,
        record_script=options.record_script,
        screenshot=options.screenshot,
        saves=options.saves,
        default_saves=module.stem + ".saves",
        keys=options.keys,
        title=os.path.basename(module.stem),
        controls=controls,
        time_limit=options.time_limit,
        resume=options.resume,
    )
