"""The parts of the conformance commands that need no ROM."""

import shutil
import subprocess
import zlib

import pytest

from conformance import check, corpus
from conformance.difference import describe
from conformance.errors import CannotCheck, run_command
from conformance.player import Player
from conformance.reference.roms import read_rom

LISTING = '10 INPUT a$,n: IF a$="north" AND n=42 THEN IF INKEY$="k" THEN DATA "lamp","\\a"'
STOPPED = {"code": "9", "line": 20, "statement": 1}


def answers(kind, seed=1):
    player = Player(LISTING, seed)
    return [player(kind) for _ in range(200)]


def test_the_player_tries_what_the_listing_tests_for():
    assert {"north", "lamp"} <= set(answers("string"))
    assert "\\a" not in answers("string")
    assert 42 in map(float, answers("number"))
    assert {"k", ""} <= set(answers("key"))


def test_the_seed_decides_the_play():
    assert answers("key") == answers("key") != answers("key", seed=2)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, None),
        ({"waits": ["key 1", "key 3"]}, "wait 2: key 3; the ROM has key 2"),
        ({"waits": ["key 1"]}, "wait 2: ended with report 9 at 20:1; the ROM has key 2"),
        ({"report": None}, "no report; the ROM has report 9 at 20:1"),
        ({"border": 1}, "last border: 1; the ROM has 7"),
        ({"screen": "b"}, "last screen: b; the ROM has a"),
    ],
)
def test_the_first_difference_is_described(change, expected):
    rom = {"waits": ["key 1", "key 2"], "report": STOPPED, "border": 7, "screen": "a"}
    assert describe(rom | change, rom) == expected


def test_a_missing_or_wrong_rom_is_explained(tmp_path, monkeypatch, capsys):
    def complaint():
        with pytest.raises(SystemExit, match="2"):
            run_command(lambda: read_rom("SOME_ROM", 5, zlib.crc32(b"right")))
        return capsys.readouterr().err

    assert "set SOME_ROM" in complaint()
    monkeypatch.setenv("SOME_ROM", str(tmp_path / "rom"))
    assert "cannot read SOME_ROM" in complaint()
    (tmp_path / "rom").write_bytes(b"wrong")
    assert "names the wrong file" in complaint()


def test_the_checker_passes_a_probe(capsys):
    assert check.main(["probes", "--only", "spectrum/array-rnd-order$"]) == 0
    assert "1 of 1 match" in capsys.readouterr().out


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_corpus_file_is_read_from_its_clone(tmp_path, monkeypatch):
    monkeypatch.setenv("CORPUS_REPOS", str(tmp_path))
    clone = tmp_path / "owner+games"
    subprocess.run(["git", "init", "--quiet", "--bare", clone], check=True)
    store = ["git", "--git-dir", clone, "hash-object", "-w", "--stdin"]
    blob = subprocess.check_output(store, input=b"10 STOP").decode().strip()
    row = {"repo": "owner/games", "path": "a.bas", "blob": blob}
    assert corpus.read_file(row) == b"10 STOP"
    with pytest.raises(CannotCheck, match="lacks a.bas"):
        corpus.read_file(row | {"blob": "0" * 40})
    with pytest.raises(CannotCheck, match="no clone of owner/other.*make corpus"):
        corpus.read_file(row | {"repo": "owner/other"})
