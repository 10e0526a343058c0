"""A debugger or a coverage tool keeps the tracer, and the game is paced by its calls."""

import cProfile
import json
import subprocess
import sys
from pathlib import Path

import pytest

from zxbas2py import translate

GAME = """
for i in range(100):  # 10
    zx.print(zx.at(1, 1), zx.inkey(), "*")  # 20
"""
ASSIGNS_ONLY = "for i in zx.paced(range(100)):  # 10\n    x = i**2  # 20"
PLAYER = """
from live_bench import play
def player(host):
    began = host.time
    yield "0 OK"
    print("seconds", host.time - began)
play("game.py", player)
"""
MODULE = """\
from zxruntime import spectrum as zx
def main():
    for i in range(60):  # 10
        zx.inkey()  # 20
        if i == 30:
            {halfway}
        if i == 50:
            zx.print(i)  # 30
zx.run(zx.Program(main))
"""


@pytest.fixture
def other_tracer():
    """Gives a tracer that notes the rows of the game that it hears of."""

    def tracer(frame, event, value):
        if not frame.f_code.co_filename.endswith("game.py"):
            return None
        tracer.rows += [frame.f_lineno] * (event == "line")
        return tracer

    tracer.rows, before = [], sys.gettrace()
    yield tracer
    sys.settrace(before)


@pytest.mark.parametrize("speed", ["auto", "original"])
def test_another_tracer_hears_every_line_and_the_game_is_still_paced(play, other_tracer, speed):
    alone = play(GAME, speed).slept
    sys.settrace(other_tracer)
    stage = play(GAME, speed)
    assert sys.gettrace() is other_tracer
    assert other_tracer.rows.count(6) == 100
    assert alone / 2 < stage.slept < alone * 2


def test_auto_lets_go_and_paces_a_delay_without_the_tracer(play, other_tracer):
    sys.settrace(other_tracer)
    assert play("zx.inkey()\nfor i in range(900):\n    zx.plot(1, 1)").slept == pytest.approx(
        1, 0.05
    )
    assert play(ASSIGNS_ONLY).slept == pytest.approx(0.75, 0.05)


def test_a_headless_run_is_timed_without_the_tracer(play, other_tracer):
    sys.settrace(other_tracer)
    stage = play("for i in range(100):\n    zx.poke(40000, i)", "original", live=False)
    assert stage.controls.seconds == pytest.approx(0.75)


def test_a_tracer_that_arrives_during_a_game_is_kept(play, other_tracer):
    def on_key(stage):
        if len(stage.events) == 50:
            sys.settrace(other_tracer)
        return ""

    stage = play(GAME + "seen.append(sys.gettrace())", "original", on_key=on_key)
    assert stage.seen == [other_tracer] and sys.gettrace() is other_tracer


def test_the_pace_is_exact_again_once_the_other_tracer_has_gone(play, other_tracer):
    alone = play(GAME, "original").slept
    sys.settrace(other_tracer)
    assert play("sys.settrace(None)" + GAME, "original").slept == pytest.approx(alone, 0.03)


@pytest.mark.parametrize("flag", ["--trace", "--vars"])
def test_a_flag_that_needs_the_tracer_says_so(play, other_tracer, capsys, flag):
    sys.settrace(other_tracer)
    play(GAME, "native", "spectrum", flag)
    assert other_tracer.rows.count(6) == 100
    assert capsys.readouterr().err.startswith(flag)


def test_a_profiler_outlasts_a_return_without_gosub(tmp_path, run_file):
    basic = "10 GO SUB 20\n20 PRINT 1: IF RND>2 THEN PRINT 2\n30 RETURN"
    python = translate(basic, machine="spectrum").python
    assert "fall_into" in python
    (tmp_path / "game.py").write_text(python, encoding="utf-8")
    with cProfile.Profile(), pytest.raises(AssertionError, match="'1'"):  # the exit status
        run_file(tmp_path / "game.py", "native")


@pytest.fixture
def python(tmp_path):
    """Plays MODULE on a live host in another process, and gives its standard output."""

    def python(*arguments, halfway="pass", commands=""):
        hosts = Path(__file__).parents[1] / "hosts"
        (tmp_path / "game.py").write_text(MODULE.format(halfway=halfway))
        (tmp_path / "player.py").write_text(f"import sys; sys.path.append({str(hosts)!r}){PLAYER}")
        command = [sys.executable, *arguments, "player.py"]
        done = subprocess.run(
            command, cwd=tmp_path, input=commands, capture_output=True, text=True, timeout=100
        )
        assert (done.returncode, done.stderr) == (0, "")
        assert float(done.stdout.split("seconds")[1].split()[0]) > 0.15, "the game was not paced"
        return done.stdout

    return python


def test_pdb_stops_at_a_breakpoint_in_a_paced_game(python):
    commands = "break game.py:8\ncontinue\np 'at', i\ncontinue\nquit\n"
    assert "('at', 50)" in python("-m", "pdb", commands=commands)


def test_breakpoint_can_step_and_then_stop_further_on(python):
    commands = "p 'at', i\nbreak 8\nnext\nnext\ncontinue\np 'at', i\nclear 1\ncontinue\n"
    output = python(halfway="breakpoint()", commands=commands)
    assert "('at', 30)" in output and "('at', 50)" in output


@pytest.mark.parametrize("core", ["ctrace", "pytrace", "sysmon"])
def test_coverage_sees_the_whole_of_a_paced_game(python, tmp_path, core):
    if core == "sysmon" and sys.version_info < (3, 12):
        pytest.skip("sys.monitoring is new in Python 3.12")
    (tmp_path / ".coveragerc").write_text(f"[run]\ninclude = game.py\ncore = {core}\n")
    python("-m", "coverage", "run")
    subprocess.run([sys.executable, "-m", "coverage", "json", "-q"], cwd=tmp_path, check=True)
    assert json.loads((tmp_path / "coverage.json").read_text())["totals"]["percent_covered"] == 100
