"""Decoding a terminal's input into characters and the names of keys."""

import re

_SEQUENCE = re.compile(r"\x1b(?:\[\[[A-E]|\[[0-?]*[ -/]*[@-~]|O[0-9]?[@-~])")
_UNFINISHED = re.compile(r"\x1b(?:\[\[|\[[0-?]*|O)?")
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_BY_LETTER = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"} | {
    letter: f"f{number}" for number, letter in enumerate("PQRS", 1)
}
_BY_NUMBER = {"1": "home", "7": "home", "3": "delete", "4": "end", "8": "end"}
_BY_NUMBER |= {"5": "pageup", "6": "pagedown"} | {
    str(code): f"f{number}"
    for number, code in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)
}
_CONTROLS = {
    "\r": "\n",
    "\t": "fire",
    "\x7f": "backspace",
    "\b": "backspace",
    "\x15": "clear",
    "\x1b": "break",
    "\x03": "break",
    "\x11": "quit",
    "\x1c": "quit",
    "\x0c": "redraw",
    "\x1a": "suspend",
}
# A terminal sends no scancodes, so only the commonest Cyrillic layout can be read by its places.
_CYRILLIC, _LATIN = "йцукенгшщзфывіапролдячсмить", "qwertyuiopassdfghjklzxcvbnm"
_MEANINGS = _CONTROLS | dict(
    zip(_CYRILLIC + _CYRILLIC.upper(), _LATIN + _LATIN.upper(), strict=True)
)


class Decoder:
    def __init__(self) -> None:
        self._rest = ""
        self._pasting = False

    @property
    def unfinished(self) -> bool:
        return bool(self._rest)

    def feed(self, text: str) -> list[str]:
        """Single characters, and names, of which a shifted arrow's starts with "shift ".

        Feed "" when nothing more has come: only then is a lone escape known to be the Esc key.
        """
        rest, self._rest = (self._rest + text).replace("\r\n", "\r"), ""
        keys, at = [], 0
        while at < len(rest):
            if match := _SEQUENCE.match(rest, at):
                at = match.end()
                if match[0] in (_PASTE_START, _PASTE_END):
                    self._pasting = match[0] == _PASTE_START
                elif not self._pasting and (name := _name(match[0])):
                    keys.append(name)
            elif text and _UNFINISHED.fullmatch(rest, at):
                self._rest = rest[at:]
                break
            else:
                character, at = rest[at], at + 1
                if character == "\x1b" and rest[at : at + 1] >= " ":
                    continue  # Alt with a key
                if self._pasting and character != "\r":
                    keys.append(character.replace("\t", " "))
                else:
                    keys.append(_MEANINGS.get(character, character))
        return keys


def _name(sequence: str) -> str | None:
    if sequence.startswith("\x1b[["):  # the Linux console's first five function keys
        return f"f{ord(sequence[-1]) - ord('A') + 1}"
    number, _, modifier = sequence[2:-1].partition(";")
    name = _BY_NUMBER.get(number) if sequence[-1] == "~" else _BY_LETTER.get(sequence[-1])
    return f"shift {name}" if modifier == "2" and sequence[-1] in "ABCD" else name
