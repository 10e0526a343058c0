import subprocess
import sys
import zipfile

import pytest

NESTED = """
    def main():
        global n
        n = 0  # 10
        zx.follow(down)  # 20
        zx.print(n)  # 30
    def down():
        return deeper  # 100
    def deeper():
        global n
        n += 1  # 110
        if n < %s:  # 120
            zx.follow(down)  # 120:2
"""


@pytest.mark.parametrize("machine", ["spectrum", "zx81"])
def test_go_subs_nest_as_deep_as_on_the_machine(play, machine):
    limit = sys.getrecursionlimit()
    assert play(NESTED % 7000, machine=machine).screen == ["7000"]
    assert play(NESTED % "math.inf", machine=machine).report.startswith("4 120:")
    assert sys.getrecursionlimit() == limit


def test_the_explicit_stack_returns_in_order_and_fills_up(play):
    module = """
        def main():
            return zx.gosub(routine, endless)  # 10
        def routine():
            zx.print("in")  # 100
            return zx.return_()  # 110
        n = 0
        def endless():
            global n
            n += 1  # 20
            if n in (13_000, 14_000):  # 25
                zx.print(n)  # 25:2
            return zx.gosub(endless, main)  # 30
    """
    played = play(module)
    assert (played.screen, played.report) == (["in", "13000"], "4 30:1")


def test_a_jump_abandons_calls_and_finds_the_next_line(play):
    module = """
        def main():
            routine()  # 10
            zx.print("no")  # 20
        def routine():
            zx.jump(zx.line(40.5))  # 30
        def line_50():
            zx.print("yes")  # 50
            return zx.line(51)  # 50:2
    """
    played = play(module, program="main, lines={40: main, 50: line_50}")
    assert (played.screen, played.report) == (["yes"], "0 50:2")


def test_falling_into_a_routine_fails_at_the_return_that_ran(play):
    module = """
        def main():
            zx.fall_into(routine)  # 10
        def routine():
            other()  # 100
            return last  # 110
        def other():
            return  # 200
        def last():
            if zx.lookup("x") is None:  # 300
                return  # 300:2
            return  # 310
    """
    assert play(module).report == "7 300:2"
    assert "zxruntime" not in repr(sys.gettrace())
    traced = play(module, "--trace").errors.splitlines()
    assert [row.split()[0] for row in traced[:-1]] == ["10", "100", "200", "110", "300", "300:2"]


def test_data_is_read_in_line_order(play):
    module = """
        DATA = {30: [lambda: 1 + 2], 10: [1, "two"]}
        def main():
            zx.print(zx.read_number(), zx.read_string(), zx.read_number())  # 40
            zx.restore(10.6)  # 50
            zx.print(zx.read_number())  # 60
            zx.restore()  # 70
            zx.read_string()  # 80
    """
    played = play(module, program="main, data=DATA")
    assert (played.screen, played.report) == (["1two3", "3"], "C 80:1")


LOADER = """
    from zxruntime.running import current
    class Game(zx.Variables):
        a: int = zx.variable("a")
    def main(game):
        game.a = 1  # 10
        zx.poke(40000, 7)  # 20
        current.session.run_next_program(0)  # 30
"""
LOADED = """
    def main():
        zx.print(zx.peek(40000), zx.read_string(), int(zx.lookup("a") is None))  # 5
"""


@pytest.fixture
def loader(write_module):
    write_module(LOADED, name="second.py", program="main, data={1: ['new']}")
    return write_module(LOADER, program="main, Game, next_programs=['second.py']")


def test_the_next_program_takes_over_the_machine(loader, play_file):
    assert play_file(loader) == (0, ["7new1"], "", "0 5:1")


def test_a_missing_next_program_is_named(loader, play_file):
    loader.with_name("second.py").unlink()
    played = play_file(loader)
    assert played.status == 1
    assert "BASIC line 30: LOAD needs the tape's next program, second.py" in played.errors


def test_markers_and_the_next_program_are_found_inside_a_zip(loader, tmp_path):
    with zipfile.ZipFile(tmp_path / "game.pyz", "w") as bundle:
        bundle.write(loader, "__main__.py")
        bundle.writestr("second.py", (tmp_path / "second.py").read_text().replace("40000", "1 / 0"))
    command = [sys.executable, tmp_path / "game.pyz", "--headless"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr[:37]) == (1, "second.py:7: BASIC line 5: report 6, ")


def test_a_restart_begins_afresh(play, monkeypatch):
    from zxruntime.hosts.headless import HeadlessHost

    once = HeadlessHost.run
    monkeypatch.setattr(HeadlessHost, "run", lambda *given: once(*given) and once(*given))
    module = """
        class Game(zx.Variables):
            a: int = zx.variable("a")
        def main(game):
            zx.print(zx.peek(40000), zx.read_number(), int(zx.lookup("a") is None))  # 10
            game.a = 1  # 20
            zx.poke(40000, 7)  # 30
    """
    assert play(module, program="main, Game, data={1: [5, 6]}").screen[-1] == "051"
