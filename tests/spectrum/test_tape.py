"""SAVE, LOAD and MERGE."""

import pytest
from spectrum.rig import Run

from zxruntime.formats.image import Image
from zxruntime.formats.tap import read_tap

PROGRAM = Image(b"\0\x0a\x04\0\xeaab\r")  # 10 REM ab
OTHER = Image(b"\0\x14\x02\0\xe2\r")  # 20 STOP


def saves_of(code, image=None):
    return Run(code, image=image).host.saves


def tape_of(code):
    return tuple(block for tap in reversed(saves_of(code)) for block in read_tap(tap)[0])


def test_save_writes_the_program_and_its_variables_as_a_tap_file():
    [tap] = saves_of("game.a = 7; zx.save('game', line=10)", PROGRAM)
    assert tap == (
        b"\x13\0\0\0game      \x0e\0\x0a\0\x08\0\x02\x10\0\xff\0\x0a\x04\0\xeaab\ra\0\0\x07\0\0\x73"
    )


def test_load_names_each_file_that_it_passes():
    tape = tape_of("zx.poke(40000, 9); zx.save_code('one', 0, 1); zx.save_code('two', 40000, 1)")
    run = Run("zx.load_code('two'); zx.print(zx.peek(40000))", image=Image(tape=tape))
    assert run.rows[:4] == ["", "Bytes: one", "Bytes: two", "9"]


def test_the_tape_comes_first_then_the_newest_save_then_the_tape_again():
    store = "zx.poke(40000, {}); zx.save_code('x', 40000, 1)\n".format
    code = "zx.load_code('', 50000); a = zx.peek(50000); zx.load_code('x'); b = zx.peek(40000)"
    image = Image(tape=tape_of(store(1)))
    names = Run(code, image=image, saves=saves_of(store(2) + store(3))).names
    assert (names["a"], names["b"]) == (1, 3)
    assert Run(code, image=image).names["b"] == 1


def test_arrays_come_back():
    saves = saves_of(
        "zx.save_data('n', zx.Array(2, values=[1.5, -2]), 'a()')\n"
        "zx.save_data('s', zx.StringArray(2, 2, values=['ab', 'cd']), 'b$')"
    )
    names = Run("a = zx.load_array(''); b_str = zx.load_strings('s')", saves=saves).names
    assert (names["a"][1], names["a"][2], names["b_str"][2]) == (1.5, -2, "cd")


def test_loading_a_saved_game_brings_back_its_variables_and_poked_bytes():
    saves = saves_of("game.a = 7; zx.poke(23760, 90); zx.save('game')", PROGRAM)
    run = Run("game.b = 1; zx.load('')", image=PROGRAM, saves=saves)
    assert (run.report, run.game.a, run.machine.memory[23760]) == ("0", 7, 90)
    assert not hasattr(run.game, "b")


def test_merge_adds_variables():
    saves = saves_of("game.a = 7; zx.save('v')")
    assert vars(Run("game.a = 1; game.b = 2; zx.merge('')", saves=saves).game) == {"a": 7, "b": 2}


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("zx.merge('')", "MERGE of the program lines in 'other'"),
        ("zx.load('')", "different program, 'other'"),
        ("zx.load_code('\\x1b[2J')", r"no bytes file named '\x1b[2J'"),
        ("zx.save_code('all', 0, 65535)", "cannot fit 65535 bytes"),
    ],
)
def test_what_cannot_be_done_is_named(code, words):
    outcome = Run(code, image=PROGRAM, saves=saves_of("zx.save('other')", OTHER)).outcome
    assert outcome.status == 1
    assert words in outcome.message


def test_a_damaged_or_overlong_block_is_report_r():
    [tap] = saves_of("zx.save_code('x', 40000, 9)")
    assert Run("zx.load_code('')", saves=[tap[:-1] + b"?"]).report == "R"
    assert Run("zx.load_code('')", saves=[tap[:-4]]).report == "R"
    assert Run("zx.load_code('', 40000, 8)", saves=[tap]).report == "R"


@pytest.mark.parametrize("address", [1, 16380, 65530])
def test_load_writes_only_to_ram(address):
    saves = saves_of("zx.save_code('x', 22528, 20)")
    memory = Run(f"zx.load_code('', {address})", saves=saves).machine.memory
    assert (len(memory), memory[1], memory[16383]) == (65536, 0, 60)
