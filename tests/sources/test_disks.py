import random
import re
from functools import partial

import pytest
from sources import disks, media
from sources.test_damage import check, damaged

from zxbas2py import translate
from zxbas2py.errors import TranslationError
from zxbas2py.games import game_at
from zxbas2py.sources import read_file, read_programs
from zxruntime.formats import tap

MAKERS = {
    "trd": disks.trd,
    "scl": disks.scl,
    "dsk": disks.dsk,
    "plain dsk": partial(disks.dsk, extended=False),
    "720K dsk": partial(disks.dsk, sides=2),
    "oliger": disks.oliger,
    "larken": disks.larken,
}
EACH = pytest.mark.parametrize("kind", MAKERS)
CODE = random.Random(0).randbytes(20000)
VARIABLES = b"\x61\0\0\7\0\0"


def program(name, text, start=32768, variables=b""):
    stored = media.read(text, machine="spectrum").stored
    return 0, name, stored + variables, start, len(stored)


FILES = [
    (3, "big.C1", CODE, 40000, 0),
    program("part.B1", '10 PRINT "PART ";PEEK 59999', 10),
    (3, "odd.C1", b"abc", 30000, 0),
    program("other.B1", "10 PRINT 1"),
    program("game.B1", '10 STOP\n20 LOAD "big.C1" CODE: LOAD "part.B1"', 20, VARIABLES),
]


def names(blocks):
    return [file.header.name.decode().strip().lower() for file in tap.files_in(blocks)]


@EACH
def test_a_disk_gives_the_files_that_a_tape_would(kind):
    image = MAKERS[kind](FILES)
    part, other, game = read_programs(image, "disk.bin")
    assert [each.name.lower() for each in (part, other, game)] == ["part.b1", "other.b1", "game.b1"]
    assert (game.stored + game.variables, game.variables) == (FILES[4][2], VARIABLES)
    assert (game.start, other.start, game.warnings) == (20, None, ())
    assert game.dialect.name == ("ts2068" if kind in ("oliger", "larken") else "spectrum")
    assert CODE in [file.data() for file in tap.files_in(game.tape)]
    assert read_file(image, "disk.bin").rows[0] == '    Bytes "big.C1": CODE 40000,20000'


@EACH
def test_a_game_keeps_only_the_files_that_it_loads(kind):
    game = game_at(read_programs(MAKERS[kind](FILES), "disk.bin"), 2)
    assert (sorted(names(game.programs[0].tape)), game.loaded) == (["big.c1", "part.b1"], {0})


@EACH
def test_a_cut_costs_only_the_programs_after_it(kind):
    long = program("long.B1", "".join(f"{n} PRINT {n}\n" for n in range(1, 600)))
    first, second = read_programs(MAKERS[kind]([FILES[3], long])[:-5200], "disk.bin")
    assert not first.damage
    assert "missing from the disk image" in second.damage
    assert 0 < len(second.lines) < 599


@EACH
def test_damaged_disks(kind):
    chance, image = random.Random(kind), MAKERS[kind](FILES[1:])
    for _ in range(12):
        check(damaged(image, chance))
        changed = bytearray(image)  # most of a disk is filling, so this aims at the rest
        for at in chance.sample([at for at, byte in enumerate(image) if byte % 0xE5], 4):
            changed[at] = chance.randrange(256)
        check(bytes(changed))


@pytest.mark.parametrize("kind", ["trd", "dsk", "oliger", "larken"])
def test_an_array(kind):
    array = (2, "a.A$", b"\1\2\0hi", 0xC100, 0)
    (only,) = read_programs(MAKERS[kind]([FILES[3], array]), "disk.bin")
    assert [(f.header.kind, f.data()) for f in tap.files_in(only.tape)][-1] == (2, array[2])


@pytest.mark.parametrize(
    ("kind", "statement", "named"),
    [
        ("trd", 'RANDOMIZE USR 15619: REM : LOAD "a" CODE', "TR-DOS.* USR 15619: REM : LOAD"),
        ("dsk", 'CAT "a:"', r"\+3DOS.* CAT"),
        ("oliger", 'LOAD /"a"', "Oliger.* LOAD /"),
        ("larken", 'PRINT #4: SAVE "a.B1"', "Larken.* PRINT #4: SAVE"),
    ],
)
def test_a_dos_command_is_named(kind, statement, named):
    (warning,) = media.read(MAKERS[kind]([program("a.B1", f"10 CLS: {statement}")])).warnings
    assert re.match(f"{named}.* in line 10", warning)


def test_a_plus_3_name_is_found_in_any_case_and_with_its_drive():
    files = [(3, "picture1.scr", b"abc", 0, 0), program("disk", '10 LOAD "A:Picture1.SCR" CODE')]
    assert next(tap.files_in(media.read(disks.dsk(files)).tape)).header.name == b"A:Picture1"


def test_a_deleted_file_is_passed_over():
    assert len(read_programs(b"\1" + disks.trd(FILES[1:])[1:], "a.trd")) == 2
    assert len(read_programs(disks.dsk(FILES).replace(b"\0PART", b"\xe5PART"), "a.dsk")) == 2


def test_a_bad_checksum_is_named():
    assert "bad checksum" in media.read(disks.scl(FILES).replace(b"PART", b"PORT")).warnings[0]


def test_a_sector_that_an_oliger_image_has_dropped_is_noticed():
    image = disks.oliger([program("long", "".join(f"{n} PRINT {n}\n" for n in range(1, 200)))])
    with pytest.raises(TranslationError, match="do not fit together.* doubt begins after line"):
        media.read(image[:6144] + image[6656:])


def test_an_80_track_disk_from_a_40_track_drive():
    files = [program(name, f'10 PRINT "{name}"') for name in "abcde"]
    image = disks.oliger(files, tracks=80).ljust(160 * disks.TRACK)
    pair = 2 * disks.TRACK
    halved = b"".join(image[at : at + pair] for at in range(0, len(image), 2 * pair))
    whole = [each for each in read_programs(halved, "a.img") if not each.damage]
    assert [each.stored for each in whole] == [files[at][2] for at in (0, 3, 4)]
    assert "half of the disk is missing" in whole[0].warnings[0]


def test_saved_states_are_named():
    menu = media.read(disks.oliger_menu(FILES[3][2]))
    assert (menu.name, menu.stored) == ("0", FILES[3][2])
    assert "saved states are not read" in menu.warnings[0]
    with pytest.raises(TranslationError, match='no BASIC program; saved states .*"chess"'):
        media.read(disks.oliger([(4, "chess", CODE, 15872, 0)]))


def test_a_title_that_starts_like_a_disk_is_a_listing():
    assert media.listed("SINCLAIR\n\n10 CLS") == ["10 CLS"]


def test_a_syntax_error_names_the_device_that_a_command_needs():
    with pytest.raises(TranslationError, match="LET / needs the Oliger disk system"):
        translate("10 CLS: LET /t=80")
