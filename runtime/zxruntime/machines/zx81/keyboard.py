"""The 40 keys: the character that each gives, and the two bytes that it leaves in LAST K."""

from zxruntime.language.charsets import ZX81

NO_KEY = 0xFFFF
_SHIFT_DOWN = 0x100
_UNUSED = "\0"

# Five keys to each half-row, in the order of the address lines. The very first key is SHIFT.
PLAIN = _UNUSED + "ZXCVASDFGQWERT1234509876POIUY\nLKJH .MNB"
SHIFTED = "".join(
    (
        _UNUSED + ":;?/",
        # Keywords and editing keys, in four half-rows
        ZX81.decode(bytes((227, 225, 228, 229, 226, 192, 217, 224, 219, 221))),
        ZX81.decode(bytes((117, 218, 222, 223, 114, 119, 116, 115, 112, 113))),
        '")($' + ZX81.characters[220],
        ZX81.characters[121] + "=+-" + ZX81.characters[216],
        "£,><*",
    )
)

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
