"""The live logic, on a host that has a virtual clock and starts no thread."""

import _thread
import signal
import subprocess
import sys
import threading

import pytest
from hosts.live_bench import play, with_timer

GAME = """
    zx.print("hello ", zx.input_string())  # 10
    while (zx.port_in(64510) & 5) != 0:  # 20
        zx.pause(1)  # 30
    zx.print("both held")  # 40
    while True:  # 50
        pass  # 50
"""


@with_timer
def plays_to_a_break(host):
    yield '"L"'
    host.type("Ann\n")
    yield "hello Ann"
    host.keyboard.press("q", host.keymap.typed("q"))
    yield 30
    assert "both held" not in host.page()
    host.keyboard.press("e", host.keymap.typed("e"))
    yield "both held"
    host.command("break")
    yield "L BREAK into program, 50:1"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no interval timer")
def test_a_game_is_played_with_no_thread(module, monkeypatch):
    monkeypatch.delattr(threading.Thread, "start")
    monkeypatch.delattr(_thread, "start_new_thread")
    assert play(module(GAME), plays_to_a_break) == 1


def test_a_system_with_no_interval_timer_can_break_a_busy_loop(module, monkeypatch):
    monkeypatch.delattr(signal, "setitimer", raising=False)
    assert play(module(GAME), plays_to_a_break) == 1


@pytest.mark.parametrize("speed", ["native", "original"])
def test_play_takes_its_time_and_stops_at_break(module, speed):
    def player(host):
        yield "first"
        start = host.time
        yield "second"
        assert host.time - start == pytest.approx(2, abs=0.2)
        host.command("break")
        yield "L BREAK into program, 40:1"

    body = """
        zx.print("first")  # 10
        zx.play("cdef")  # 20
        zx.print("second")  # 30
        zx.play("c)")  # 40
    """
    assert play(module(body), player, "--speed", speed) == 1


def test_a_pause_holds_a_loop_that_never_calls_the_host(module):
    @with_timer
    def player(host):
        yield "7"
        host.command("pause")
        held_at = host.screen.screen_bytes(), host.scheduler.now()
        yield 5
        assert (host.screen.screen_bytes(), host.scheduler.now()) == held_at
        host.type("x")
        yield lambda: host.screen.screen_bytes() != held_at[0]

    body = "n = 7 * 10**7\nwhile True:\n  zx.print(zx.at(0, 0), n := n + 1)  # 10"
    assert play(module(body), player, "--speed", "native") == 0


def test_taps_reach_inkey_and_the_game_replays_from_its_script(module, capsys):
    path = module("""
        zx.randomize()  # 10
        zx.print("ready ", zx.rnd())  # 20
        zx.pause(0)  # 30
        zx.print(zx.inkey(), end="")  # 40
        for _ in range(3):
            while zx.inkey():  # 50
                pass
            while not (key := zx.inkey()):  # 60
                pass
            zx.print(key, end="")  # 70
        zx.print(" ", zx.peek(23672), zx.input_string(), zx.port_in(31), zx.port_in(254))  # 80
    """)

    shown = []

    def player(host):
        yield "ready"
        host.type("kaa")
        host.press("left")
        yield lambda: "kaao" in host.screen.text()[1] and '"' in host.screen.text()[23]
        host.type("hi\n")
        host.keyboard.press("up", host.keymap.named("up"))
        host.keyboard.press("z", host.keymap.typed("z"))
        yield "0 OK"
        shown.extend(host.screen.text()[:22])

    play(path, player, "--keys", "qaopm", "--record-script", "game.json")
    assert play(path, player, "--script", "game.json") == 0
    assert capsys.readouterr().out.splitlines()[:22] == shown


def test_the_live_logic_imports_nothing_that_a_browser_lacks():
    lacking = "import sys; sys.modules.update(threading=None, ctypes=None, termios=None)"
    subprocess.run(
        [sys.executable, "-c", f"{lacking}; import zxruntime.hosts.live.host"], check=True
    )
