"""What a script cannot reach: live typing, held keys, the printer, pitch and the report."""

import pytest
from spectrum.rig import Run

from zxruntime.formats.image import Image
from zxruntime.machines.host import CAPS_SHIFT, FIRE, LEFT, SYMBOL_SHIFT
from zxruntime.running import current
from zxruntime.values.reports import Outcome


def lower_screen(run):
    return [row.rstrip() for row in run.machine.text()[-3:]]


def test_an_answer_is_redrawn_as_it_is_edited():
    seen = []

    def edit(field):
        for text, cursor, error in ("", 0, 0), ("x" * 40, 40, 0), ("ab", 1, 0), ("ab", 2, 1):
            field.show(text, cursor, error=bool(error))
            seen.append("".join(current.machine.text()[-3:]).strip())
        return "ab"

    run = Run('a_str = zx.input_string("?")', inputs=[edit])
    assert seen == ['?"L"', '?"' + "x" * 40 + 'L"', '?"aLb"', '?"ab?"']
    assert (run.names["a_str"], lower_screen(run)) == ("ab", ["", "", ""])


def test_an_answer_that_fills_the_screen_is_kept_whole():
    assert Run("a_str = zx.input_line()", inputs=["x" * 900]).names["a_str"] == "x" * 900


def test_a_field_refuses_bad_syntax_and_foreign_characters():
    verdicts = []

    def try_answers(field):
        verdicts.extend(map(field.accepts, ["2^pi", "stop", "1+", "", 'CODE "é€"']))
        return "1"

    Run("zx.input_number()", inputs=[try_answers])
    assert verdicts == [True, True, False, False, False]


@pytest.mark.parametrize(
    ("typed", "value"), [('a""b', 'a"b'), ('"+s$+"', "secret"), ('6" nail', '6" nail')]
)
def test_quotes_in_a_string_answer(typed, value):
    run = Run('game.s_str = "secret"; a_str = zx.input_string()', inputs=[typed])
    assert run.names["a_str"] == value


def test_refusing_to_scroll_is_report_d():
    run = Run("for i in range(30): zx.print(i)", keys=["n"])
    assert (run.report, run.rows[21], run.rows[23]) == ("D", "21", "scroll?")


def test_several_held_keys_show_in_their_half_rows():
    code = "read = [zx.port_in(port) for port in (65278, 32766, 64510, 254, 31)]"
    run = Run(code, held=[CAPS_SHIFT, "x", SYMBOL_SHIFT], stick=LEFT | FIRE)
    assert run.names["read"] == [186, 189, 191, 184, 18]


def test_the_printer_gets_rows_of_32_and_the_rest_at_the_end():
    run = Run('zx.lprint("a", zx.COMMA, "b" * 20); zx.lprint(zx.at(9, 3), 1.5, end="")')
    run.machine.show_report(run.outcome)
    assert run.host.printed == "a" + " " * 15 + "b" * 16 + "\nbbbb\n   1.5\n"
    assert not any(run.rows)


def test_beep_plays_whole_cycles_of_the_note():
    [(seconds, hertz)] = Run("zx.beep(0.5, 9)").host.sounds
    assert (seconds, hertz) == pytest.approx((0.5, 440))


@pytest.mark.parametrize("size", [0, 1, 2, 24, 255])
def test_the_report_shows_whatever_the_lower_screen_was_poked_to(size):
    run = Run(f"zx.poke(23659, {size})")
    run.machine.show_report(Outcome("K", 20, 3))
    assert lower_screen(run)[-1] == "K Invalid colour, 20:3"


@pytest.mark.parametrize("value", [0, 1, 23, 200, 255])
def test_no_poke_of_a_system_variable_breaks_the_runtime(value):
    for address in range(23552, 23755):
        run = Run(
            f"zx.poke({address}, {value}); zx.print('aⒶ' * 40, zx.COMMA, zx.at(21, 0), 1, '\\n')\n"
            "zx.draw(9, 9); zx.screen(0, 0); zx.input_string('?'); zx.list(); zx.lprint(1)\n"
            "zx.peek(23641); zx.clear()",
            inputs=["x"],
        )
        run.machine.show_report(run.outcome)
        assert len(run.machine.memory) == 65536
        assert [len(row) for row in run.machine.text()] == [32] * 24


def test_pokes_that_steer_the_interpreter_are_named():
    assert Run("zx.poke(23620, 255)").report == "0"
    assert "DEFADD" in Run("zx.poke(23564, 93)").outcome.message
    assert "NSPPC" in Run("zx.poke(23620, 2)").outcome.message


def test_the_variables_area_is_live_in_both_directions():
    code = (
        "game.a = 5; game.s_str = 'hi'\n"
        "the_bytes = [zx.peek(23641) - zx.peek(23627), *(zx.peek(23755 + n) for n in range(12))]\n"
        "zx.poke(23758, 9); zx.poke(23764, 72)"
    )
    run = Run(code)
    assert run.names["the_bytes"] == [12, 97, 0, 0, 5, 0, 0, 83, 2, 0, 104, 105, 128]
    assert (run.game.a, run.game.s_str) == (9, "Hi")


def test_a_program_too_big_for_memory_still_runs_and_lists():
    lines = (n.to_bytes(2) + b"\x1f\0\xea" + b"x" * 29 + b"\r" for n in range(1, 3001))
    run = Run("zx.clear(); zx.list(3000)", image=Image(b"".join(lines)))
    assert (run.report, run.rows[0]) == ("0", "3000>REM " + "x" * 23)


def test_text_shows_graphics_as_blocks_and_a_custom_font_as_letters():
    code = (
        "zx.plot(0, 175); zx.poke(40264, 129); zx.poke(23606, 64); zx.poke(23607, 156)\n"
        "zx.print(zx.at(0, 1), '!')"
    )
    assert Run(code).rows[0] == "▘!"
