"""BREAK and CONTINUE, positions, and taking back."""

import json
import os
from pathlib import Path

import pytest
from hosts.live_bench import play, with_timer
from playing import unformatted

QUIT = Path("game.saves", "quit.position.json")
SUMS = """
    zx.randomize()  # 10
    total = 0
    while True:
        total += zx.input_number() + int(zx.rnd() * 1000) * 1000  # 20
        zx.print("total ", total)  # 30
"""
RUNNER = """
    x = 0
    while True:
        x += 1 + 1000 * (zx.inkey() == "j")  # 10
        zx.print(zx.at(5, 0), x)  # 20
        zx.pause(5)  # 30
"""


def rows(host):
    return [row.strip() for row in host.screen.text()[:22] if row.strip()]


def answers(host, *texts):
    for text in texts:
        host.type(text + "\n")
        yield 0.5


def settles(host):
    """A position has been reached, and the hold after it is over."""
    yield 2.5


def test_break_holds_a_busy_loop_and_continue_goes_on_in_it(module):
    @with_timer
    def player(host):
        yield "7"
        host.command("break")
        yield "L BREAK into program, 10:1"
        held = host.screen.screen_bytes()
        host.type("cls\n")
        yield "This prompt takes CONTINUE"
        assert host.screen.screen_bytes() == held
        for _ in "cls":
            host.keyboard.tap(host.keymap.named("backspace"))
            yield 0.2
        host.type("cont\n")
        yield lambda: host.screen.screen_bytes() != held and "BREAK" not in host.page()

    body = "n = 7 * 10**7\nwhile True:  # 10\n  zx.print(zx.at(5, 0), n := n + 1)  # 10"
    assert play(module(body), player, "--speed", "native") == 0


def test_a_zx81_input_is_kept_across_a_break(module):
    def player(host):
        yield 0.1
        host.type("ab")
        yield "AB"
        host.command("break")
        yield "D/10"
        host.type("\nc\n")
        yield "ABC*"

    assert play(module('zx.print(zx.input_string(), "*")  # 10', "zx81"), player) == 0


def test_a_game_that_is_quit_is_resumed_with_its_random_numbers(module):
    seen = []

    def first(host):
        yield from answers(host, "1", "2")
        host.command("save")
        host.games.keep()
        yield from answers(host, "3")
        seen.append(rows(host))
        host.command("load")
        yield from settles(host)
        assert rows(host) == seen[0][:2]

    def second(host):
        yield from settles(host)
        yield from answers(host, "3")
        seen.append(rows(host))

    path = module(SUMS)
    assert (play(path, first), play(path, second, "--resume")) == (0, 0)
    assert len(seen[0]) == 3
    assert seen[0] == seen[1]


def test_answers_and_a_restart_are_taken_back_one_at_a_time(module):
    def player(host):
        yield from answers(host, "1", "2", "3")
        before = rows(host)
        host.command("restart")
        yield lambda: not rows(host)
        for left in (3, 2, 1, 0):
            host.command("undo")
            yield from settles(host)
            assert rows(host) == before[:left]
        host.command("undo")
        yield "nothing to take back"

    assert play(module(SUMS), player) == 0


def test_keys_that_answer_a_still_screen_are_taken_back_one_at_a_time(module):
    def player(host):
        for key in "abc":
            yield 2
            host.type(key)
        yield 10
        for left in ("ab", "a"):
            host.command("undo")
            yield from settles(host)
            assert rows(host) == list(left)

    body = """
        while True:
            while not (key := zx.inkey()):  # 10
                pass
            zx.print(key)  # 20
            while zx.inkey():  # 30
                pass
    """
    assert play(module(body), player) == 0


def test_a_few_seconds_of_action_are_taken_back(module):
    def player(host):
        yield 20
        host.type("j")
        yield 1
        late = int(rows(host)[0])
        host.command("undo")
        yield "Going on from here"
        assert 20 < late - 1000 - int(rows(host)[0]) < 45

    assert play(module(RUNNER), player) == 0


