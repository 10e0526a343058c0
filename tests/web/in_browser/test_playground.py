from pathlib import Path

import pytest
from playwright.sync_api import expect

from zxbas2py.cli import main

CLIPBOARD = "navigator.clipboard.writeText = async (text) => { window.copied = text; };"


@pytest.fixture(scope="module")
def page(visit, tmp_path_factory):
    folder = tmp_path_factory.mktemp("playground")
    assert main(["--playground", str(folder)]) == 0
    page = visit(folder / "index.html", before=CLIPBOARD)
    page.on("dialog", lambda dialog: dialog.accept())
    expect(page.locator(".python .rows")).to_contain_text("def main(")
    return page


def side(page, language):
    return page.get_by_role("textbox", name=language)


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def write(page, basic, python):
    click(page, "New")
    side(page, "BASIC").fill(basic)
    expect(page.locator(".python .rows")).to_contain_text(python)


def plays(page, text):
    click(page, "Play")
    expect(page.get_by_label("Screen text")).to_contain_text(text)


def test_basic_is_translated_linked_and_played(page):
    write(page, '10 PRINT "<i>one"\n20 PRINT "two"', '"two"')
    expect(page.locator(".python .rows .string", has_text="<i>one")).to_be_visible()
    side(page, "BASIC").press("Control+End")
    expect(page.locator(".python .linked")).to_contain_text("two")
    plays(page, "<i>one")


def test_errors_show_at_their_line(page):
    click(page, "New")
    side(page, "BASIC").fill("10 PRINT 1\n20 PRINT (2\n30 STOP")
    expect(page.locator(".basic .rows .error")).to_have_text("20 PRINT (2")
    expect(page.get_by_label("BASIC problems")).to_contain_text("line 20")
    write(page, "10 BORDER 1: LET a=0\n20 PRINT 7/a", "7 /")
    plays(page, "6 Number too big")
    expect(page.locator(".basic .rows .error")).to_have_text("20 PRINT 7/a")


def test_a_mistake_in_edited_python_is_the_error_that_shows(page, faults):
    faults.allow("ZeroDivisionError")
    write(page, '10 PRINT "mistaken"', "mistaken")
    side(page, "Python").fill("1 / 0")
    click(page, "Play")
    expect(page.locator("body")).to_contain_text("ZeroDivisionError")
    expect(page.locator("body")).not_to_contain_text("No module named")


def test_a_dropped_tape_is_listed(page, tmp_path):
    (tmp_path / "a.bas").write_text('10 BORDER 2: PRINT "from tape"\n')
    assert main([str(tmp_path / "a.bas"), "-o", str(tmp_path / "a.tap")]) == 0
    page.evaluate(
        """(bytes) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([new Uint8Array(bytes)], "a.tap"));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        list((tmp_path / "a.tap").read_bytes()),
    )
    expect(page.locator(".basic .rows")).to_contain_text('PRINT "from tape"')
    plays(page, "from tape")


def test_python_that_cannot_be_interrupted_gives_way_to_the_next_game(page):
    write(page, '10 PRINT "stuck"', "stuck")
    side(page, "Python").fill("while True: pass")
    click(page, "Play")
    expect(page.locator(".player")).to_have_attribute("data-stage", "loading")
    write(page, '10 PRINT "free again"', "free again")
    plays(page, "free again")


def test_edited_python_is_played_downloaded_and_kept(page, visit, tmp_path):
    write(page, '10 PRINT "before"', "before")
    edited = side(page, "Python").input_value().replace("before", "after")
    edited = edited.replace("zx.run(", "print(*range(50_000), sep='\\n'); zx.run(")
    side(page, "Python").fill(edited)
    side(page, "BASIC").fill('10 PRINT "later"')
    plays(page, "after")
    expect(page.get_by_label("Python output")).to_contain_text("49999")

    with page.expect_download() as module:
        click(page, "Download .py")
    assert Path(module.value.path()).read_text() == edited
    with page.expect_download() as game:
        click(page, "Download page")
    game.value.save_as(tmp_path / "game.html")
    alone = visit(tmp_path / "game.html")
    expect(alone.get_by_label("Screen text")).to_contain_text("after")
    alone.close()

    page.reload()
    expect(side(page, "Python")).to_have_value(edited)
    click(page, "Discard edits")
    expect(page.locator(".python .rows")).to_contain_text("later")


def test_a_link_holds_the_program_and_replaces_no_work(page):
    write(page, '10 PRINT "£ shared"', "shared")
    click(page, "Copy link")
    link = page.wait_for_function("window.copied").json_value()
    side(page, "BASIC").fill('10 PRINT "mine"')
    mine = page.get_by_label("Program", exact=True).input_value()
    page.goto(link)
    expect(side(page, "BASIC")).to_have_value('10 PRINT "£ shared"')
    page.get_by_label("Program", exact=True).select_option(mine)
    expect(side(page, "BASIC")).to_have_value('10 PRINT "mine"')
