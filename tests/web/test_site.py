import json
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from playing import unformatted

from zxbas2py.sources import read_programs
from zxbas2py.web import verdicts


@pytest.mark.parametrize(
    ("basic", "verdict", "words"),
    [
        ("10 INPUT a: INPUT a$: PRINT a;a$: GO TO 10", "plays", "still going after"),
        ('10 IF INKEY$<>"k" THEN GO TO 10\n20 PRINT "K"', "plays", "ends at line 20: report 0"),
        ("10 CIRCLE 99,99,20", "plays", "asks for nothing"),
        ("10 PRINT 1\n20 POKE 40000,RND: GO TO 20", "plays", "having taken no key"),
        ("10 INPUT n$: LOAD n$+STR$ 1 CODE", "plays", "a file that the try made up"),
        ("10 LET a=1", "stops with a report", "nothing on the screen"),
        ("10 INPUT a: PRINT 1/0", "stops with a report", "line 10:2: report 6"),
        ("10 RANDOMIZE USR 1234", "needs a ROM routine", "1234"),
        ('10 LOAD "part2"', "only a loader", "part2"),
        ('10 LOAD "" CODE: RANDOMIZE USR 40000', "only a loader", "not in this file"),
    ],
)
def test_verdicts(monkeypatch, basic, verdict, words):
    if "GO TO 20" in basic:
        monkeypatch.setattr(verdicts, "_SECONDS", 0.05)
    (program,) = read_programs(basic.encode(), "a.bas", machine="spectrum")
    module = unformatted(basic, machine="spectrum").python.encode()
    finding = verdicts.judge(program, {"game.py": module})
    assert finding.verdict == verdict
    assert words in finding.reason
    assert finding.picture.startswith(b"\x89PNG")


def catalogue():
    entries = json.loads(Path("site/catalogue.json").read_text())["programs"]
    return {entry["source"]: entry for entry in entries}


def test_a_site_lists_every_program_and_its_links_lead_somewhere(command):
    odd = "a & b #1 %41.bas"
    Path("deep").mkdir()
    Path("deep", odd).write_text('10 PRINT "</script><img src=x>": PRINT q')
    Path("broken.bas").write_text("10 PRINT (")
    Path("notes.pdf").write_bytes(b"%PDF")
    assert command(".", "--site", "site", "--cdn")[0] == 0
    entries = catalogue()
    assert {source: entry["verdict"] for source, entry in entries.items()} == {
        "game.bas": "plays",
        f"deep/{odd}": "stops with a report",
        "broken.bas": "not read",
    }
    assert "line 10" in entries["broken.bas"]["reason"]
    for page in Path("site").rglob("*.html"):
        soup = BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")
        for element in soup.select("a, img, script[src]"):
            link = element.get("href") or element["src"]
            assert (page.parent / link.partition("?")[0]).is_file()


def test_a_second_run_redoes_only_what_changed_and_loses_nothing(command):
    for name in ("changed", "gone"):
        Path(f"{name}.bas").write_text("10 PRINT 1")
    assert "3 tried, 0 unchanged" in command(".", "--site", "site", "--cdn")[1]
    before = catalogue()
    Path("changed.bas").write_text("10 PRINT 1/0")
    Path("gone.bas").unlink()
    Path("site/mine.txt").write_text("mine")
    assert "1 tried, 1 unchanged" in command(".", "--site", "site", "--cdn")[1]
    assert catalogue()["game.bas"] == before["game.bas"]
    assert catalogue()["changed.bas"]["verdict"] == "stops with a report"
    assert not Path("site", before["gone.bas"]["page"]).parent.exists()
    assert Path("site/mine.txt").exists()

    Path("site/index.html").write_text("edited")
    assert "has been edited" in command(".", "--site", "site", "--cdn")[1]


def test_a_plain_collection_counts_its_warnings_by_kind(command):
    Path("one.bas").write_text("10 PRINT p\n20 PRINT q")
    Path("two.bas").write_text("10 PRINT p")
    table = command(".")[1].partition("Kind of warning")[2]
    assert ["unset", "name", "3", "2"] in [row.split() for row in table.splitlines()]
