import pytest
from zx81.rig import program, rows, switched_on

from zxruntime.formats.image import Image
from zxruntime.values.reports import Report


def _word(machine, address):
    return machine.peek(address) + 256 * machine.peek(address + 1)


def test_the_variables_appear_after_the_display_for_a_program_that_looks():
    machine = switched_on(variables={"a": -3})
    start = _word(machine, 16400)
    assert [machine.peek(start + at) for at in range(7)] == [0x66, 130, 192, 0, 0, 0, 128]
    assert _word(machine, 16404) == start + 7


def test_the_top_address_line_is_ignored_and_the_rom_cannot_be_poked():
    machine = switched_on()
    machine.poke(49152 + 10000, -1)
    machine.poke(7688, 0)
    assert (machine.peek(16384 + 10000), machine.peek(7688)) == (255, 240)


def test_a_negative_address_is_out_of_range_even_if_it_rounds_to_0():
    with pytest.raises(Report, match="B"):
        switched_on().peek(-0.3)


@pytest.mark.parametrize(
    ("key", "character", "scan"),
    [("p", "P", 0xFDDF), ("$", "$", 0xEEDF), ("\n", "\n", 0xFDBF), ("!", "", 0xFFFF)],
)
def test_keys(key, character, scan):
    machine = switched_on(key=lambda: key, last_key=lambda: key, held_keys=lambda wait: frozenset())
    assert (machine.inkey(), _word(machine, 16421)) == (character, scan)


@pytest.mark.parametrize(("passed", "frames"), [(50, 0xFF00), (20, 0xFF1E)])
def test_a_key_that_cuts_a_pause_short_shows_in_frames(passed, frames):
    counts = iter([0, passed, 0])
    machine = switched_on(pause=lambda frames: None, take_frames=lambda polling: next(counts))
    machine.pause(50)
    assert machine.frames() == frames


def test_a_program_too_long_for_the_memory_still_prints_and_lists():
    machine = switched_on(Image(program({n: ["REM", "LONG"] for n in range(1, 10000)})))
    machine.list_lines(9998, machine.display)
    assert rows(machine) == ["9998>REM LONG", "9999 REM LONG"]
