"""The browser host under CPython, with a stand-in for the page and a virtual clock."""

import base64
import os
from collections import defaultdict
from contextlib import nullcontext

import pytest
from playing import unformatted

from zxruntime.hosts.browser import start
from zxruntime.hosts.browser.host import BrowserHost
from zxruntime.hosts.browser.wording import for_page
from zxruntime.hosts.sound.speaker import RATE
from zxruntime.launch import runner

HIDE_AND_SHOW = ["command", "covered"], ["command", "uncovered"]


class FakePage:
    """Its player is a list of events, and of texts to wait for. Then it quits."""

    def __init__(self, steps):
        self.time = 0.0
        self.sent = defaultdict(list)
        self._files = {}
        self._steps = [*steps, ["command", "quit"]]

    def send(self, kind, **fields):
        self.sent[kind].append(fields)
        if kind == "file":
            self._files[fields["file"]["name"]] = fields["file"]
        elif kind == "removed":
            self._files.pop(fields["name"], None)

    def events(self, timeout):
        self.time += max(timeout, 0.005)
        assert self.time < 60, f"no {self._steps[:1]} in\n{self.text()}"
        while self._steps and isinstance(self._steps[0], str) and self._steps[0] in self.text():
            self._steps.pop(0)
        return [self._steps.pop(0)] if self._steps and isinstance(self._steps[0], list) else []

    def every(self, seconds, action):
        return nullcontext()

    def text(self):
        return "\n".join(self.sent["text"][-1]["rows"]) if self.sent["text"] else ""

    def files(self):
        return list(self._files.values())


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", ["page"])
    monkeypatch.setattr(start.tracebacks, "guard", lambda: None)

    def run_modules(modules, *steps, saved=(), flags=()):
        page = FakePage(steps)
        monkeypatch.setattr(
            runner, "open_host", lambda options: BrowserHost(options, page, lambda: page.time).waits
        )
        encoded = [(name, base64.b64encode(text.encode()).decode()) for name, text in modules]
        page.problem = start.play(encoded, flags, saved, str(tmp_path))
        return page

    return run_modules


@pytest.fixture
def play(run):
    def play_basic(basic, *steps, machine="spectrum", **settings):
        return run([("game.py", unformatted(basic, machine=machine).python)], *steps, **settings)

    return play_basic


def drawn(*keys):
    """Taps on the drawn keyboard. "caps+a" holds a shift."""
    for combination in keys:
        *shifts, key = combination.split("+")
        yield from (["shift", shift, shift] for shift in shifts)
        yield ["drawn", key, key]
        yield from (["release", source] for source in (key, *shifts))


def test_the_picture_the_text_and_the_report_are_sent(play):
    page = play('10 BORDER 2: PRINT INK 1;"HI": PRINT q', "Variable not found")
    last = page.sent["picture"][-1]
    assert (len(last["pixels"]), last["border"]) == (256 * 192, 2)
    assert set(last["pixels"][: 256 * 8]) == {1, 7}
    assert page.text().startswith("HI\n")
    assert "BASIC line 10:3: report 2" in page.text()
    assert page.problem is None


@pytest.mark.parametrize(
    ("machine", "keys", "typed"),
    [
        ("spectrum", ["caps+a", "b", "symbol+k", "x", "caps+0", "caps+5", "1"], "Ab1+"),
        ("zx81", ["a", "caps+k", ".", "caps+.", "caps+ "], "A+.,£"),
    ],
)
def test_the_drawn_keyboard_types_what_the_machines_own_does(play, machine, keys, typed):
    basic = '10 INPUT A$\n20 PRINT "(";A$;")"\n30 STOP'
    page = play(basic, *drawn(*keys, "\n"), ")", machine=machine)
    assert f"({typed})" in page.text()
    rows = page.sent["opened"][0]["keycaps"]
    assert [len(row) for row in rows] == [10] * 4
    assert rows[1][-1]["keyword"] == "PRINT"


def test_saves_go_to_the_page_and_come_back_from_it(play):
    first = play('10 POKE 40000,77: SAVE "x" CODE 40000,1: PRINT "kept": STOP', "kept")
    assert [file["name"].partition(".")[0] for file in first.files()] == ["x"]
    loading = '10 LOAD "x" CODE: PRINT "got ";PEEK 40000: STOP'
    assert "got 77" in play(loading, "got", saved=first.files()).text()
    assert "LOAD finds no" in play(loading, "LOAD finds").text()