def test_a_replay_repeats_no_side_effect_and_loads_what_it_loaded(module):
    path = module("""
        zx.poke(30000, 1)  # 10
        zx.save_code("n", 30000, 1)  # 20
        zx.load_code("n")  # 30
        zx.lprint("once")  # 40
        zx.print(zx.at(9, 0), "read ", zx.peek(30000))  # 50
        zx.beep(9, 0)  # 60
        while True:
            zx.input_string()  # 70
    """)

    def first(host):
        while "read 1" not in host.page():
            host.type(" ")  # SAVE may wait for a key
            yield 1
        yield 10
        yield from answers(host, "x")

    def second(host):
        start = host.time
        yield "Going on from here"
        assert "read 1" in host.page()
        assert host.time - start < 5

    play(path, first)
    for tape in Path("game.saves").glob("*.tap"):
        tape.unlink()
    assert play(path, second, "--resume") == 0
    assert [name for name in os.listdir("game.saves") if "position" not in name] == ["printer.txt"]
    assert Path("game.saves/printer.txt").read_text().count("once") == 1


def test_deleted_text_that_scrolled_the_screen_replays(module):
    def player(host):
        yield 0.1
        host.paste("x" * 100)
        host.keyboard.tap(host.keymap.named("clear"))
        yield from answers(host, "a")
        before = rows(host)
        assert before[0] != "0"
        host.command("save")
        host.command("load")
        yield "Going on from here"
        assert rows(host) == before

    body = "for n in range(22):\n  zx.print(n)  # 10\nzx.input_string()  # 20\nzx.pause(0)  # 30"
    assert play(module(body), player) == 0


@pytest.mark.parametrize(
    "changed",
    [
        SUMS.replace("while True:", "while not zx.inkey():"),
        SUMS.replace("while True:", "zx.pause(0)\n    while True:"),
        "zx.input_number()  # 10\nwhile True:\n  zx.beep(1, 0)  # 20",
        RUNNER,
        "zx.stop()  # 10",
    ],
)
def test_a_position_that_no_longer_replays_is_refused_and_kept(module, capsys, changed):
    play(module(SUMS), lambda host: answers(host, "1", "2"))
    before = QUIT.read_bytes()
    assert play(module(changed), settles, "--resume") == 2
    assert "no longer replays" in capsys.readouterr().err
    assert QUIT.read_bytes() == before


def test_a_refused_position_does_not_cost_the_game_in_progress(module):
    def saves(host):
        yield from answers(host, "1")
        host.command("save")

    def loads(host):
        yield from answers(host, "", "5", "6")
        before = rows(host)
        host.command("load")
        yield "This game goes on"
        assert rows(host) == before
        yield from answers(host, "7")
        assert len(rows(host)) == 3

    play(module(SUMS), saves)
    assert play(module(SUMS.replace("while True:", "zx.pause(0)\n    while True:")), loads) == 0


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "another version"),
        ({"marks": [1]}, "damaged"),
        ({"script": 0}, "damaged"),
        ({"steps": "AAAA"}, "damaged"),
        ({"files": [[0, 1, "../best.txt", 0, "31"]]}, "damaged"),
    ],
)
def test_a_position_that_cannot_be_read_is_named(module, capsys, change, cause):
    path = module(SUMS)
    play(path, lambda host: answers(host, "1"))
    QUIT.write_text(json.dumps(json.loads(QUIT.read_text()) | change))
    assert play(path, settles, "--resume") == 2
    assert cause in capsys.readouterr().err


def test_a_look_at_a_game_writes_no_position_and_headless_cannot_resume(module, capsys):
    path = module(SUMS)
    assert play(path, lambda host: iter(["No game was left"]), "--resume") == 0
    assert not QUIT.parent.exists()
    assert play(path, settles, "--resume", "--headless") == 2
    assert "--resume needs a player" in capsys.readouterr().err


def test_on_err_gets_a_break_which_replays_and_a_second_one_holds(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = "10 LET n=0: ON ERR GO TO 40\n20 PAUSE 0\n30 GO TO 20\n"
    source += '40 LET n=n+1: PRINT AT 5,0;"caught ";n: GO TO 20\n'
    Path("game.py").write_text(unformatted(source, machine="ts2068").python)

    def player(host):
        for count in (1, 2):
            yield 2
            host.command("break")
            yield f"caught {count}"
        host.command("break")
        yield "BREAK into program, 20:1"
        host.command("save")
        host.command("load")
        yield "Going on from here"
        assert rows(host) == ["caught 2"]

    assert play("game.py", player) == 0
