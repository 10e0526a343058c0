"""Scripts, records, screenshots and piped input, through a module's command line."""

import base64
import json
import os
import subprocess
import sys
import zlib
from pathlib import Path

import pygame
import pytest

from zxruntime.hosts.choice import open_host
from zxruntime.hosts.options import HostError, HostOptions
from zxruntime.hosts.script import read_script

ASKS = """
    zx.border(2)  # 10
    zx.print(zx.input_number("n? ") * 2)  # 20
    zx.pause(7)  # 30
    zx.print(zx.inkey(), zx.peek(23672))  # 40
    zx.beep(9, 0)  # 50
    zx.stop()  # 60
"""


def run(path, *flags, script=None, stdin="", env=()):
    if script is not None:
        Path("script.json").write_text(json.dumps(script))
        flags += ("--script", "script.json", "--record", "record.json")
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    if sys.platform in ("win32", "darwin"):  # which always have a display
        environment["SDL_VIDEODRIVER"] = "none"
    return subprocess.run(
        [sys.executable, path, *flags],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=environment | dict(env),
        timeout=30,
    )


def record():
    return json.loads(Path("record.json").read_text())


def lines(done):
    return [line.rstrip() for line in done.stdout.splitlines()]


def test_a_script_answers_and_the_record_is_taken_before_the_report(module):
    script = {"seed": 5, "inputs": ["20+1"], "keys": ["y"]}
    done = run(module(ASKS), "--screenshot", "last.png", script=script)
    assert (done.returncode, len(lines(done))) == (0, 24)
    assert lines(done)[:2] == ["42", "y13"]
    assert lines(done)[23] == ""
    got = record()
    screen = base64.b64decode(got["screen"])
    assert [kind for kind, _ in got["waits"]] == ["input", "pause", "key", "beep"]
    assert got["waits"][-1][1] == f"{zlib.crc32(screen):08x}"
    assert (got["report"], got["border"]) == ({"code": "9", "line": 60, "statement": 1}, 2)
    shot = pygame.image.load("last.png")
    assert shot.get_size() == (576, 448)
    assert shot.get_at((0, 0))[:3] == (215, 0, 0)
    assert len({tuple(shot.get_at((x, 408))) for x in range(32, 200)}) == 2  # the report


@pytest.mark.parametrize(
    ("script", "waits"), [({}, 1), ({"inputs": ["1"]}, 3), ({"inputs": ["1"], "max_waits": 2}, 2)]
)
def test_the_end_of_a_script_ends_the_run_with_no_report(module, script, waits):
    assert run(module(ASKS), script=script).returncode == 0
    assert (len(record()["waits"]), record()["report"]) == (waits, None)


def test_a_zx81_record_has_no_border_and_no_statement(module):
    run(module("zx.stop()  # 10", "zx81"), script={})
    assert record()["report"] == {"code": "9", "line": 10}
    assert "border" not in record()


