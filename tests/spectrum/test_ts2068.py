"""The TS2068. The results are its ROM's, except where the joystick is held."""

import subprocess
import sys

import pytest
from spectrum.rig import Run

from zxbas2py import translate
from zxruntime.formats.image import Image
from zxruntime.hosts.picture import row_bytes, row_pixels
from zxruntime.machines.host import DOWN, FIRE, LEFT, RIGHT, UP


def timex(code, **settings):
    return Run(code, "ts2068", **settings)


def line(number, codes):
    return number.to_bytes(2) + (len(codes) + 1).to_bytes(2, "little") + codes + b"\r"


def test_it_differs_from_a_spectrum_which_is_unchanged_afterwards():
    code = "zx.print(zx.peek(23635) + 256 * zx.peek(23636), '|{~', zx.peek(15360 + 8 * 109 + 2))"
    for model, row, rate, words in (
        ("ts2068", "26710 STICK { FREE 108", 60, "Invalid color"),
        ("spectrum", "23755|{~104", 50, "Invalid colour"),
    ):
        run = Run(code, model)
        assert (run.rows[0], run.machine.frame_rate, run.machine.describe("K")) == (
            row,
            rate,
            words,
        )


def test_sound_rounds_and_wraps():
    run = timex("zx.sound(1, 2, -3, 300, 16, 1.6, 257, 1.6); zx.sound(17, 1)")
    assert (run.host.sounds, run.report) == ([(1, 2), (3, 44), (1, 2)], "C")


def test_the_sound_chip_is_on_its_own_ports():
    run = timex("zx.port_out(245, 8); zx.port_out(246, 13); a = zx.port_in(246)")
    assert (run.host.sounds, run.names["a"], run.machine.border) == ([(8, 13)], 13, 7)


@pytest.mark.parametrize(
    ("held", "read"),
    [(0, [0, 0]), (UP | LEFT, [5, 0]), (DOWN | RIGHT | FIRE, [10, 1]), (15, [0, 0])],
)
def test_stick(held, read):
    assert timex("read = [zx.stick(1, 1), zx.stick(2, 2)]", stick=held).names["read"] == read


@pytest.mark.parametrize(("operands", "report"), [("3, 1", "A"), ("1, 0", "A"), ("257, 1", "B")])
def test_stick_checks_its_operands(operands, report):
    assert timex(f"zx.stick({operands})").report == report


def test_free_counts_the_program_and_the_variables():
    run = timex(
        "zx.print(zx.free()); game.a = 1; zx.print(zx.val('~'))", image=Image(line(10, b"\xf5~"))
    )
    assert run.rows[:2] == ["38646", "38640"]


def test_reset_needs_an_open_stream():
    assert timex("zx.reset_stream(2); zx.reset_stream(16)").report == "0"
    assert timex("zx.reset_stream(5)").report == "O"


def test_list_spells_its_words_only_where_a_statement_starts():
    program = line(20, b"\xea{}\x7f") + line(30, b'\xf5"{":{\x7f:}1,2:\x0c1,2')
    assert timex("zx.list()", image=Image(program)).rows[:3] == [
        "  20 REM {}©",
        '  30 PRINT "{": ON ERR RESET : S',
        "OUND 1,2: DELETE 1,2",
    ]


def test_a_trap_closes_a_print_and_deleted_lines_leave_the_listing(tmp_path):
    source = (
        "10 ON ERR GO TO 100\n"
        '20 PRINT INK 2;"a";1/0;"b"\n'
        "30 DELETE 40,40: LIST 30: ON ERR RESET: PRINT FREE: STOP\n"
        '40 PRINT "gone"\n'
        '100 PRINT "trapped";PEEK 23739: GO TO 30\n'
    )
    module = tmp_path / "game.py"
    module.write_text(translate(source, machine="ts2068").python, encoding="utf-8")
    done = subprocess.run([sys.executable, module, "--headless"], capture_output=True, text=True)
    assert [row.rstrip() for row in done.stdout.splitlines()[:6]] == [
        "atrapped6",
        "  30>DELETE 40,40: LIST 30: ON E",
        "RR RESET : PRINT FREE : STOP",
        ' 100 PRINT "trapped";PEEK 23739:',
        " GO TO 30",
        "38520",
    ]


def test_the_sound_chip_keeps_only_the_bits_that_it_uses():
    assert timex("zx.sound(1, 255); a = zx.port_in(246)").names["a"] == 15


def shown(code):
    """The colours of the first eight pixels of the top two lines."""
    run = timex(code)
    pixels = row_pixels(*row_bytes(run.machine.picture(), 0))
    assert run.screen == timex(code + "; zx.port_out(255, 0)").machine.picture()
    return list(pixels[:8]), list(pixels[256:264])


def test_the_second_screen_is_shown():
    code = "zx.poke(24576, 240); zx.poke(30720, 8 * 6 + 2); zx.port_out(255, 1)"
    assert shown(code) == ([2] * 4 + [6] * 4, [6] * 8)


def test_extended_colour_has_an_attribute_for_each_line():
    code = "zx.poke(16384, 15); zx.poke(24576, 8 * 1 + 4); zx.poke(24832, 8 * 3)"
    assert shown(code + "; zx.port_out(255, 2)") == ([1] * 4 + [4] * 4, [3] * 8)
    machine = timex("zx.poke(24576 + 4096 + 3 * 256 + 32 + 5, 7); zx.port_out(255, 2)").machine
    assert row_bytes(machine.picture(), 17)[1].index(7) == 3 * 32 + 5


def test_sixty_four_columns_are_named_and_shown_at_half_width(capsys):
    code = "zx.poke(16384, 128); zx.poke(24576, 3); zx.port_out(255, 8 * 1 + 6)"
    assert shown(code) == ([9] + [14] * 6 + [9], [14] * 8)
    assert "64-column mode" in capsys.readouterr().err
