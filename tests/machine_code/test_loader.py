import pytest

from zxbas2py.advice.loader import loader_warning
from zxbas2py.sources.files import read_programs
from zxbas2py.sources.program import BasicProgram

LOADER = '10 CLEAR 24999: LOAD ""SCREEN$ : LOAD ""CODE : RANDOMIZE USR 25000'
PROGRAM_HEADER, CODE_HEADER = bytes(19), b"\0\3" + bytes(17)


def block(size):
    return b"\xff" + bytes(size + 1)


def warning(text, machine="spectrum", **fields):
    (program,) = read_programs(text.encode(), "game.bas", machine=machine)
    return loader_warning(BasicProgram(**(vars(program) | fields)))


def test_a_loader_is_named():
    found = warning(LOADER, tape=(CODE_HEADER, block(6912), CODE_HEADER, block(30000)))
    assert "only a loader for about 30000 bytes" in found
    assert "emulator" in found


def test_code_that_loads_over_the_system_variables_needs_no_usr():
    header = (
        CODE_HEADER[:12] + (9000).to_bytes(2, "little") + (23552).to_bytes(2, "little") + bytes(3)
    )
    assert warning('10 LOAD ""CODE', tape=(header, block(9000)))
    assert not warning('10 LOAD ""CODE', tape=(CODE_HEADER, block(9000)))


def test_a_listing_that_loads_its_code():
    assert "not in this file" in warning(LOADER)


def test_code_in_a_zx81_rem():
    assert "about 901 bytes" in warning(
        f"1 REM {'X' * 900}\n2 RAND USR 16514", "zx81", from_tape=True
    )


@pytest.mark.parametrize(
    ("text", "tape"),
    [
        (LOADER, (CODE_HEADER, block(6912), CODE_HEADER, block(40))),
        (LOADER, (CODE_HEADER, block(40), PROGRAM_HEADER, block(9000))),
        (LOADER + "\n20 INPUT a: IF a THEN GO SUB 10", (block(9000),)),
        ('10 LOAD ""CODE USR "a": PRINT "USR 1": REM USR 1', (block(9000),)),
    ],
    ids=["a small routine", "another program's bytes", "logic of its own", "no call"],
)
def test_not_a_loader(text, tape):
    assert warning(text, tape=tape) is None
