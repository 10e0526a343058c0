"""Help and notices, drawn over a copy of the picture in the machine's own letters."""

import textwrap

from zxruntime.hosts.live.keys import KeyMap
from zxruntime.hosts.picture import ATTRIBUTES, COLUMNS, ROWS, row_bytes
from zxruntime.language.keyboards import FIRE, OTHER
from zxruntime.machines.font import GLYPHS

HINT_ROW = ROWS - 2  # the empty row above a report
_WHITE_ON_BLUE = 0b01_001_111
_COMMANDS = {
    "F1": "help",
    "F2": "pause",
    "F4": "save game",
    "F5": "restart",
    "F8": "screenshot",
    "F9": "graphics",
    "F10": "quit",
    "F12": "load game",
    "Esc": "BREAK",
    "PgUp": "take back",
    "PgDn": "resume",
}


def empty_row(picture: bytes) -> int:
    """The lowest row above the report's that has no ink, or else the one just above it."""
    rows = range(HINT_ROW, -1, -1)
    return next((row for row in rows if not any(row_bytes(picture, row)[0])), HINT_ROW)


def report_attribute(border: int) -> int:
    """The colours in which the machine prints its reports."""
    return border << 3 | (7 if border < 4 else 0)


def write_row(picture: bytearray, row: int, line: str, attribute: int = _WHITE_ON_BLUE) -> None:
    top = (row & 24) << 8 | (row & 7) << 5
    for column, character in enumerate(line.ljust(COLUMNS)[:COLUMNS]):
        shape = 8 * (ord(character if " " <= character <= "~" else "?") - 32)
        picture[top + column : top + 2048 : 256] = GLYPHS[shape : shape + 8]
        for cell in range(ATTRIBUTES + COLUMNS * row + column, len(picture), ROWS * COLUMNS):
            picture[cell] = attribute


def wrapped(message: str) -> list[str]:
    return textwrap.wrap(message, COLUMNS - 2)


def help_lines(keymap: KeyMap, own: dict[str, str], speed: str) -> list[str]:
    """`own` holds the keys that only this host has."""
    commands = _COMMANDS | own | {"F6": f"speed: {speed}"}
    order = sorted(commands, key=lambda key: (key[0] != "F", len(key), key))
    host_rows = _in_two_columns([f"{key} {commands[key]}" for key in order])
    ending = ["", *host_rows, "", "In INPUT, spell words: STOP", "After BREAK, ENTER is CONT", ""]
    rows = ["", *_game_rows(keymap)][: ROWS - 1 - len(ending)]
    return [*rows, *ending, "Press any key to go on.", *[""] * ROWS][:ROWS]


def _game_rows(keymap: KeyMap) -> list[str]:
    tested = keymap.tested
    rows = []
    for way, pressed in keymap.controller.items():
        keys = " ".join(map(keymap.label, dict.fromkeys([pressed, *tested.get(way, ())])))
        rows.append(("Tab", f"{keys} (fire)") if way == FIRE else (way.title(), keys))
    for meaning, keys_for_it in tested.items():
        if meaning not in keymap.controller and keys_for_it:
            heading = "Also" if meaning == OTHER else meaning
            rows.append((heading, " ".join(map(keymap.label, keys_for_it))))
    for letter, keyword in keymap.keywords.items():
        shift = "Shift" if keymap.stand_ins.get(letter.upper()) == keyword else "left Alt"
        rows.append((keymap.label(keyword), f"type {shift}-{letter.upper()}"))
    for typed, character in keymap.stand_ins.items():
        if not typed.isalpha():
            rows.append((keymap.label(character), f"type {typed}"))
    return [
        line
        for heading, keys in rows
        for line in textwrap.wrap(f"{heading:7} {keys}", COLUMNS - 2, subsequent_indent=" " * 8)
    ]


def _in_two_columns(entries: list[str]) -> list[str]:
    half = COLUMNS // 2
    rows: list[str] = []
    for entry in entries:
        if rows and len(rows[-1]) < half and len(entry) < half:
            rows[-1] = rows[-1].ljust(half) + entry
        else:
            rows.append(entry)
    return rows
