"""The 40 keys: the character that each gives, and the two bytes that it leaves in LAST K."""

from zxruntime.language import dialects
from zxruntime.language.charsets import ZX81
from zxruntime.language.keyboards import shifted_keys, symbol_keys

NO_KEY = 0xFFFF
_SHIFT_DOWN = 0x100
_UNUSED = "\0"

# Five keys to each half-row, in the order of the address lines. The very first key is SHIFT.
PLAIN = _UNUSED + "ZXCVASDFGQWERT1234509876POIUY\nLKJH .MNB"
_ON_SHIFT = {key: sign for sign, key in symbol_keys(dialects.ZX81).items()} | {".": ","}
_ON_SHIFT |= shifted_keys(dialects.ZX81)
# The quote image, AND, THEN, TO and FUNCTION
_ON_SHIFT |= dict(zip("q234\n", ZX81.decode(bytes((192, 218, 222, 223, 121))), strict=True))
SHIFTED = "".join(_ON_SHIFT.get(key, _UNUSED) for key in PLAIN.lower())

_SCANS = {
    key: NO_KEY ^ (1 << place // 5) ^ (0x200 << place % 5) ^ shift
    for keys, shift in ((PLAIN, 0), (SHIFTED, _SHIFT_DOWN))
    for place, key in enumerate(keys)
    if key != _UNUSED
}


def character(key: str) -> str:
    """What INKEY$ makes of a host's key. One that the ZX81 lacks is no key."""
    key = key.upper()
    return key if key in _SCANS else ""


def scan(key: str) -> int:
    return _SCANS.get(character(key), NO_KEY)
