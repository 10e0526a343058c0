import pytest
from sources.media import (
    SPECTRUM_GAME,
    ZX81_GAME,
    block,
    listed,
    p_file,
    read,
    saved_file,
    saved_program,
    stored_line,
    tap,
    tzx,
    zipped,
    zx81_tzx,
)

from zxbas2py.errors import TranslationError
from zxbas2py.sources import read_file, read_programs

STORED = read(SPECTRUM_GAME).stored
ZX81_STORED = read(ZX81_GAME).stored
VARIABLE = b"\x61\0\0\7\0\0"
SCREEN = saved_file(3, "title", bytes(6912), 16384, 32768)
TWO_PARTS = [*saved_program(STORED, "one", 30, VARIABLE), *SCREEN, *saved_program(STORED, "two")]
GAME = b"\x2c\x26\x32\xaa"  # as a name on a ZX81 tape


@pytest.mark.parametrize("data", [tap(TWO_PARTS), tzx(TWO_PARTS), tap(TWO_PARTS) + b"\x1a" * 40])
def test_each_program_has_the_rest_of_the_tape(data):
    one, two = read_programs(data, "misnamed.txt")
    assert (one.name, one.start, one.variables, one.stored) == ("one", 30, VARIABLE, STORED)
    assert one.tape == tuple(TWO_PARTS[2:])
    assert (two.name, two.start, two.tape, two.from_tape) == ("two", None, (), True)
    assert listed(data) == listed(SPECTRUM_GAME)


def test_a_stray_first_block_is_passed_over():
    assert listed(tap([block(0xAA, b"\x0a\x05"), *TWO_PARTS])) == listed(SPECTRUM_GAME)


HEADER, DATA = saved_program(STORED)
STRAY = b"\x07abc"


@pytest.mark.parametrize(
    "data",
    [
        tap([HEADER + b"?", DATA + b"??"]),
        tap([HEADER + bytes(300), DATA + b"?"])[:-1],
        tap([b"", b"", STRAY, b"\0", STRAY, HEADER, b"", DATA, STRAY, b""]),
        tap([HEADER, DATA]) + b"\r\n",
        *(tap([HEADER, DATA]) + bytes([fill]) * 91 for fill in (0, 0x1A, 0xE5, 0xFF)),
        *(tzx([HEADER, DATA]) + bytes([fill]) * 91 for fill in (0, 0x1A, 0x20, 0x30, 0xFF)),
        tzx([STRAY, b"", HEADER + b"\x80", b"", DATA + b"\x80"]),
        tzx([STRAY]) + tzx([HEADER, DATA]),  # two files joined
        zipped({"a.zip": zipped({"b.zip": zipped({"game.tap": tap([HEADER, DATA])})})}),
    ],
    ids=lambda data: len(data),
)
def test_what_the_rom_loads_is_read_with_no_complaint(data):
    program = read(data)
    assert (program.stored, program.warnings) == (STORED, ())


def test_the_rom_passes_over_a_damaged_header():
    program = read(tap([HEADER[:-1] + b"?", DATA, *saved_program(STORED, "copy")]))
    assert program.name == "copy"
    assert "block 1" in program.warnings[0]


def test_text_after_the_last_block_of_a_tzx_file_is_named():
    assert "last 11 bytes" in read(tzx([HEADER, DATA]) + b"from my BBS").warnings[0]


def test_archives_nest_only_so_deep():
    data = tap([HEADER, DATA])
    for _ in range(5):
        data = zipped({"a.zip": data})
    with pytest.raises(TranslationError, match="nested over 4 deep"):
        read(data)


def test_a_damaged_inner_archive_does_not_hide_the_rest():
    data = zipped({"a.zip": zipped({"a": "b"})[:-30], "b.tap": tap([HEADER, DATA])})
    assert "cut off" in read(data).warnings[0]


def test_contents_number_only_the_programs():
    size = f"11 lines, {len(STORED)} bytes"
    assert read_file(tap([*TWO_PARTS, block(255, b"abc")]), "a.tap").rows == [
        f' 1  Program "one": {size}, starts at line 30, saved variables',
        '    Bytes "title": SCREEN$',
        f' 2  Program "two": {size}',
        "    Block with no header: 3 bytes",
    ]


def test_a_name_on_a_tape_cannot_control_the_terminal():
    (row,) = read_file(tap(saved_program(STORED, "\x1b[2J\n")), "a.tap").rows
    assert row.isprintable()


