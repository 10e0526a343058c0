import json
import multiprocessing
import os
import select
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from zxbas2py import sources

pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork:DeprecationWarning")


def modules(top="."):
    return sorted(path.relative_to(top).as_posix() for path in Path(top).rglob("*.py"))


def test_one_bad_file_does_not_stop_the_rest(command):
    Path("[bold]bad.bas").write_text("10 PRINT (\n")
    Path("empty.tap").touch()
    Path("cover.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(50))
    status, out, err = command(".", "missing.p")
    assert (status, out) == (1, "")
    assert modules() == ["game.py"]
    table = err[err.index("Failed") :]
    for words in ("[bold]bad.bas", "line 10", "empty.tap", "No such file", "1 done, 3 failed"):
        assert words in table
    assert "holding no program: cover.png" in err


def test_sources_never_share_a_module(command, tape, chain):
    tape("game.tap", game=b'\xf5"TAPE"')
    shutil.copy("game.bas", "chain_2.bas")
    expected = ["chain.py", "chain_2.py", "chain_3.py", "chain_4.py", "game.py", "game_tap.py"]
    for _ in range(2):
        assert command(".", "game.bas").status == 0
        assert modules() == expected
        assert b"HELLO" in Path("chain_2.py").read_bytes()
        assert b"TAPE" in Path("game_tap.py").read_bytes()


def test_an_output_folder_has_the_same_subfolders(command):
    for name in ("in/a", "in/.git", "other"):
        os.makedirs(name)
        shutil.copy("game.bas", name)
    status, out, _ = command("in", "game.bas", "other/game.bas", "-o", "out", "--stats")
    assert status == 0
    assert modules("out") == ["a/game.py", "game.py", "game_bas.py"]
    assert json.loads(out)["game.bas"]["statements"] == 1


def test_a_collection_is_listed(command, chain):
    out = command(".", "--list").out
    assert "chain.tap:\n" in out
    assert "middle" in out


def test_a_folder_with_no_program_is_an_error(command):
    os.mkdir("bare")
    status, _, err = command("bare")
    assert (status, err) == (1, "zxbas2py: no program found in bare\n")


@pytest.mark.skipif(
    multiprocessing.get_start_method() != "fork", reason="the workers must inherit the fault"
)
def test_a_file_that_kills_its_process_is_the_only_loss(command, monkeypatch):
    read = sources.read_file

    def read_or_die(data, name, **keywords):
        return os._exit(1) if name == "b.bas" else read(data, name, **keywords)

    monkeypatch.setattr(sources, "read_file", read_or_die)
    for stem in "abcd":
        shutil.copy("game.bas", f"{stem}.bas")
    status, _, err = command(".")
    assert status == 70
    assert "process was killed" in err
    assert modules() == ["a.py", "c.py", "d.py", "game.py"]


HANGING = """
import multiprocessing, os, time
from zxbas2py import cli, sources
multiprocessing.set_start_method("fork")
sources.read_file = lambda *_, **__: (os.write(1, b"."), time.sleep(60))
cli.main(["."])
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the workers must inherit the fault")
def test_the_workers_end_when_their_parent_is_killed():
    shutil.copy("game.bas", "other.bas")
    with subprocess.Popen(
        [sys.executable, "-c", HANGING], stdout=subprocess.PIPE, bufsize=0
    ) as parent:
        assert parent.stdout.read(1) == b"."
        parent.kill()
        while True:  # the pipe closes when the last worker has gone
            assert select.select([parent.stdout], [], [], 30)[0]
            if not parent.stdout.read(1):
                break


def test_basic_lists_a_collection(command, tape):
    tape("game.tap", first=b'\xf5"TAPE"')
    status, out, _ = command(".", "--basic")
    assert status == 0
    assert out.index("# game.bas\n") < out.index("HELLO") < out.index("# game.tap\n")
    assert command("game.bas", "game.tap", "--basic", "-o", ".").status == 0
    assert Path("game.bas").read_text() == '10 PRINT "HELLO"\n'
    assert '10 PRINT "TAPE"' in Path("game_tap.bas").read_text()
