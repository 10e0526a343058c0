"""What each key of a PC, and each direction of a gamepad, means to the machine."""

from collections.abc import Mapping
from typing import NamedTuple

from zxruntime.hosts.options import HostError
from zxruntime.language import keyboards
from zxruntime.language.dialects import ZX81, Dialect
from zxruntime.language.keyboards import ANY, OWN_KEYS, shifted_keys, symbol_keys
from zxruntime.machines.host import CAPS_SHIFT, DOWN, FIRE, LEFT, RIGHT, SYMBOL_SHIFT, UP

DIRECTIONS = {"up": UP, "down": DOWN, "left": LEFT, "right": RIGHT, "fire": FIRE}
EDITING_KEYS = ("backspace", "delete", "home", "end")
# The player's commands, by the key's name in a browser.
COMMAND_KEYS = {
    "F1": "help",
    "F2": "pause",
    "F4": "save",
    "F5": "restart",
    "F6": "speed",
    "F7": "mute",
    "F8": "screenshot",
    "F9": "graphics",
    "F10": "quit",
    "F11": "size",
    "F12": "load",
    "Escape": "break",
    "Pause": "pause",
    "PageUp": "undo",
    "PageDown": "resume",
}
_CURSOR_KEYS = dict(zip(DIRECTIONS, "76580", strict=True))
_SPELT = {"space": " ", "enter": "\n", "comma": ",", "none": ""}
_ABOVE_DIGITS = dict(zip("129", "!@(", strict=True))  # on a PC; the other digits have better keys


class Key(NamedTuple):
    text: str = ""  # for INKEY$
    matrix: frozenset[str] = frozenset()  # for IN
    stick: int = 0  # for a joystick
    name: str = ""  # for INPUT, if it edits rather than types

    @property
    def edits(self) -> bool:
        """True for a key that means nothing outside an INPUT."""
        return not (self.text or self.matrix or self.stick)


def symbol_shift(dialect: Dialect) -> str:
    """The shift that gives signs and keywords. The ZX81 has only one shift."""
    return CAPS_SHIFT if dialect is ZX81 else SYMBOL_SHIFT


def read_controller(text: str | None, usual: Mapping[str, str] = _CURSOR_KEYS) -> dict[str, str]:
    """The key for each direction and for fire, from the value of --keys."""
    chosen = dict(usual)
    if text is None:
        return chosen
    if len(text) in (4, 5) and text.partition("=")[0].lower() not in DIRECTIONS:
        return chosen | dict(zip(DIRECTIONS, text, strict=False))
    for part in text.split(","):
        direction, _, key = (word.strip() for word in part.partition("="))
        if direction.lower() not in DIRECTIONS:
            raise HostError(
                f"--keys: {part!r} names no direction. Give the keys for up, down, left, right "
                "and fire, as in qaopm or up=q,down=a,fire=space"
            )
        if len(key) != 1 and key.lower() not in _SPELT:
            raise HostError(f"--keys: in {part!r}, give one character or {', '.join(_SPELT)}")
        chosen[direction.lower()] = _SPELT.get(key.lower(), key)
    return chosen


class KeyMap:
    """`chosen` is the value of --keys, and `declared` is the module's own."""

    def __init__(
        self, dialect: Dialect, chosen: str | None, declared: Mapping[str, str] | None = None
    ) -> None:
        self.declared = declared
        self._charset, self._symbol_shift = dialect.charset, symbol_shift(dialect)
        self._shifted, self._symbols = shifted_keys(dialect), symbol_keys(dialect)
        self._names = {key: name for name, key in keyboards.named_keys(dialect).items()}
        # The characters that the game tests, by what they do.
        self.tested: dict[str, list[str]] = {}
        self.takes_text = False
        for meaning, names in (declared or {}).items():
            try:
                keys = keyboards.characters_named(names, dialect)
            except ValueError as error:
                raise HostError(f"in the keys of its Program, {error}") from None
            self.takes_text |= ANY in keys
            self.tested[meaning] = [key for key in keys if key != ANY]
        firsts = {way: self.tested[way][0] for way in DIRECTIONS if self.tested.get(way)}
        self.controller = read_controller(chosen, _CURSOR_KEYS | firsts)
        tested = {key for keys in self.tested.values() for key in keys}
        # The keywords that the game tests, by the letter whose key has each.
        self.keywords = {
            k: word for k, word in self._shifted.items() if k.isalpha() and word in tested
        }
        self.stand_ins = self._stand_ins(dialect, tested)

    def _stand_ins(self, dialect: Dialect, tested: set[str]) -> dict[str, str]:
        """What INKEY$ gives for a key that the game would ignore: one that it tests."""
        found: dict[str, str] = {}
        if dialect.has_lower_case:
            letters = {key for key in tested if key.isascii() and key.isalpha()}
            if not self.takes_text or all(map(str.isupper, letters)):
                found = {key.swapcase(): key for key in letters if key.swapcase() not in tested}
        for letter, keyword in self.keywords.items():
            if not (dialect.has_lower_case and (letter.upper() in tested or self.takes_text)):
                found[letter.upper()] = keyword
        for digit, typed in _ABOVE_DIGITS.items():
            if self._shifted.get(digit) in tested and not (typed in tested or self.takes_text):
                found[typed] = self._shifted[digit]
        return found

    def for_inkey(self, text: str, shifts: frozenset[str]) -> str:
        if SYMBOL_SHIFT in shifts and text in self.keywords:
            return self.keywords[text]
        return self.stand_ins.get(text, text)

    def label(self, character: str) -> str:
        """What to call a key, for a player."""
        return self._names[character].upper() if character in self._names else character or "none"

    def pressing(self, character: str) -> Key:
        """The key that gives a character, which may be an editing code or a keyword."""
        for plain, shifted in self._shifted.items():
            if character == shifted:
                shift = CAPS_SHIFT if plain.isdigit() else self._symbol_shift
                return Key(character, frozenset((shift, plain)))
        key = self.typed(character)
        return key._replace(matrix=frozenset(character.lower())) if character.isupper() else key

    def typed(self, text: str) -> Key:
        """The key for a character. One that the machine lacks does nothing but end a PAUSE."""
        if text in OWN_KEYS:
            return Key(text, frozenset(text))
        if text.isascii() and text.isupper():
            return Key(text, frozenset((CAPS_SHIFT, text.lower())))
        if shared := self._symbols.get(text):
            return Key(text, frozenset((self._symbol_shift, shared)))
        is_known = text.isprintable() and text in self._charset.codes
        return Key(text if is_known else self.stand_ins.get(text, ""))

    def named(self, name: str, *, shift: bool = False) -> Key:
        """The key for a direction, "fire", "backspace", or a key that only edits."""
        if name == "backspace":
            return self.pressing(self._shifted["0"])._replace(name=name)
        if name not in DIRECTIONS:
            return Key(name=name)
        if shift and name != "fire":
            key = self.pressing(self._shifted[_CURSOR_KEYS[name]])
        else:
            key = self.pressing(self.controller[name])
        return key._replace(stick=DIRECTIONS[name], name=name)
