"""Files that are cut or corrupted at random give a module or a clear error, never a traceback."""

import random

import pytest
from sources import media

import zxbas2py
from zxbas2py.errors import TranslationError

STORED = media.read(media.SPECTRUM_GAME).stored
VARIABLES = b"\x61\0\0\7\0\0\x42\2\0hi"
BLOCKS = [
    *media.saved_program(STORED, "game", 10, VARIABLES),
    *media.saved_file(3, "udg", b"12345678", 65368, 0),
]
P_FILE = media.p_file(media.read(media.ZX81_GAME).stored, 0, b"\x66\x81\0\0\0\0")
FILES = {
    "spectrum listing": media.SPECTRUM_GAME.encode(),
    "zx81 listing": media.ZX81_GAME.encode(),
    "basin listing": f'Auto 10\nVar a$: StrArray(2, 1) = "ab"\n{media.SPECTRUM_GAME}'.encode(
        "utf-16"
    ),
    "page": f"# Guess\n```\n{media.ZX81_GAME}```".replace("\n", " ").encode(),
    "tap": media.tap(BLOCKS),
    "tzx": media.tzx(BLOCKS),
    "p": P_FILE,
    "zx81 tzx": media.zx81_tzx(b"\xa6" + P_FILE),
    "zip": media.zipped({"game.tap": media.tap(BLOCKS)}),
}
TRIALS = 25


def damaged(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 3)):
        at, other = chance.randrange(len(data) + 1), chance.randrange(len(data) + 1)
        match chance.randrange(6):
            case 0:
                del data[at:]
            case 1:
                del data[at : at + chance.randint(1, 20)]
            case 2:
                data[at:at] = data[other : other + chance.randint(1, 20)]
            case 3:
                data[at : at + 1] = data[other : other + 1]
            case _:
                data[at : at + 1] = chance.randbytes(1)
    return bytes(data)


def check(data):
    try:
        module = zxbas2py.translate(data).python
    except TranslationError as error:
        assert str(error).replace("\n", "").isprintable()
        assert str(error)
    else:
        compile(module, "game.py", "exec")


@pytest.mark.parametrize("kind", FILES)
def test_damaged_files(kind):
    chance = random.Random(kind)
    for _ in range(TRIALS):
        check(damaged(FILES[kind], chance))


def test_damage_that_the_checksum_does_not_show():
    chance = random.Random(0)
    for _ in range(TRIALS):
        check(
            media.tap(
                media.saved_program(damaged(STORED, chance), "game", 10, damaged(VARIABLES, chance))
            )
        )
