"""What a live host shows over the machine's screen, and the reasons for holding the program."""

import math
from collections.abc import Callable

from zxruntime.hosts import picture
from zxruntime.hosts.live import overlay
from zxruntime.hosts.live.break_prompt import BreakPrompt
from zxruntime.hosts.live.waits import Waits

_NOTICE_SECONDS = 1.5
_READING_SECONDS = 0.05  # for each character of a longer notice
_PROMPT_SECONDS = 3  # more for a notice at the prompt, where nothing is moving


class LiveDisplay:
    def __init__(self, waits: Waits, clock: Callable[[], float]) -> None:
        self.help: Callable[[], list[str]] | None = None  # while the help page is open
        self.paused = False
        self.is_covered = False  # the player cannot see the game
        self.reword: Callable[[str], str] = str  # applied to each message that is shown
        self.prompt: BreakPrompt | None = None  # while BREAK holds the program
        self.is_trying = False  # a position is being tried on a second machine
        self.offer = ""  # shown in an empty row until the first key
        self.message = ""  # the cause of an ending that has no report
        self._waits, self._clock = waits, clock
        self._picture = bytes(picture.ATTRIBUTES + picture.ROWS * picture.COLUMNS), 0
        self._notice = ""
        self._notice_until = self._held_until = -math.inf

    def notify(self, text: str, longer: float = 0) -> None:
        """Show a notice for a moment. An empty text removes the last notice."""
        seconds = max(_NOTICE_SECONDS, _READING_SECONDS * len(text)) + longer
        self._notice = text
        self._notice_until = self._clock() + seconds if text else -math.inf

    def hold(self, notice: str) -> None:
        """Hold the program until a key, or for long enough to read a notice."""
        if notice:
            self.notify(notice)
        self._held_until = max(self._clock() + _NOTICE_SECONDS, self._notice_until)
        self.update_hold()

    def release(self) -> None:
        """Close the help page, and end a pause or a hold."""
        self.help, self.paused, self._held_until = None, False, -math.inf
        self.update_hold()

    def update_hold(self) -> None:
        reasons = self.help, self.paused, self.prompt, self.is_trying, self.is_covered
        is_held = any(reasons) or self._clock() < self._held_until
        self._waits.controls.paused = is_held
        self._waits.scheduler.set_paused(is_held)

    def picture(self) -> tuple[bytes, int]:
        """The picture and the border as the player sees them."""
        screen, command = self._waits.screen, self._waits.command
        if command and command.notice:
            self.notify(command.notice, _PROMPT_SECONDS)
            command.notice = ""
        if not self._waits.history.goal:  # a replay is not shown
            self._picture = screen.picture(), screen.border
        shown, border = self._picture
        is_swapped = int(self._clock() / picture.FLASH_SECONDS) % 2 == 1
        drawn = bytearray(picture.in_phase(shown, is_swapped))
        if self.prompt:
            line = self.prompt.line[-picture.COLUMNS :]
            overlay.write_row(drawn, picture.ROWS - 1, line, overlay.report_attribute(border))
        for row, line in self._overlaid_rows().items():
            overlay.write_row(drawn, row, f" {line}")
        return bytes(drawn), border

    def text(self) -> list[str]:
        """The screen's 24 rows as the player sees them."""
        rows = self._waits.screen.text()
        if self.prompt:
            rows[-1] = self.prompt.line
        overlaid = self._overlaid_rows()
        return [overlaid.get(number, row) for number, row in enumerate(rows)]

    def _overlaid_rows(self) -> dict[int, str]:
        rows = dict(enumerate(self._top_lines()[: picture.ROWS]))
        command = self._waits.command
        if command and command.hint and not self._waits.editor:
            rows.setdefault(overlay.HINT_ROW, command.hint)
        elif self.offer:
            rows.setdefault(overlay.empty_row(self._picture[0]), self.offer)
        return rows

    def _top_lines(self) -> list[str]:
        now = self._clock()
        if self.help:
            return self.help()
        if now < self._notice_until:
            return overlay.wrapped(self.reword(self._notice))
        if self.paused:
            return ["Paused: any key goes on"]
        if self.is_trying or self._waits.history.goal:
            return ["Finding the position..."]
        if self.prompt:
            return overlay.wrapped(self.reword(self.prompt.hint))
        if now < self._held_until:
            return ["Going on from here"]
        if (editor := self._waits.editor) and editor.graphics:
            return ["Graphics: F9 for letters"]
        return overlay.wrapped(self.reword(self.message))
