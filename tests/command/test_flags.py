import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import zxbas2py
from zxbas2py.version import __version__


def test_a_module_is_written_and_the_summary_says_how_to_run_it(command, python):
    status, out, err = command("game.bas")
    assert (status, out) == (0, "")
    assert err == "game.bas (ZX Spectrum) -> game.py. Run it with: python game.py\n"
    assert python("game.py", "--headless").out.startswith("HELLO")


def test_standard_output_gets_the_same_module_and_no_file_is_made(command):
    printed = command("game.bas", "-o", "-").out
    assert os.listdir() == ["game.bas"]
    command("game.bas")
    assert Path("game.py").read_text(encoding="utf-8") == printed


@pytest.mark.parametrize(
    ("name", "module"), [("ts1000", "zx81"), ("TS1500", "zx81"), ("ts2068", "ts2068")]
)
def test_machine_names(command, name, module):
    assert f"import {module} as zx" in command("game.bas", "--machine", name, "-o", "-").out


def test_stats_are_all_that_is_on_standard_output(command):
    Path("game.bas").write_text("10 PRINT never\n20 GO TO 10\n")
    _, out, err = command("game.bas", "--stats")
    assert json.loads(out) == {"statements": 2, "jumps": 1, "jumps_left": 0, "states": 0}
    assert "game.bas: warning:" in err
    assert Path("game.py").exists()


@pytest.mark.parametrize("flag", ["--flat", "--exact", "--listing", "--start=20"])
def test_each_option_reaches_the_translator(command, flag):
    Path("game.bas").write_text("10 PRINT SIN 1\n20 IF RND<.5 THEN GO TO 10\n30 PRINT 2\n")
    changed = command("game.bas", flag, "-o", "-")
    assert changed.status == 0
    assert changed.out != command("game.bas", "-o", "-").out


@pytest.mark.parametrize(("file", "word"), [("flow.md", "```mermaid"), ("flow.dot", "digraph")])
def test_graphs(command, file, word):
    assert command("game.bas", "--graph", file).status == 0
    assert word in Path(file).read_text(encoding="utf-8")
    Path("game.bas").write_text("10 GO SUB 20: STOP\n20 RETURN\n")
    assert command("game.bas", "--graph", file).status == 0


@pytest.mark.parametrize("flag", ["--ir", "--basic"])
def test_views_are_printed_and_leave_no_file(command, flag):
    assert "HELLO" in command("game.bas", flag).out
    assert os.listdir() == ["game.bas"]


def test_a_tape_is_listed_and_a_program_picked(command, tape):
    tape("two.tap", one=b'\xf5"FIRST"', other=b'\xf5"SECOND"')
    listed = command("two.tap", "--list").out
    assert listed.index("one") < listed.index("other")
    for which in ("2", "other", "OTHER"):
        assert "SECOND" in command("two.tap", "--basic", "--program", which).out
    status, _, err = command("two.tap", "--program", "3")
    assert status == 1
    assert "other" in err
    assert "--program" in command("two.tap", "--basic").err
    assert not Path("two_2.py").exists()


def test_next_programs_become_modules_that_run_without_the_tape(command, python, chain):
    assert "chain.py, chain_2.py, chain_3.py" in command("chain.tap").err
    os.remove("chain.tap")
    assert "ARRIVED" in python("chain.py", "--headless").out


def test_next_programs_are_left_out_of_standard_output_with_a_warning(command, chain):
    status, _, err = command("chain.tap", "-o", "-")
    assert status == 0
    assert "left out" in err


def test_run_passes_flags_on_and_leaves_only_saves_beside_the_source(python, folder, monkeypatch):
    for name in ("games", "temporary"):
        os.mkdir(name)
    monkeypatch.setenv("TMPDIR", str(folder / "temporary"))
    Path("games/keep.bas").write_text('10 SAVE "best" CODE 0,1: PRINT "KEPT": PRINT 1/0\n')
    ran = python("-m", "zxbas2py", "--speed", "2", "games/keep.bas", "--run", "--headless")
    assert ran.status == 1
    assert ran.out.startswith("KEPT")
    assert sorted(os.listdir("games")) == ["keep.bas", "keep.saves"]
    assert os.listdir("temporary") == []


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "name a program"),
        ("game.bas --terminal", "add --run"),
        ("game.bas --stats -o -", "--stats cannot go with -o -"),
        ("game.bas --run -o x.py", "--run cannot go with -o"),
        ("game.bas --run --speed fast", "'fast' is not"),
        ("game.bas --run --list", "not allowed with"),
        ("game.bas game.bas --run", "takes one program"),
        ("game.bas --start ten", "not a line number"),
        ("game.bas --machine c64", "spectrum"),
        ("game.bas --forc", "--forc"),
    ],
)
def test_wrong_flags(command, arguments, words):
    status, out, err = command(*arguments.split())
    assert (status, out) == (2, "")
    assert words in err
    assert os.listdir() == ["game.bas"]


def test_every_flag_in_the_help_is_in_the_manual(command):
    manual = (Path(__file__).parents[2] / "docs/command-line.md").read_text(encoding="utf-8")
    flags = {word.strip(",;") for word in command("--help").out.split() if word.startswith("--")}
    assert "--bundle" in flags
    assert [flag for flag in flags if f"`{flag}" not in manual] == []


def test_the_version_is_printed(command):
    assert __version__ in command("--version").out


def test_a_closed_pipe_ends_the_command_in_silence():
    reader, writer = os.pipe()
    os.close(reader)
    arguments = [sys.executable, "-m", "zxbas2py", "game.bas", "--basic"]
    done = subprocess.run(arguments, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [(KeyError("x"), 70, "a fault in zxbas2py"), (KeyboardInterrupt(), 130, "interrupted")],
)
def test_our_faults_and_ctrl_c_show_no_traceback(command, monkeypatch, error, status, words):
    def fail(*arguments, **keywords):
        raise error

    monkeypatch.setattr("zxbas2py.chain.compile_program", fail)
    ran = command("game.bas")
    assert ran.status == status
    assert words in ran.err
    assert "Traceback" not in ran.err
    assert os.listdir() == ["game.bas"]


def test_a_clean_listing_keeps_the_chosen_start(command):
    assert "#!start=15\n" in command("game.bas", "--basic", "--start", "15").out


def test_a_graph_is_not_passed_off_as_a_picture(command):
    status, _, err = command("game.bas", "--graph", "flow.png")
    assert (status, os.listdir()) == (2, ["game.bas"])
    assert "Graphviz" in err


@pytest.mark.parametrize(
    ("source", "start", "cause"), [("game.bas", None, "pass Path"), ("10 CLS", -5, "line number")]
)
def test_the_api_names_a_wrong_argument(source, start, cause):
    with pytest.raises(zxbas2py.TranslationError, match=cause):
        zxbas2py.translate(source, start=start)
