"""The line on which the player types a command, while BREAK holds the program."""

from zxruntime.hosts.live.editor import LineEditor
from zxruntime.hosts.live.keys import Key
from zxruntime.language.commands import Command, parse_command
from zxruntime.machines.host import Screen


class BreakPrompt:
    """A prompt that is drawn over a copy of the picture, since a PRINT may be half done."""

    numeric = False  # the prompt is its editor's `Field`

    def __init__(self, screen: Screen) -> None:
        line, statement = screen.running.position()
        code = screen.break_code
        self._report = f"{code}/{line}"
        if screen.dialect.counts_statements:
            self._report = f"{code} {screen.describe(code)}, {line}:{statement}"
        self.hint = "ENTER continues, Esc quits"
        self._running = screen.running
        self._dialect = screen.dialect
        self._typed = ""
        self._editor = LineEditor(self, screen.dialect)

    @property
    def line(self) -> str:
        """What the bottom row shows."""
        return self._typed or self._report

    def take(self, key: Key) -> bool:
        """Act on a key, and say whether the player has finished with the prompt."""
        if key.name != "fire" and not self._editor.take(key):
            return False
        printed = self._printed(self._editor.text)
        if printed is not None:
            self.hint, self._editor = printed, LineEditor(self, self._dialect)
        return printed is None

    @property
    def asks_to_run(self) -> bool:
        return parse_command(self._editor.text)[0] is Command.RUN

    def show(self, text: str, cursor: int, *, error: bool = False) -> None:
        self._typed = text and f"{text[:cursor]}{'?' if error else '_'}{text[cursor:]}"
        if error:
            self.hint = "This prompt takes CONTINUE, PRINT and RUN. For the rest, use --debug"

    def accepts(self, text: str) -> bool:
        is_bare = parse_command(text)[0] in (Command.EMPTY, Command.CONTINUE, Command.RUN)
        return is_bare or self._printed(text) is not None

    def _printed(self, text: str) -> str | None:
        """What the text shows, or None if it is no valid PRINT."""
        command, operands = parse_command(text)
        return self._running.printed(*operands) if command is Command.PRINT else None
