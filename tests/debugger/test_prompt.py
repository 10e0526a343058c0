"""The prompt in a live host: that of any module, and that of --debug."""

from pathlib import Path

import pytest
from hosts.live_bench import VirtualHost, play, with_timer
from playing import run_module, unformatted

from zxbas2py.cli import main
from zxruntime.hosts import choice

SQUARES = """10 LET s=0: DIM a(3)
20 FOR i=1 TO 4: GO SUB 100: NEXT i
30 PRINT "sum ";s: STOP
100 LET a(i)=i*i: LET s=s+a(i): RETURN"""
TOLD = '10 LET n=7: PRINT "Type CONTINUE": STOP\n20 PRINT "then ";n: INPUT k: PRINT n*k'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def module(listing, machine="spectrum"):
    Path("game.py").write_text(unformatted(listing, machine=machine).python, encoding="utf-8")
    return Path("game.py").absolute()


@pytest.fixture
def debug(monkeypatch):
    def debug(listing, player, *flags):
        Path("game.bas").write_text(listing)
        monkeypatch.setattr(choice, "_open_window", lambda options: VirtualHost(options, player))
        with pytest.raises(SystemExit) as ended:
            main(["game.bas", "--debug", "--speed=native", *flags])
        return ended.value.code

    return debug


def test_print_sees_the_locals_that_an_error_left_and_run_starts_again():
    def player(host):
        yield "3 Subscript wrong, 100:1"
        host.type('print i;"/";s*2,a(2);"("\n')
        yield "4/28            4("
        host.type("print z\n")
        yield "z is not set"
        host.type("run\n")
        yield lambda: "3 Subscript" in host.page() and "4/28" not in host.page()
        host.type("let s=1\n")
        yield "--debug"

    assert play(module(SQUARES), player) == 1


@pytest.mark.parametrize("machine", ["spectrum", "zx81"])
def test_print_sees_the_locals_of_a_program_that_has_ended(machine):
    def player(host):
        yield "Esc to quit"
        host.type("print sqr a*1111\n")
        yield "3333"

    assert play(module("10 LET A=9\n20 PRINT A", machine), player) == 0


def test_print_at_a_break_leaves_the_screen_as_it_is():
    def player(host):
        yield "12"
        host.command("break")
        yield "BREAK"
        held = host.screen.screen_bytes()
        host.type("print a*a\n")
        yield "144"
        assert host.screen.screen_bytes() == held

    play(module("10 LET a=12: PRINT a: PAUSE 0: PRINT a"), player)


def test_a_module_continues_past_a_stop_that_it_tells_of_and_resumes_there():
    def first(host):
        yield "9 STOP statement, 10:3"
        host.type("cont\n")
        yield "then 7"
        host.type("6")
        yield 0.1
        host.command("save")

    def second(host):
        yield "9 STOP"
        host.command("load")
        yield "then 7"
        host.type("6\n")
        yield "42"

    assert play(module(TOLD), first) == 0
    assert play(module(TOLD), second) == 0


def test_with_no_player_that_stop_ends_the_run():
    report = run_module(module(TOLD).read_text())["report"]
    assert report == {"code": "9", "line": 10, "statement": 3}


def test_breakpoints_and_steps(debug):
    def player(host):
        yield "3 Subscript"
        host.type("break 100\nrun\n")
        yield "Next 100 LET a(i)=i*i"
        for _ in range(2):  # each time round, the same breakpoint
            host.type("cont\n")
            yield 0.5
        host.type("step\n")
        yield "Next 100:2 LET s=s+a(i)"
        host.type("\n\n")
        yield "Next 20:3 NEXT i"
        host.type("print i;s\n")
        yield "314"
        host.type("break off\ncont\n")
        yield "3 Subscript"

    assert debug(SQUARES, player) == 1


def test_steps_leave_a_zx81s_screen_alone(debug):
    def player(host):
        yield "0/30"
        host.type("break 20\nrun\n")
        yield "Next 20"
        host.type("step\n")
        yield "Next 30"
        host.type("cont\n")
        yield lambda: host.page().startswith("ABC") and "0/30" in host.page()

    assert debug('10 PRINT "A";\n20 PRINT "B";\n30 PRINT "C"', player, "--machine=zx81") == 0


def test_break_stops_a_busy_loop_and_a_wait(debug):
    @with_timer
    def player(host):
        yield "go"
        host.command("break")
        yield "L BREAK into program, 10:2"
        host.type("goto 20\n")
        yield "busy"
        host.command("break")
        yield "Next 30"
        host.type("let n=1: continue\n")
        yield "out"

    listing = (
        '10 PRINT "go": PAUSE 0\n20 LET n=0: PRINT "busy"\n30 IF n=0 THEN GO TO 30\n40 PRINT "out"'
    )
    assert debug(listing, player) == 0


def test_a_bad_line_stays_to_be_mended(debug):
    def player(host):
        yield "0 OK"
        host.type("20 print (2\n")
        yield "Expected"
        host.type(")\n")
        yield "20>PRINT (2)"
        host.type("edit 20\n*4\n")
        yield "20>PRINT (2)*4"
        host.type("save\n")
        yield "Saved"

    assert debug("10 PRINT 1", player) == 0


def test_a_mended_listing_is_saved_beside_the_users_files_and_outlasts_a_restart(debug):
    def player(host):
        yield "3 Subscript"
        host.type("10 let s=0: dim a(4)\n")
        yield "10>"
        host.command("quit")
        yield "changed lines are not"
        host.command("restart")
        yield "sum 30"
        host.type("save\n5 rem x\nsave\n")
        yield lambda: "5>" in host.screen.text()[0] and "Saved game-mended-1.bas" in host.page()

    Path("game-mended.bas").write_text("mine")
    assert debug(SQUARES, player) == 0
    assert (Path("game.bas").read_text(), Path("game-mended.bas").read_text()) == (SQUARES, "mine")
    assert "5 REM x\n  10 LET s=0: DIM a(4)" in Path("game-mended-1.bas").read_text()
    assert not Path("game-mended-2.bas").exists()


def test_lines_that_were_not_saved_are_shown_at_the_end(debug, capsys):
    def player(host):
        yield "0 OK"
        host.type("20 cls\n")
        yield "20>"
        host.command("quit")
        yield "not"

    debug("10 PRINT 1", player)
    assert "not saved:\n20 CLS\n" in capsys.readouterr().err


def test_on_err_stays_armed_across_a_command(debug):
    def player(host):
        yield "trapped"
        host.type("on err reset: cls\nbreak 20\nrun\n")
        yield "Next 20"
        host.type("let k=1\ncont\n")
        yield "trapped"

    listing = '10 ON ERR GO TO 30\n20 PRINT 1/0\n30 ON ERR RESET: PRINT "trapped"'
    assert debug(listing, player, "--machine=ts2068") == 0


def test_new_wipes_the_program_and_its_variables_and_stays_at_the_prompt(debug):
    def player(host):
        yield "0 OK"
        host.type("new\nlist: print a\n")
        yield lambda: "2 Variable not found, 0:2" in host.page() and "LET" not in host.page()

    debug("10 LET a=1", player)


def test_an_empty_loop_takes_its_time(debug):
    def player(host):
        yield "start"
        began = host.time
        yield "0 OK"
        assert host.time - began > 1.5  # the machine takes about 2.2 seconds

    listing = '10 PRINT "start": FOR i=1 TO 500: NEXT i'
    assert debug(listing, player, "--speed=auto") == 0