def test_lines_keep_their_place_and_may_hold_the_end_marker():
    stored = stored_line(0, b"\xea\r\r") + stored_line(0, b"\xe2") + stored_line(12000, b"\xfb")
    lines = read(tap(saved_program(stored))).lines
    assert [(n.number, n.codes) for n in lines] == [
        (0, b"\xea\r\r"),
        (0, b"\xe2"),
        (12000, b"\xfb"),
    ]


def test_a_false_line_length_does_not_hide_the_line():
    line = b"\xf513\x0e\0\0\r\0\0"
    assert read(tap(saved_program(b"\0\1\xff\xff" + line + b"\rjunk"))).lines[0].codes == line


def test_a_bad_checksum_in_a_later_block_is_a_warning():
    damaged = [*TWO_PARTS[:3], TWO_PARTS[3][:-1] + b"\1"]
    assert read(tap(damaged)).warnings == (
        'block 4 (Bytes "title") has a bad checksum: the tape is damaged',
    )
    assert "bad checksum" in read_file(tap(damaged), "a.tap").rows[-1]


@pytest.mark.parametrize(
    ("codes", "machine"),
    [
        (b"{\xec1", "ts2068"),
        (b"\xf1a=|(1,1)", "ts2068"),
        (b"\xf5~", "ts2068"),
        (b"}7,56", "ts2068"),
        (b"\x0c1,2", "ts2068"),
        (b'\xf5"{|}~":\xea}1,2', "spectrum"),
        (b"\xf5a\x0e:}1,2", "spectrum"),
    ],
)
def test_ts2068_tokens_tell_the_machine(codes, machine):
    assert read(tap(saved_program(stored_line(1, codes)))).dialect.name == machine


def test_a_spectrum_tape_can_be_given_to_a_ts2068():
    assert read(tap(TWO_PARTS), machine="ts2068").dialect.name == "ts2068"


def test_a_file_from_a_plus_3_disk():
    header, _ = saved_program(STORED, start=20)
    data = (b"PLUS3DOS\x1a".ljust(15, b"\0") + b"\0" + header[12:18]).ljust(128, b"\0") + STORED
    program = read(data + bytes(50), "GAME.BAS")
    assert (program.name, program.start, program.stored) == ("GAME", 20, STORED)


def test_a_p_file_starts_where_nxtlin_lands_on_a_line():
    second = 4 + ZX81_STORED[2]
    program = read(p_file(ZX81_STORED, second, b"\x66\x81\0\0\0\0") + b"extra", "guess.p")
    assert (program.name, program.dialect.name, program.start) == ("guess", "zx81", 20)
    assert (program.variables, program.display) == (b"\x66\x81\0\0\0\0", b"\x76" * 25)
    assert read(p_file(ZX81_STORED, second + 1)).start is None
    assert read(p_file(ZX81_STORED)).start is None


def test_a_p81_file_holds_named_programs():
    named = GAME + p_file(ZX81_STORED)
    one, two = read_programs(named + named, "tape.p81")
    assert (one.name, one.tape, two.stored) == ("GAME", (named,), ZX81_STORED)


def test_a_zx81_program_in_a_tzx_file():
    program = read(zx81_tzx(GAME + p_file(ZX81_STORED)))
    assert (program.name, program.dialect.name, program.stored) == ("GAME", "zx81", ZX81_STORED)


def test_an_archive_gives_its_tapes_and_not_the_text_beside_them():
    files = {
        "readme.txt": '10 PRINT "an example"',
        "a/game.tzx": tzx(TWO_PARTS),
        "b.png": b"\x89PNG",
    }
    data = zipped(files | {"guess.p": p_file(ZX81_STORED), "cut.tap": tap(TWO_PARTS)[:9]})
    programs = read_programs(data, "games.zip")
    assert [program.name for program in programs] == ["one", "two", "guess"]
    assert '"cut.tap" in the archive: the tape is cut off' in programs[0].warnings[0]
    assert any(row.startswith(' 3  Program "guess"') for row in read_file(data, "games.zip").rows)


def test_an_archive_with_no_tape_gives_its_listing():
    program = read(zipped({"notes.txt": "Have fun.", "guess.bas": SPECTRUM_GAME}))
    assert (program.name, program.stored) == ("guess", STORED)
