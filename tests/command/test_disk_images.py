"""A disk's programs, from the command to their modules' output."""

from pathlib import Path

import pytest
from sources import disks
from sources.test_disks import program

FILES = [
    (3, "font", b"\7", 40000, 0),
    program("last", '10 LOAD "font" CODE 40001: PRINT "LAST";PEEK 40001', 10),
    program("first", '10 IF PEEK 40000=8 THEN LOAD "last"\n20 POKE 40000,8: LOAD "menu"', 10),
    program(
        "menu", '10 IF PEEK 40000=0 THEN LOAD "font" CODE\n20 LOAD "first"\n30 LOAD "last"', 10
    ),
]


def test_load_goes_to_and_fro_on_the_disk(command, python):
    Path("disk.trd").write_bytes(disks.trd(FILES[::-1]))
    assert command("disk.trd").status == 0
    assert "LAST7" in python("disk.py", "--headless").out


def test_a_program_can_load_the_files_before_it(command, python):
    Path("disk.trd").write_bytes(disks.trd(FILES))
    assert command("disk.trd", "--program", "menu", "-o", "menu.py").status == 0
    assert "LAST7" in python("menu.py", "--headless").out


def test_a_tape_from_a_disk_has_the_files_that_its_program_loads(command, python):
    Path("disk.dsk").write_bytes(disks.dsk(FILES))
    assert command("disk.dsk", "--program", "last", "-o", "game.tap").status == 0
    assert command("game.tap", "--program", "1").status == 0
    assert "LAST7" in python("game.py", "--headless").out


@pytest.mark.parametrize(
    ("make", "address", "dos"), [(disks.trd, 15619, "TR-DOS"), (disks.larken, 100, "Larken")]
)
def test_a_call_to_the_dos_names_it_and_asks_for_no_rom(command, make, address, dos):
    Path("disk.img").write_bytes(make([program("a.B1", f"10 RANDOMIZE USR {address}")]))
    last = command("disk.img", "--run", "--headless").err.splitlines()[-1]
    assert f"the {dos} disk system" in last and "--rom" not in last
