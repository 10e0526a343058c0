import base64
import hashlib
import io
import json
import tarfile
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from zxbas2py.errors import CommandError
from zxbas2py.web import pages, pyodide


def parsed(path):
    return BeautifulSoup(Path(path).read_text(encoding="utf-8"), "html.parser")


def game_in(path):
    return json.loads(parsed(path).find(id="game").string)


def test_a_page_holds_the_module_and_the_players_flags(command):
    assert command("game.bas", "--web", "--cdn", "--keys", "qaopm")[0] == 0
    game = game_in("game.html")
    assert game["flags"] == ["--keys=qaopm"]
    assert b'zx.print("HELLO")' in base64.b64decode(dict(game["modules"])["game.py"])
    assert pyodide.CDN in Path("game.html").read_text(encoding="utf-8")
    assert Path("game.html").stat().st_size < 1_000_000


def test_an_edited_module_brings_its_imports(command):
    command("game.bas")
    Path("game.py").write_text("import extra\n" + Path("game.py").read_text())
    Path("extra.py").write_text("")
    assert command("game.py", "--web", "--cdn")[0] == 0
    assert [name for name, _ in game_in("game.html")["modules"]] == ["game.py", "extra.py"]


def test_a_page_has_the_games_picture_but_packing_python_does_not_run_it(command):
    command("game.bas", "--web", "--cdn")
    assert parsed("game.html").img["src"].startswith("data:image/png;base64,iVBOR")
    Path("mine.py").write_text("import zxruntime\nopen('ran', 'w')\n")
    assert command("mine.py", "--web", "--cdn")[0] == 0
    assert not Path("ran").exists()


def test_a_title_stays_text():
    title = '</script></title><img src=x onerror="a"><!--\udcff'
    page = pages.game_page(pages.Game(title, {"game.py": b""}), {})
    soup = BeautifulSoup(page, "html.parser")
    assert soup.title.string == soup.h1.string == title.replace("\udcff", "\ufffd")
    assert soup.img is None
    assert json.loads(soup.find(id="game").string)["title"] == title


def test_neither_a_source_nor_an_edited_page_is_replaced(command):
    Path("web.html").write_text("<html><pre>10 PRINT 1\n20 GO TO 10</pre></html>")
    assert command("web.html", "--web", "--cdn")[0] == 0
    assert game_in("web_html.html")["title"] == "web"
    Path("web_html.html").write_bytes(Path("web_html.html").read_bytes() + b"mine")
    assert "has been edited" in command("web.html", "--web", "--cdn")[1]


def test_a_collection_does_not_read_its_own_pages(command):
    for _ in range(2):
        assert command(".", "--web", "--cdn")[1].endswith("1 done, 0 failed\n")


def test_with_no_npm_the_message_names_both_other_ways(command):
    status, message = command("game.bas", "--web")
    assert status == 1
    assert all(word in message for word in ("npm", "--pyodide PATH", "--cdn"))
    assert not Path("game.html").exists()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("game.bas --cdn", "--cdn is for pages"),
        ("game.bas --web --terminal", "--terminal cannot go with --web"),
        ("game.bas --web --cdn --pyodide x", "not allowed with"),
        ("game.bas --playground x", "takes no program"),
        ("game.bas --site x --program 2", "--site cannot go with --program"),
    ],
)
def test_wrong_flags(command, arguments, words):
    status, message = command(*arguments.split())
    assert status == 2
    assert words in message


def test_a_copy_of_pyodide_is_checked(tmp_path, monkeypatch):
    monkeypatch.setattr(pyodide, "HASHES", {"pyodide.mjs": hashlib.sha256(b"right").hexdigest()})
    with tarfile.open(tmp_path / "p.tgz", "w:gz") as archive:
        member = tarfile.TarInfo("package/pyodide.mjs")
        member.size = 5
        archive.addfile(member, io.BytesIO(b"right"))
    assert pyodide.files(tmp_path / "p.tgz", print) == {"pyodide.mjs": b"right"}

    with pytest.raises(CommandError, match="it has no pyodide.mjs"):
        pyodide.files(tmp_path, print)
    (tmp_path / "pyodide.mjs").write_bytes(b"wrong")
    with pytest.raises(CommandError, match="wrong hash"):
        pyodide.files(tmp_path, print)
    (tmp_path / "p.tgz").write_bytes((tmp_path / "p.tgz").read_bytes()[:40])
    with pytest.raises(CommandError, match="neither a whole .tgz file nor a folder"):
        pyodide.files(tmp_path / "p.tgz", print)
    with pytest.raises(CommandError, match="cannot read"):
        pyodide.files(tmp_path / "absent", print)


def test_the_playground_has_the_examples_and_spares_a_users_index(command):
    Path("out").mkdir()
    Path("out/index.html").write_text("mine")
    assert "zxbas2py did not write it" in command("--playground", "out", "--cdn")[1]
    assert command("--playground", "out", "--cdn", "--force")[0] == 0
    assert Path("out/index.backup-1.html").read_text() == "mine"
    soup = parsed("out/index.html")
    assert "snake" in json.loads(soup.find(id="examples").string)
    for script in soup.find_all("script", src=True):
        assert Path("out", script["src"].partition("?")[0]).is_file()
