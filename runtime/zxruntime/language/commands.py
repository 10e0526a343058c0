"""The commands that a player can type at a prompt. Each prompt acts on those that it takes."""

import re
from enum import Enum

_PLACE = r"([0-9]{1,5})(?::([0-9]{1,3}))?"


class Command(Enum):
    """Each value is the command's pattern, whose groups are its operands. The first match wins."""

    EMPTY = ""
    RUN = "RUN"
    CONTINUE = "|".join("CONTINUE"[:length] for length in range(1, 9))
    PRINT = "PRINT(.*)"
    # Only --debug takes the rest.
    STEP = "STEP"
    SAVE = "SAVE"
    HELP = "HELP"
    BREAKPOINTS = "BREAK"
    BREAK_OFF = r"BREAK\s+OFF"
    BREAK_AT = rf"BREAK\s*{_PLACE}"
    EDIT = rf"EDIT\s*{_PLACE}"
    NUMBERED_LINE = "([0-9]+)(.*)"


def parse_command(text: str) -> tuple[Command | None, tuple[str, ...]]:
    """The command, or None for other BASIC, and its operands. One that is left out is empty."""
    for command in Command:
        if found := re.fullmatch(rf"\s*(?:{command.value})\s*", text, re.IGNORECASE | re.DOTALL):
            return command, found.groups("")
    return None, ()
