import re
import subprocess
import sys
import zipfile

from playwright.sync_api import expect
from web.in_browser.using import menu, shows

from zxbas2py.cli import main


def test_a_site_is_searched_filtered_and_played(visit, tmp_path):
    tapes = tmp_path / "tapes"
    tapes.mkdir()
    (tapes / "a #1 & 50%.bas").write_text('10 BORDER 1: INPUT a\n20 PRINT "<twice> ";2*a\n')
    (tapes / "Pác-Man.bas").write_text("10 BORDER 1: DIM a(1)\n20 PRINT a(2)\n")
    (tapes / "junk.tap").write_bytes(b"\x01\x02")
    assert main([str(tapes), "--site", str(tmp_path / "site")]) == 0

    page = visit(tmp_path / "site/index.html")
    cards = page.get_by_role("listitem")
    expect(page.get_by_role("status")).to_have_text("3 programs")
    page.wait_for_function("[...document.images].every((image) => image.naturalWidth > 0)")
    page.get_by_label("Verdict").select_option("stops with a report")
    expect(cards).to_contain_text(["Subscript wrong"])
    page.get_by_label("Verdict").select_option("")
    for words, count in ("pacman", 1), ("report", 0), ("spectrum", 2), ("50%", 1):
        page.get_by_label("Search").fill(words)
        expect(cards).to_have_count(count)

    page.get_by_role("link", name="a #1 & 50%").click()
    expect(page.locator(".player")).to_have_attribute("data-stage", "running")
    page.keyboard.type("21\n")
    expect(page.get_by_label("Screen text")).to_contain_text("<twice> 42")
    page.locator('.basic [data-line="20"]').click()
    expect(page.locator(".python .linked")).to_contain_text("<twice>")

    for name in "a_1_50.pyz", "a_1_50.py":
        with page.expect_download() as download:
            page.get_by_text(name, exact=True).click()
        assert download.value.suggested_filename == name
        download.value.save_as(tmp_path / name)
        command = [sys.executable, tmp_path / name]
        assert b"<twice> 8" in subprocess.run(command, input=b"4\n", capture_output=True).stdout

    page.get_by_label("All programs").click()
    expect(page.get_by_label("Search")).to_have_value("50%")
    expect(cards).to_have_count(1)


def test_each_program_keeps_its_own_saves_as_the_site_grows_and_shrinks(visit, tmp_path):
    tapes, site = tmp_path / "tapes", tmp_path / "site"
    (tapes / "more").mkdir(parents=True)
    (tapes / "more/game.bas").write_text('10 BORDER 1: PRINT "namesake"\n')

    def build(*others):
        with zipfile.ZipFile(tapes / "game.zip", "w") as archive:
            archive.writestr("saver.bas", '10 BORDER 1: INPUT a: LPRINT a: PRINT "printed"\n')
            for name in others:
                archive.writestr(name, "10 BORDER 1\n")
        assert main([str(tapes), "--site", str(site)]) == 0

    def has_printing(address, title, count):
        page.goto(address.as_uri())
        expect(page).to_have_title(title)
        expect(page.locator(".player")).to_have_attribute("data-stage", re.compile("running|ended"))
        with menu(page) as files:
            expect(files.filter(has_text="printer.txt")).to_have_count(count)

    build()
    [saver], [namesake] = site.glob("*/*/saver*/index.html"), site.glob("*/more*/1/index.html")
    page = visit(saver)
    expect(page.locator(".player")).to_have_attribute("data-stage", "running")
    page.keyboard.type("1\n")
    shows(page, "0 OK")
    has_printing(namesake, "game", 0)
    build("added.bas")
    has_printing(saver, "game: saver", 1)
    build()
    has_printing(saver, "game", 1)
    page.close()
