import base64
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from playing import unformatted

from zxbas2py.sources import read_programs
from zxbas2py.web import pages, site, verdicts


@pytest.mark.parametrize(
    ("basic", "verdict", "words"),
    [
        ("10 INPUT a: INPUT a$: PRINT a;a$: GO TO 10", "plays", "random keys and answers"),
        ('10 IF INKEY$<>"k" THEN GO TO 10\n20 PRINT "K"', "plays", "ends at line 20: report 0"),
        ("10 CIRCLE 99,99,20", "plays", "having taken no key"),
        ("10 GO TO 10", "plays", "no key changes the screen, with nothing on the screen"),
        ("10 IF IN 31=0 THEN GO TO 10\n20 PRINT 1", "plays", "taken one random key"),
        ('10 INPUT a: PRINT "LOAD USR needs";1/0', "stops with a report", "report 6"),
        ("10 PRINT 1\n20 POKE 40000,RND: GO TO 20", "plays", "having taken no key"),
        ("10 INPUT n$: LOAD n$+STR$ 1 CODE", "plays", "a file name that the try made up"),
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
    Path("cut.z80").write_bytes(bytes(range(200)))
    Path("slip.bas").write_text("10 PRINT 1: STOP\n20 PRINT (")
    Path("notes.pdf").write_bytes(b"%PDF")
    assert command(".", "--site", "site", "--cdn")[0] == 0
    entries = catalogue()
    assert {source: entry["verdict"] for source, entry in entries.items()} == {
        "game.bas": "plays",
        f"deep/{odd}": "stops with a report",
        "broken.bas": "stops with a report",
        "slip.bas": "plays",
        "cut.z80": "not read",
    }
    assert "line 10" in entries["broken.bas"]["reason"]
    for page in Path("site").rglob("*.html"):
        soup = BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser")
        for element in soup.select("a, .cards img, script[src]"):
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


def build(command, *sources):
    """Each page's address, by the text that its program prints."""
    assert command(*sources, "--site", "site", "--cdn")[0] == 0
    entries = json.loads(Path("site/catalogue.json").read_text())["programs"]
    paths = filter(None, (entry["page"] for entry in entries))
    listings = {page: Path("site", page).parent.glob("*.bas") for page in paths}
    return {next(found).read_text().split('"')[1]: page for page, found in listings.items()}


def write_zip(**members):
    with zipfile.ZipFile("all.zip", "w") as archive:
        for name, text in members.items():
            archive.writestr(f"{name}.bas", text)


def test_an_address_lasts_when_its_archive_grows_and_a_broken_member_has_a_card(command):
    write_zip(m='10 PRINT "m"')
    before = build(command, "all.zip")
    write_zip(a='10 PRINT "a"', m='10 PRINT "m"', z="no listing")
    after = build(command, "all.zip")
    assert after["m"] == before["m"] != after["a"]
    assert "z.bas" in Path("site/index.html").read_text(encoding="utf-8")


def test_the_numbered_addresses_of_version_0_1_are_kept():
    def entry(program, **more):
        return site.CatalogueEntry("all.zip", f"all: {program}", "plays", "", program, **more)

    earlier = [entry(2, page="programs/all/2/index.html")]
    exhibit = site.Exhibit(entry(2, member="b.bas", machine="spectrum"), "", {"b.py": b""})
    (kept,), _ = site.source_files([exhibit], earlier, bytes, pages.Assets({}))
    assert kept.page == earlier[0].page


def test_naming_a_second_folder_keeps_every_address_and_publishes_no_path(command, tmp_path):
    for folder in "ab":
        Path(folder).mkdir()
        Path(folder, "same.bas").write_text(f'10 PRINT "{folder}"')
    before = build(command, "a")
    both = build(command, str(tmp_path / "b"), str(tmp_path / "a"))
    assert both["a"] == before["a"] != both["b"]
    assert build(command, "b") == {"b": both["b"]}
    for path in Path("site").rglob("*"):
        assert tmp_path.name.lower() not in f"{path}{path.is_file() and path.read_bytes()}".lower()


@pytest.mark.skipif(sys.platform == "win32", reason="a link needs privileges")
def test_a_linked_folder_is_followed_once(command):
    Path("a").mkdir()
    Path("b").mkdir()
    Path("b/far.bas").write_text('10 PRINT "far"')
    Path("a/link").symlink_to("../b")
    Path("b/back").symlink_to("../a")
    assert list(build(command, "a")) == ["far"]


def test_a_site_neither_feeds_on_itself_nor_gives_way_to_a_playground(command):
    assert "1 tried, 0 unchanged" in command(".", "--site", ".", "--cdn")[1]
    assert "0 tried, 1 unchanged" in command(".", "--site", ".", "--cdn")[1]
    status, said = command("--playground", ".", "--cdn", "--force")
    assert (status, "holds a site" in said) == (1, True)


def test_the_downloads_run_under_their_own_names(command):
    Path("math.bas").write_text("10 PRINT SQR 49")
    command("math.bas", "--site", "site", "--cdn")
    page = Path("site", catalogue()["math.bas"]["page"])
    button = BeautifulSoup(page.read_bytes(), "html.parser").select_one("[data-start]")
    start = (page.parent / button["data-start"]).read_text().split('"')[1]
    Path(button.text).write_bytes(b"".join(map(base64.b64decode, (start, button["data-content"]))))
    for flags, game in (["-IS"], "math_game.pyz"), ([], page.with_name("math_game.py")):
        done = subprocess.run([sys.executable, *flags, game, "--headless"], capture_output=True)
        assert done.stdout.split() == [b"7"]


def test_a_programs_page_advises_no_flag(command):
    Path("game.bas").write_text("10 BORDER 1: PRINT PEEK 5: PRINT USR 1")
    command("game.bas", "--site", "site", "--cdn")
    page = Path("site", catalogue()["game.bas"]["page"]).read_text(encoding="utf-8")
    about = BeautifulSoup(page, "html.parser").select_one(".about").text
    assert "PEEK reads the ROM" in about and "--rom" not in about
