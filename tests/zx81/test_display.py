from pathlib import Path

import pytest
from zx81 import random_screens
from zx81.rig import program, rows, switched_on

from zxruntime.formats.image import Image
from zxruntime.machines.zx81 import glyphs
from zxruntime.values.items import COMMA, at, tab
from zxruntime.values.reports import Outcome, Report


def _run(seed):
    answers = iter(random_screens.ANSWERS)
    machine = switched_on(answer=lambda field: next(answers))
    code, line = "0", 0
    try:
        for _, call in random_screens.statements(seed):
            line += 1
            call(machine)
    except Report as report:
        code = report.code
    return random_screens.result(code, line, machine.screen_bytes())


def test_random_programs_leave_the_roms_screen_and_report():
    rom = dict(map(str.split, Path(__file__).with_name("rom_screens.txt").read_text().splitlines()))
    assert len(rom) > 150
    assert {seed: _run(int(seed)) for seed in rom} == rom


def test_tab_may_leave_the_last_of_24_rows():
    machine = switched_on()
    machine.poke(16418, 0)
    machine.print(at(23, 0), "LAST", tab(0), end="")
    assert (rows(machine)[23], machine.peek(16442)) == ("LAST", 0)


def test_a_player_can_continue_from_a_full_screen():
    asked = []

    def offer_cont(ask):
        ask()
        asked.append(machine.text()[23].rstrip())
        return True

    machine = switched_on(line=120, offer_cont=offer_cont)
    for number in range(24):
        machine.print(number)
    assert asked == ["5/120  PRESS C TO CONTINUE"]
    assert rows(machine) == ["22", "23"]


def test_declining_to_continue_gives_report_5_on_the_screen_as_it_was():
    machine = switched_on(offer_cont=lambda ask: bool(ask()))
    machine.print(at(21, 0), "LAST")
    with pytest.raises(Report, match="5"):
        machine.print("MORE")
    machine.show_report(Outcome("5", 10))
    assert rows(machine)[21:] == ["LAST", "", "5/10"]


def test_an_answer_is_shown_with_its_cursor_and_then_cleared():
    shown = []

    def answer(field):
        field.show("ab\ue0a6", 1)
        shown.append(machine.text()[23].rstrip())
        assert not field.accepts("a!")
        return "ab\ue0a6"

    machine = switched_on(answer=answer)
    assert machine.input_string() == "ABa"
    assert shown == ['"AlBa"']
    assert rows(machine) == [""]


def test_the_printer_gets_whole_lines_and_the_rest_at_the_report():
    machine = switched_on(Image(program({10: ["PRINT", "PI"]})))
    machine.print_on(machine.printer, ("A", COMMA, "B", tab(2), "C"), "\n")
    machine.list_lines(0, machine.printer)
    machine.print_on(machine.printer, ("D",), "")
    machine.show_report(Outcome("0", 10))
    assert machine.host.files.printed == [f"A{'B':>16}\n", "  C\n", "  10 PRINT PI\n", "D\n"]


def test_the_picture_has_each_cell_where_a_spectrum_would():
    machine = switched_on()
    machine.print(at(9, 2), "a")
    cell = machine.picture()[2048 + 34 : 4096 : 256]
    assert bytes(byte ^ 255 for byte in cell) == glyphs.CHARACTER_SET[38 * 8 : 39 * 8]
    assert sum(machine.picture()[:6144]) == sum(cell)


@pytest.mark.parametrize("pointer", [16396, 16398, 16400])
@pytest.mark.parametrize("high_byte", [0, 63, 127, 255])
def test_a_wild_pointer_gives_a_report_at_worst(pointer, high_byte):
    machine = switched_on()
    machine.poke(pointer, 255)
    machine.poke(pointer + 1, high_byte)
    for call in (
        lambda: machine.print("A" * 40),
        machine.display.scroll,
        machine.display.clear,
    ) * 2:
        try:
            call()
        except Report as report:
            assert report.code in "45"
    machine.expose_variables()
    assert (len(machine.memory), len(machine.screen_bytes())) == (65536, 768)
