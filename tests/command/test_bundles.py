import os
import re
import shutil
from pathlib import Path

import pytest

BARE = ("-I", "-S")  # a Python that sees nothing installed


def test_a_bundle_plays_its_next_programs_on_a_bare_python(command, python, chain):
    assert "python chain.pyz" in command("chain.tap", "--bundle").err
    assert sorted(os.listdir()) == ["chain.pyz", "chain.tap", "game.bas"]
    assert python(*BARE, "-c", "import zxruntime").status == 1
    assert "ARRIVED" in python(*BARE, "chain.pyz").out


def test_a_bundle_reports_basic_lines_and_saves_beside_itself(command, python):
    Path("game.bas").write_text('10 SAVE "best" CODE 0,1\n20 PRINT 1/0\n')
    command("game.bas", "--bundle", "-o", "out/")
    status, _, err = python(*BARE, "out/game.pyz", "--headless")
    assert status == 1
    assert "20" in err
    assert sorted(os.listdir("out")) == ["game.pyz", "game.saves"]


def test_an_edited_module_is_bundled_with_all_that_it_needs(command, python, chain):
    command("chain.tap")
    command("chain.tap", "--bundle")
    Path("greeting.py").write_text('print("EDITED")\n')
    module = Path("chain.py")
    module.write_bytes(module.read_bytes().replace(b"\nfrom zx", b"\nimport greeting\nfrom zx"))
    assert command("chain.py", "--bundle").status == 0
    for file in Path().glob("*.py"):
        file.unlink()
    out = python(*BARE, "chain.pyz", "--headless").out
    assert "EDITED" in out
    assert "ARRIVED" in out


def test_a_bundle_is_the_same_each_time_and_replaces_only_its_own(command):
    bundle = Path("game.pyz")
    command("game.bas", "--bundle")
    first = bundle.read_bytes()
    assert command("game.bas", "--bundle", "--listing").status == 0
    assert command("game.bas", "--bundle").status == 0
    assert bundle.read_bytes() == first
    bundle.write_bytes(first.replace(b"python3", b"python9", 1))
    assert "--force" in command("game.bas", "--bundle").err


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("import zxruntime\ndef broken(:\n", "line 2 is not Python"),
        ("print(1)\n", "does not import zxruntime"),
        ("import zxruntime\nrun(next_programs=['../up.py'])\n", "beside it"),
    ],
)
def test_a_module_that_cannot_be_bundled(command, text, words):
    Path("mine.py").write_text(text)
    status, _, err = command("mine.py", "--bundle")
    assert status == 1
    assert words in err
    assert not Path("mine.pyz").exists()


def test_a_report_names_the_bundle(command, python):
    Path("game.bas").write_text("10 RETURN\n")
    command("game.bas", "--bundle")
    assert python("game.pyz", "--headless").err.startswith("game.pyz:")


def test_a_package_that_the_module_imports_is_bundled(command, python):
    command("game.bas")
    Path("extras").mkdir()
    Path("extras/__init__.py").write_text("from . import words\n")
    Path("extras/words.py").write_text('print("PACKED")\n')
    module = Path("game.py")
    module.write_bytes(module.read_bytes().replace(b"\nfrom zx", b"\nimport extras\nfrom zx"))
    assert command("game.py", "--bundle").status == 0
    assert "PACKED" in python(*BARE, "game.pyz", "--headless").out


def test_an_old_python_is_told_so(python):
    status, _, err = python("-c", "import sys; sys.version_info = (3, 9); import zxruntime")
    assert status == 1
    assert err.startswith("This program needs Python 3.11 or later")


@pytest.mark.parametrize("init", [True, False])
def test_a_game_that_is_moved_into_a_folder_keeps_its_saves_and_bundles(command, python, init):
    Path("game.bas").write_text('10 SAVE "best" CODE 0,1\n20 PRINT 1/0\n')
    command("game.bas")
    moved, _, start = Path("game.py").read_text().partition("if __name__")
    Path("parts/deep").mkdir(parents=True)
    Path("parts/deep/logic.py").write_text(moved)
    Path("parts/front.py").write_text("from .deep.logic import *\n")
    if init:
        Path("parts/__init__.py").touch()
    Path("game.py").write_text("from parts.front import *\nif __name__" + start)
    assert "logic.py:" in python("game.py", "--headless").err
    assert [path.as_posix() for path in Path().rglob("*.saves")] == ["game.saves"]
    assert command("game.py", "--bundle", "-o", "out/").status == 0
    assert "BASIC line 20" in python(*BARE, "out/game.pyz", "--headless").err
    assert Path("out/game.saves").is_dir()


READER = """\
from pathlib import Path
from zxruntime import spectrum as zx

HERE = Path(__file__).parent


def main():
    zx.print((HERE / "words.txt").read_text(), (HERE / "levels" / "1.map").read_text())
    zx.print((HERE / f"tune{1}.dat").read_text(), "." * 300, "*", end="")
    (zx.save_folder() / "best.txt").write_text("9")


zx.run(zx.Program(main))
"""
DATA = {"words.txt": "ONE", "levels/1.map": "TWO", "tune1.dat": "THREE"}
INCLUDES = ["--include=port/words.txt", "--include=port/levels/", "--include=port/tune1.dat"]


@pytest.fixture
def port(folder):
    (folder / "port/levels").mkdir(parents=True)
    for name, text in {**DATA, "game.py": READER, "notes.txt": "private"}.items():
        (folder / "port" / name).write_text(text)
    return folder / "port"


def test_a_bundle_holds_the_data_files_that_are_included(command, python, port, folder):
    ran = command("port/game.py", "--bundle", "-o", "out.pyz", *INCLUDES)
    assert ran.status == 0 and "warning" not in ran.err
    shutil.rmtree(port)
    assert python("-S", "out.pyz").out.split()[0:2] == ["ONETWO", "THREE" + "." * 27]
    assert (folder / "out.saves/best.txt").read_text() == "9"


def test_a_data_file_that_seems_to_be_left_out_is_named(command, port):
    err = command("port/game.py", "--bundle").err
    assert re.findall(r"add --include port.(\S+?)'?$", err, re.M) == [
        "levels",
        "tune1.dat",
        "words.txt",
    ]
    (port / "game.py").write_text(READER.replace('(HERE / "words.txt")', 'Path("words.txt")'))
    assert "words.txt in the current folder" in command("port/game.py", "--bundle", *INCLUDES).err


@pytest.mark.parametrize(
    ("source", "path", "words"),
    [
        ("port/game.py", "game.bas", "not in the module's folder"),
        ("port/game.py", "port/none.txt", "cannot read none.txt"),
        ("game.bas", "game.bas", "goes with one edited module"),
    ],
)
def test_a_wrong_include_is_refused(command, port, source, path, words):
    ran = command(source, "--bundle", "--include", path)
    assert ran.status and words in ran.err
