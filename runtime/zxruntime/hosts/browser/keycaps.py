"""What the page draws for a player with no keyboard: the machine's own, and big buttons."""

from zxruntime.hosts.live.keys import Key, KeyMap, symbol_shift
from zxruntime.language.dialects import ZX81, Dialect
from zxruntime.language.keyboards import command_keys, shifted_keys, symbol_keys
from zxruntime.machines.host import CAPS_SHIFT, SYMBOL_SHIFT

_UPPER_ROWS = [[*"1234567890"], [*"qwertyuiop"], [*"asdfghjkl\n"]]
_LABELS = {"\n": "ENTER", " ": "SPACE", CAPS_SHIFT: "CAPS SHIFT", SYMBOL_SHIFT: "SYMBOL SHIFT"}
_ZX81_LABELS = {"\n": "NEW LINE", " ": "SPACE", CAPS_SHIFT: "SHIFT"}
# The digits that edit an answer when they are shifted, each with its legend.
_EDITING = {
    "5": ("left", "←"),
    "6": ("down", "↓"),
    "7": ("up", "↑"),
    "8": ("right", "→"),
    "9": ("graphics", "GRAPH"),
    "0": ("backspace", "DELETE"),
}
_MOST_BUTTONS = 12  # with more, the keyboard serves as well
_MOST_BESIDE_ARROWS = 4

Legends = dict[str, str]


def keyboard_rows(dialect: Dialect) -> list[list[Legends]]:
    """A key is named as `Host.held_keys` names it."""
    last_row = [CAPS_SHIFT, *"zxcvbnm", "." if dialect is ZX81 else SYMBOL_SHIFT, " "]
    labels, charset = _ZX81_LABELS if dialect is ZX81 else _LABELS, dialect.charset
    words = {key: word for word, key in command_keys(dialect).items()}
    words |= {key: legend for key, (_, legend) in _EDITING.items()}
    symbols = {
        key: charset.keywords.get(charset.codes[character], character)
        for key, character in _symbols(dialect).items()
    }
    return [
        [
            {
                "key": key,
                "label": labels.get(key, key.upper()),
                "keyword": words.get(key, ""),
                "symbol": symbols.get(key, ""),
            }
            for key in row
        ]
        for row in (*_UPPER_ROWS, last_row)
    ]


def meaning_of(key: str, shifts: frozenset[str], dialect: Dialect, keymap: KeyMap) -> Key:
    """What a key of the drawn keyboard gives."""
    if symbol_shift(dialect) in shifts and (symbol := _symbols(dialect).get(key)):
        return keymap.pressing(symbol)
    if CAPS_SHIFT not in shifts:
        return keymap.typed(key)
    if key.isdigit() and (code := shifted_keys(dialect).get(key)):
        return keymap.pressing(code)._replace(name=_EDITING[key][0] if key in _EDITING else "edit")
    return keymap.typed(key.upper())


def big_buttons(keymap: KeyMap, *, all_directions: bool) -> list[Legends]:
    """A button for each thing that the game does with a key."""
    buttons = [
        {"name": way, "text": key, "label": keymap.label(key).upper()}
        for way, key in keymap.controller.items()
        if all_directions or keymap.tested.get(way)
    ]
    others = {
        keymap.label(key).upper(): key
        for meaning, keys in keymap.tested.items()
        if meaning not in keymap.controller
        for key in keys
    }
    if len(others) <= (_MOST_BESIDE_ARROWS if buttons else _MOST_BUTTONS):
        buttons += [{"name": "", "text": key, "label": label} for label, key in others.items()]
    return buttons


def _symbols(dialect: Dialect) -> dict[str, str]:
    """The sign or keyword that each key gives with the shift for symbols."""
    found = {key: word for key, word in shifted_keys(dialect).items() if key.isalpha()}
    found |= {key: symbol for symbol, key in symbol_keys(dialect).items()}
    return found | {".": ","} if dialect is ZX81 else found