def test_a_refused_answer_is_named(module):
    done = run(module(ASKS), script={"inputs": ["1+"]})
    assert done.returncode == 1
    assert "refuses the answer '1+'" in done.stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "not JSON"),
        ("[]", "must be an object"),
        ('{"input": []}', "'input' is not one of its fields"),
        ('{"inputs": [3]}', 'entry 1 of "inputs" must be text'),
        ('{"keys": "abc"}', '"keys" must be a list'),
        ('{"keys": ["", "ab"]}', 'entry 2 of "keys" must be one character'),
        ('{"keys": [["a", 0]]}', "the count in entry 1"),
        ('{"seed": true}', '"seed" must be a whole number'),
    ],
)
def test_a_bad_script_names_its_fault(tmp_path, text, cause):
    (tmp_path / "s.json").write_text(text)
    with pytest.raises(HostError, match=cause):
        read_script(str(tmp_path / "s.json"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_script_is_read_as_editors_save_it(tmp_path, encoding):
    (tmp_path / "s.json").write_text('{"keys": ["£", ["", 2]]}\r\n', encoding=encoding)
    assert list(read_script(str(tmp_path / "s.json")).lists["keys"]) == ["£", "", ""]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"script": "none.json"}, "cannot read the script"),
        ({"record": "no/r.json"}, "its folder does not exist"),
        ({"screenshot": "."}, "it is a folder"),
        ({"script": "s.json", "record": "s.json"}, "named twice"),
        ({"keys": "sideways=q"}, "names no direction"),
        ({"keys": "up=shift"}, "give one character"),
    ],
)
def test_bad_options_are_refused_before_the_game_starts(tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(HostError, match=cause):
        open_host(HostOptions(kind="headless", **options))


def test_a_script_saves_only_where_it_is_told_to(module):
    path = module('zx.save_code("top", 30000, 2)  # 10')
    run(path, script={})
    assert not list(Path().rglob("*.tap"))
    run(path, "--saves", "kept", script={})
    assert os.listdir("kept") == ["top.saved.bytes.tap"]


def test_with_no_display_piped_lines_are_answers_and_keys(module):
    path = module("""
        zx.print(zx.input_string())  # 10
        while True:
            while zx.inkey():  # 20
                pass
            while not zx.inkey():  # 30
                pass
            zx.print(zx.code(zx.inkey()), " ", end="")  # 40
            zx.pause(0)  # 50
            zx.print(zx.inkey())  # 60
    """)
    crlf = "\n" if os.name == "nt" else "\r\n"  # there, every line end is sent as CR LF
    done = run(path, stdin=f"\ufeff£5{crlf}aab\nc\n\nd")
    assert (done.returncode, done.stderr) == (0, "")
    assert lines(done)[:5] == ["£5", "97 a", "98 c", "13 d", ""]


@pytest.mark.parametrize(
    "install",
    [
        "raise ImportError",
        "raise OSError('DLL load failed')",
        "",
        "import sys, unittest.mock as m\nsys.modules['pygame'] = m.MagicMock(error=OSError)",
    ],
)
def test_with_a_broken_pygame_the_terminal_is_used(module, tmp_path, install):
    path = module("zx.print(7)  # 10")
    (tmp_path / "pygame.py").write_text(install)
    assert lines(run(path, env={"SDL_VIDEODRIVER": "dummy"}))[0] == "7"
    done = run(path, "--window", env={"SDL_VIDEODRIVER": "dummy"})
    assert done.returncode == 2
    assert "pip install --force-reinstall pygame-ce" in done.stderr


@pytest.mark.parametrize("flag", ["--screenshot", "--record", "--record-script"])
def test_an_output_replaces_only_a_file_of_its_own_kind(module, flag):
    path = module("zx.print(7)  # 10")
    before = Path(path).read_bytes()
    done = run(path, flag, path)
    assert (done.returncode, Path(path).read_bytes()) == (2, before)
    assert "exists and is not a" in done.stderr
    assert [run(path, flag, "out").returncode for _ in range(2)] == [0, 0]


def test_a_signal_ends_the_run_with_its_files_written(module):
    path = module("""
        import signal
        zx.print(7)  # 10
        signal.raise_signal(signal.SIGTERM)
        zx.print(8)  # 20
    """)
    done = run(path, "--screenshot", "last.png")
    assert (done.returncode, done.stderr, lines(done)[:2]) == (143, "", ["7", ""])
    assert Path("last.png").read_bytes().startswith(b"\x89PNG")


def test_a_time_limit_ends_a_loop_with_no_wait(module):
    path = module("zx.print(7)  # 10\nwhile True:  # 20\n  pass  # 20")
    done = run(path, "--time-limit", "0.1", script={})
    assert (done.returncode, lines(done)[0], record()["report"]) == (0, "7", None)
    assert "time limit of 0.1 s" in done.stderr
    assert run(path, "--time-limit", "0").returncode == 2
    assert run(module("zx.print(7)  # 10"), "--time-limit", "60").stderr == ""


def test_standard_output_that_cannot_be_written_is_named(module):
    path = module("zx.print(7)  # 10")
    with open(path, "rb") as unwritable:
        command = [sys.executable, path, "--headless"]
        done = subprocess.run(command, stdout=unwritable, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2
    assert done.stderr.startswith("game.py: cannot write to standard output")


def test_a_piped_screen_is_utf_8_whatever_the_locale(module):
    done = run(module('zx.print("£▚")  # 10'), "--headless", env={"PYTHONIOENCODING": "cp1252"})
    assert lines(done)[0] == "£▚"


def test_a_closed_pipe_is_no_error(module):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, module("zx.print(7)  # 10"), "--headless"]
    with open(writer, "wb") as closed:
        done = subprocess.run(command, stdout=closed, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_zx81_save_has_a_plain_name(module):
    run(module('zx.save("GAME")  # 10', "zx81"))
    assert os.listdir("game.saves") == ["game.saved.p"]
