import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path

import black
import pytest

MODULE = Path("game.py")


def link(name, target):
    """Windows makes a link only in developer mode, and Wine 8 only pretends to."""
    with suppress(OSError):
        os.symlink(target, name)
    if not os.path.islink(name):
        pytest.skip("this system cannot make a symbolic link")


def change_source():
    Path("game.bas").write_text('10 PRINT "CHANGED"\n')


def test_the_stamp_is_black_clean(command):
    module = command("game.bas", "-o", "-").out
    assert module.splitlines()[-1].startswith("# zxbas2py checksum ")
    assert black.format_str(module, mode=black.Mode()) == module


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_untouched_output_is_replaced(command, line_end):
    command("game.bas")
    MODULE.write_bytes(MODULE.read_bytes().replace(b"\n", line_end))
    change_source()
    assert command("game.bas").status == 0
    assert b"CHANGED" in MODULE.read_bytes()


@pytest.mark.parametrize(
    "edit",
    [
        lambda old: old.replace(b"HELLO", b"MINE"),
        lambda old: old + b"# a note of mine\n",
        lambda old: old[: old.rindex(b"#")],
        lambda old: b"\xff\xfe not ours at all",
    ],
)
def test_anything_else_needs_force(command, edit):
    command("game.bas")
    MODULE.write_bytes(edited := edit(MODULE.read_bytes()))
    status, _, err = command("game.bas")
    assert status == 1
    assert "--force" in err
    assert MODULE.read_bytes() == edited
    assert command("game.bas", "--force").status == 0
    assert MODULE.read_bytes() != edited


@pytest.mark.parametrize("flag", ["-o", "--graph"])
@pytest.mark.parametrize("name", ["game.bas", "link.py"])
def test_the_source_is_never_replaced(command, flag, name):
    if name == "link.py":
        link(name, "game.bas")
    status, _, err = command("game.bas", flag, name, "--force")
    assert status == 1
    assert "the source itself" in err
    assert Path("game.bas").read_text() == '10 PRINT "HELLO"\n'


def test_no_file_is_written_unless_all_can_be(command, chain):
    Path("chain_3.py").write_text("mine")
    assert "chain_3.py" in command("chain.tap", "--graph", "chain.dot").err
    assert sorted(os.listdir()) == ["chain.tap", "chain_3.py", "game.bas"]


def test_a_full_disk_leaves_the_old_module_whole(command, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    command("game.bas")
    change_source()
    monkeypatch.setattr(os, "fsync", full)
    assert "cannot write game.py: No space left" in command("game.bas").err
    assert b"HELLO" in MODULE.read_bytes()
    assert sorted(os.listdir()) == ["game.bas", "game.py"]


def test_a_link_and_a_mode_are_kept(command):
    command("game.bas", "-o", "real.py")
    os.chmod("real.py", 0o750)
    mode = os.stat("real.py").st_mode
    link(MODULE, "real.py")
    change_source()
    command("game.bas")
    assert MODULE.is_symlink()
    assert b"CHANGED" in Path("real.py").read_bytes()
    assert os.stat("real.py").st_mode == mode


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no pipes among its files")
def test_a_pipe_is_written_to_and_not_replaced(command):
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    assert command("game.bas", "-o", "pipe").status == 0
    assert b"HELLO" in os.read(reader, 4096)
    os.close(reader)
    assert Path("pipe").is_fifo()


@pytest.mark.parametrize("stem", ["random", "Math", "pygame", "zxruntime", "black"])
def test_a_module_never_hides_an_import(command, stem):
    os.rename("game.bas", f"{stem}.bas")
    assert f"so it is named {stem}_game.py" in command(f"{stem}.bas").err
    assert set(os.listdir()) == {f"{stem}.bas", f"{stem}_game.py"}


def test_a_name_given_with_o_is_used_with_a_warning(command):
    assert "warning: random.py hides" in command("game.bas", "-o", "random.py").err
    assert Path("random.py").exists()


def test_another_sources_module_is_left_alone(command, tape):
    tape("game.tap", game=b'\xf5"TAPE"')
    command("game.bas")
    for _ in range(2):
        assert "python game_tap.py" in command("game.tap").err
    assert b"HELLO" in MODULE.read_bytes()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["missing.bas"], "missing.bas: cannot read it: No such file"),
        (["x" * 300 + ".bas"], "cannot read it"),
        (["game.bas", "-o", "nowhere/game.py"], "there is no folder nowhere"),
        (["game.bas", "-o", "game.bas/"], "cannot make the folder"),
        (["game.bas", "-o", "x" * 300], "cannot write"),
        (["game.bas", "--graph", "."], "it is a folder"),
        (["game.bas", "--graph", "game.py"], "would both be"),
        (["game.py"], "add --bundle"),
    ],
)
def test_paths_that_cannot_be_used(command, arguments, words):
    status, _, err = command(*arguments)
    assert status == 1
    assert words in err
    assert os.listdir() == ["game.bas"]


def test_a_name_that_looks_like_a_flag(command):
    os.rename("game.bas", "-my game.bas")
    quoted = r'".\-my game.py"' if os.name == "nt" else "'./-my game.py'"
    assert f"python {quoted}" in command("--", "-my game.bas").err


def test_a_file_name_stays_text(command, python):
    name = 'a\x1b[2J\n"""; coding: rot13 $x'
    if os.name == "nt":  # which allows no control character, quote or colon
        name = "a\x9b2J\u2028'''; coding=rot13 $x"
    shutil.copy("game.bas", name + ".bas")
    status, _, err = command(name + ".bas")
    assert status == 0
    assert err.removesuffix("\n").isprintable()
    assert python(name + ".py", "--headless").out.startswith("HELLO")


def test_a_closing_backslash_names_a_folder_on_windows(command, monkeypatch):
    monkeypatch.setattr(os, "sep", "\\")
    command("game.bas", "-o", "out\\")
    assert Path("out\\", "game.py").is_file()


@pytest.mark.parametrize("source", ["game.bas", "."])
def test_force_keeps_each_edited_module_as_a_backup(command, folder, source):
    assert command(source).status == 0
    module = folder / "game.py"
    plain = module.read_text()
    for number in 1, 2:
        module.write_text(f"# edit {number}\n{plain}")
        assert f"game.backup-{number}.py" in command(source, "--force").err
    assert command(source, "--force").status == 0
    kept = [path.read_text() for path in sorted(folder.glob("game.backup*"))]
    assert kept == [f"# edit {number}\n{plain}" for number in (1, 2)]
    assert module.read_text() == plain


def test_nothing_is_replaced_if_its_backup_fails(command, folder, monkeypatch):
    def full(*paths):
        raise OSError(28, "No space left on device")

    (folder / "game.py").write_text("mine")
    monkeypatch.setattr("shutil.copy2", full)
    assert "cannot keep a backup of game.py" in command("game.bas", "--force").err
    assert (folder / "game.py").read_text() == "mine"
