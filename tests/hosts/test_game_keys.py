"""What a live host does with the keys that a module declares."""

import json

import pytest
from hosts.live_bench import play
from playing import run_module, unformatted

ECHO = """
    while True:
        zx.pause(0)  # 10
        zx.print(zx.code(zx.inkey()), " ", end="")  # 20
"""


def codes_seen(path, presses, *flags):
    seen = []

    def player(host):
        for press in presses:
            yield 0.5
            (host.type if len(press) == 1 else host.press)(press)
        yield 0.5
        seen.extend(map(int, host.page().split()))

    assert play(path, player, *flags) == 0
    return seen


def test_the_arrows_press_the_declared_keys_unless_a_flag_says_otherwise(module):
    path = module(ECHO, keys={"left": "o 5", "right": "cursor-right", "fire": "space"})
    presses = ["left", "right", "up", "fire"]
    assert codes_seen(path, presses) == [111, 9, 55, 32]
    assert codes_seen(path, presses, "--keys", "left=z") == [122, 9, 55, 32]


@pytest.mark.parametrize(
    ("tested", "typed", "seen"),
    [("Q A", "qAx", "QAx"), ("q y Y", "QyY", "qyY"), ("A-Z any", "hi", "HI"), ("s any", "S", "S")],
)
def test_a_letter_that_is_tested_in_one_case_is_taken_in_either(module, tested, typed, seen):
    assert codes_seen(module(ECHO, keys={"other": tested}), typed) == list(seen.encode())


@pytest.mark.parametrize(("machine", "codes"), [("spectrum", [226, 7]), ("zx81", [227, 117])])
def test_a_keyword_or_an_editing_code_can_be_typed(module, machine, codes):
    body = ECHO.replace("pause(0)", "pause(40000)")
    assert codes_seen(module(body, machine, keys={"other": "STOP edit"}), "A!") == codes


def test_symbol_shift_gives_a_keyword_whose_capital_is_tested(module):
    def player(host):
        host.type("A")
        yield "65"
        host.keyboard.press_shift("left Alt", "symbol")
        host.type("a")
        yield "65 226"

    assert play(module(ECHO, keys={"other": "A STOP"}), player) == 0


def test_the_help_page_lists_them(module):
    def player(host):
        host.command("help")
        yield "Press any key"
        for row in ("Left    o 5", "Also    y n STOP", "CONT    c", "STOP    type Shift-A"):
            assert row in host.page()

    keys = {"left": "o 5", "CONT": "c", "other": "y n STOP"}
    assert play(module(ECHO, keys=keys), player) == 0


def test_a_key_with_no_such_name_is_refused(module, capsys):
    assert play(module(ECHO, keys={"fire": "spcae"}), lambda host: iter(())) == 2
    assert "'spcae' is not a character" in capsys.readouterr().err


def test_an_issue_2_board_is_for_players_and_their_recordings(tmp_path, capsys):
    listing = '10 PAUSE 0: IF IN 65278<>253 THEN GO TO 10\n20 PRINT "FIRED";IN 32766: INPUT a'
    python = unformatted(listing, machine="spectrum").python
    path, script = tmp_path / "game.py", tmp_path / "script.json"
    path.write_text(python)

    def player(host):
        yield 0.5
        host.type("z")
        yield "FIRED255"

    def resumed(host):
        yield "FIRED255"

    assert play(path, player, "--record-script", str(script)) == 0
    assert play(path, resumed, "--resume") == 0
    run_module(python, json.loads(script.read_text()))
    assert "FIRED255" in capsys.readouterr().out
    run_module(python, {"keys": ["z", "z"]})
    assert "FIRED" not in capsys.readouterr().out
