"""Choosing a host. Only the chosen one is imported, so that a game starts fast."""

import os
import sys
from typing import TYPE_CHECKING

from zxruntime.hosts.journal import check_outputs
from zxruntime.hosts.options import HostError, HostOptions
from zxruntime.machines.host import Host

if TYPE_CHECKING:
    from zxruntime.hosts.live.host import LiveHost


class _NoWindow(HostError):
    """This computer cannot show a window."""


def open_host(options: HostOptions) -> Host:
    """Raises HostError for a file or a value that cannot be used."""
    check_outputs(options)
    if options.keys is not None:
        from zxruntime.hosts.live.keys import read_controller

        read_controller(options.keys)  # a mistake is reported whichever host runs
    if options.script or options.kind == "headless":
        from zxruntime.hosts.headless import HeadlessHost

        return HeadlessHost(options)
    if sys.platform == "emscripten":
        from zxruntime.hosts.browser.host import BrowserHost
        from zxruntime.hosts.browser.page import Page

        return BrowserHost(options, Page()).waits
    if options.kind != "terminal":
        try:
            return _open_window(options).waits
        except _NoWindow as error:
            if options.kind == "window":
                raise
            if error.__cause__:
                print(f"{error}. Playing in the terminal.", file=sys.stderr)
    return _open_terminal(options)


def _open_window(options: HostOptions) -> "LiveHost":
    no_display = _NoWindow("there is no display for a window: use --terminal")
    hints = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    if sys.platform not in ("win32", "darwin") and not any(map(os.environ.get, hints)):
        raise no_display
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from importlib.util import find_spec

    if not find_spec("pygame"):
        raise _NoWindow("a window needs pygame: pip install pygame-ce, or use --terminal")
    try:
        from zxruntime.hosts.window.host import WindowHost, find_display

        if find_display():
            return WindowHost(options)
    except HostError:
        raise
    except Exception as error:  # a broken install can fail in any way
        cause = f"{type(error).__name__}: {error}".splitlines()[0]
        advice = "pip install --force-reinstall pygame-ce may mend it"
        raise _NoWindow(f"pygame cannot open a window ({cause}): {advice}") from error
    raise no_display


def _open_terminal(options: HostOptions) -> Host:
    if os.isatty(0) and os.isatty(1) and os.environ.get("TERM") != "dumb":
        from zxruntime.hosts.terminal.host import TerminalHost

        return TerminalHost(options).waits
    from zxruntime.hosts.piped import PipedHost

    return PipedHost(options)