def test_big_buttons_are_the_keys_that_the_game_tests(play):
    def buttons(basic):
        sent = play(basic, "on", flags=["--speed=original"]).sent["buttons"][-1]["own"]
        return [(button["name"], button["label"]) for button in sent]

    moves = """10 LET x=9
    20 LET x=x+(INKEY$="p")-(INKEY$="o"): PRINT AT 1,x;"on": IF INKEY$<>"s" THEN GO TO 20"""
    assert buttons(moves) == [("left", "O"), ("right", "P"), ("", "S")]
    assert buttons('10 PRINT "on": INPUT a') == []
    assert len(buttons('10 PRINT IN 31;"on": INPUT a')) == 5


def test_the_last_visit_can_be_resumed_even_after_a_fresh_start(play):
    basic = '10 LET t=0\n20 INPUT n: LET t=t+n: PRINT AT 5,0;"sum ";t: GO TO 20'
    first = play(basic, *drawn("4", "\n", "3", "\n"), "sum 7")
    steps = *drawn("1", "\n"), "sum 1", *HIDE_AND_SHOW, ["command", "resume"], "sum 7"
    second = play(basic, *steps, saved=first.files())
    assert [page.sent["opened"][0]["resumable"] for page in (first, second)] == [False, True]
    assert "sum 7" in second.text()


def test_sound_keeps_time_and_can_be_muted(play):
    basic = '10 INPUT a$: BEEP 1,0: PRINT "over": STOP'
    heard = play(basic, *drawn("\n"), "over").sent["sound"]
    assert 1 <= sum(len(sound["samples"]) for sound in heard) / 2 / RATE < 1.5
    muted = play(basic, ["command", "mute"], *drawn("\n"), "over").sent["sound"]
    assert not any(any(sound["samples"]) for sound in muted)


def test_a_mistake_in_python_is_shown_from_the_modules_own_call(run, tmp_path):
    page = run([("game.py", "import helper\nhelper.fail()\n"), ("helper.py", "def fail(): 1 / 0")])
    assert page.problem.splitlines()[1] == "  Row 2, in <module>"
    assert page.problem.endswith("ZeroDivisionError: division by zero\n")

    page = run([("game.py", "import helper\nhelper.fail()\n"), ("helper.py", "fail = print")])
    assert page.problem == "The module has ended without calling zx.run."
    assert sorted(os.listdir(tmp_path)) == ["game", "saves"]


def test_a_run_ends_without_the_packages_that_a_page_lacks(run, monkeypatch):
    def need_email():  # as Python's path finder does, through importlib.metadata
        raise ModuleNotFoundError("No module named 'email'")

    monkeypatch.setattr("importlib.machinery.PathFinder.invalidate_caches", need_email)
    for helper in "first", "second":
        page = run([("game.py", f"import {helper}"), (f"{helper}.py", "1 / 0")])
        assert page.problem.endswith("ZeroDivisionError: division by zero\n")


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        (
            "game.py:7: BASIC line 10: USR needs it: if so, use --rom FILE",
            "BASIC line 10: USR needs it",
        ),
        ("It takes RUN. For the rest, use --debug", "It takes RUN"),
        ("it has gone: --debug keeps every variable", "it has gone"),
        ("quit-0a.position.json no longer replays", "That position no longer replays"),
        ("the save /home/pyodide/saves/x.tap is damaged", "the save x.tap is damaged"),
        ("game_2.py (two): line 5: USR runs code", "program two: line 5: USR runs code"),
        ("it may be meant to start at line 9; try --start 9", "it may be meant to start at line 9"),
        ("line 10: LET a=b --c", "line 10: LET a=b --c"),
    ],
)
def test_a_message_is_for_someone_who_has_only_the_page(message, shown):
    assert for_page(message) == shown


def test_a_module_that_exits_with_words_has_them_shown(run):
    assert run([("game.py", "raise SystemExit('no levels')")]).problem == "no levels"


def test_a_wrong_flag_is_named(play):
    assert "names no direction" in play("10 STOP", flags=["--keys=sideways=z"]).problem


def test_a_page_keeps_one_file_for_a_game_and_a_visit_with_no_key_writes_none(play):
    basic = '10 LET t=0\n20 INPUT n: LET t=t+n: PRINT AT 5,0;"sum ";t: GO TO 20'
    first = play(basic, *drawn("4", "\n"), "sum 4", *HIDE_AND_SHOW, *drawn("3", "\n"), "sum 7")
    assert len(first.sent["file"]) > len(first.files()) == 2  # the game, and the latest's copy
    watched = '10 PAUSE 2000: PRINT "later": INPUT n'
    assert not play(watched, "later", *HIDE_AND_SHOW, saved=first.files()).sent["file"]
