"""The terminal as a device: single keys in, escape sequences out."""

import os
import sys
import time
from contextlib import suppress

# The other screen, no cursor, no wrapping, and pasted text marked as such; and the reverse.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h"
_LEAVE = "\x1b[0m\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"

if sys.platform == "win32":
    import ctypes
    import msvcrt

    _INPUT, _OUTPUT = -10, -11
    _SEQUENCES_IN, _SEQUENCES_OUT = 0x200, 0x1 | 0x4

    class _Device:
        def __init__(self) -> None:
            self._kernel = ctypes.windll.kernel32
            self._modes: dict[int, int] = {}

        def enter(self) -> None:
            for stream, wanted in ((_INPUT, _SEQUENCES_IN), (_OUTPUT, _SEQUENCES_OUT)):
                handle, mode = self._kernel.GetStdHandle(stream), ctypes.c_ulong()
                self._kernel.GetConsoleMode(handle, ctypes.byref(mode))
                self._modes.setdefault(handle, mode.value)
                self._kernel.SetConsoleMode(handle, wanted)

        def leave(self) -> None:
            for handle, mode in self._modes.items():
                self._kernel.SetConsoleMode(handle, mode)

        def read(self, timeout: float) -> str:
            if not msvcrt.kbhit():
                time.sleep(timeout)
            text = ""
            while msvcrt.kbhit():
                text += msvcrt.getwch()
            return text

else:
    import codecs
    import select
    import termios

    class _Device:
        def __init__(self) -> None:
            self._mode = termios.tcgetattr(0)
            self._decoder = codecs.getincrementaldecoder(sys.stdin.encoding)("ignore")

        def enter(self) -> None:
            inputs, outputs, control, local, *speeds, special = termios.tcgetattr(0)
            inputs &= ~(termios.IXON | termios.ICRNL)
            local &= ~(termios.ICANON | termios.ECHO | termios.ISIG | termios.IEXTEN)
            special[termios.VMIN], special[termios.VTIME] = 1, 0
            mode = [inputs, outputs, control, local, *speeds, special]
            termios.tcsetattr(0, termios.TCSANOW, mode)

        def leave(self) -> None:
            """Keys that the game has not read are dropped, so that they never reach the shell."""
            with suppress(termios.error):  # the terminal has gone
                termios.tcflush(0, termios.TCIFLUSH)
                termios.tcsetattr(0, termios.TCSANOW, self._mode)

        def read(self, timeout: float) -> str:
            if not select.select([0], [], [], timeout)[0]:
                return ""
            if not (data := os.read(0, 4096)):
                raise EOFError
            return self._decoder.decode(data)


class Console:
    def __init__(self) -> None:
        self.gone = False  # the terminal has been closed
        self._device = _Device()
        self._output = sys.stdout
        self.is_entered = False

    def enter(self) -> None:
        self.is_entered = True
        self._device.enter()
        self.write(_ENTER)

    def leave(self, farewell: str = "") -> None:
        if self.is_entered:
            self.write(_LEAVE + farewell)
            self._device.leave()
        self.is_entered = False

    def size(self) -> tuple[int, int]:
        """Columns and rows."""
        with suppress(OSError):
            columns, rows = os.get_terminal_size(1)
            if columns and rows:
                return columns, rows
        return 80, 24

    def read(self, timeout: float) -> str:
        try:
            return self._device.read(timeout)
        except (OSError, EOFError):
            self.gone = True
            time.sleep(timeout)
            return ""

    def write(self, text: str) -> None:
        data = text.encode(self._output.encoding, "replace")
        try:
            while data:  # under `python -u`, a signal can cut a write short
                data = data[self._output.buffer.write(data) :]
            self._output.buffer.flush()
        except OSError:
            self.gone = True
