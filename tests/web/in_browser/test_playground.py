"""The playground in one tab. The tests share a page, and each starts a program of its own."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect
from web.in_browser.using import (
    CLIPBOARD,
    answer,
    click,
    enter,
    own_programs,
    plays,
    programs,
    shows,
    side,
    write,
)

from zxbas2py.cli import main


@pytest.fixture(scope="module")
def page(visit, playground):
    page = visit(playground, before=CLIPBOARD)
    expect(page.locator(".python .rows")).to_contain_text("def main(")
    return page


def holds(page, language, text):
    expect(side(page, language)).to_have_value(re.compile(re.escape(text)))


def replace(page, language, old, new):
    holds(page, language, old)
    side(page, language).fill(side(page, language).input_value().replace(old, new))


def copied_link(page, saying):
    page.evaluate("window.copied = null")
    click(page, "Copy link")
    link = page.wait_for_function("window.copied").json_value()
    expect(page.locator("#status")).to_contain_text(saying)
    return link


def make_tape(folder, name, **listings):
    data = b""
    for part, basic in listings.items():
        (folder / f"{part}.bas").write_text(f"#!start=10\n{basic}\n")
        assert main([str(folder / f"{part}.bas"), "-o", str(folder / f"{part}.tap")]) == 0
        data += (folder / f"{part}.tap").read_bytes()
    (folder / name).write_bytes(data)
    return folder / name


def test_basic_is_translated_linked_and_played(page):
    write(page, '10 PRINT "<i>one"\n20 PRINT "two"', '"two"')
    expect(page.locator(".python .rows .string", has_text="<i>one")).to_be_visible()
    expect(page.locator(".python .linked")).to_contain_text("two")  # where the caret was left
    side(page, "BASIC").press("Control+Home")
    expect(page.locator(".python .linked")).to_contain_text("<i>one")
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
    assert alone.evaluate("document.images[0].naturalWidth") >= 256  # shown while Python loads
    alone.close()

    page.reload()
    expect(side(page, "Python")).to_have_value(edited)
    answer(page, "Discard edits")
    expect(page.locator(".python .rows")).to_contain_text("later")


def test_a_link_holds_the_program_and_replaces_no_work(page):
    write(page, '10 PRINT "£ shared"', "shared")
    link = copied_link(page, "Copied")
    side(page, "BASIC").fill('10 PRINT "mine"')
    mine = programs(page).input_value()
    page.goto(link)
    expect(side(page, "BASIC")).to_have_value('10 PRINT "£ shared"')
    programs(page).select_option(mine)
    expect(side(page, "BASIC")).to_have_value('10 PRINT "mine"')
    page.goto(link[:-9])
    expect(page.locator("#refusal")).to_contain_text("damaged")
    expect(programs(page)).to_have_value(mine)


def test_links_and_pages_say_what_cannot_play(page):
    refusal = page.locator("#refusal")
    write(page, '10 PRINT "sound"', "sound")
    replace(page, "Python", "def main(", "def main((")
    copied_link(page, "not your edited Python")
    click(page, "Download page")
    expect(refusal).to_contain_text("No page is made, since the Python has an error at row")
    click(page, "New")
    side(page, "BASIC").fill("10 PRINT (")
    copied_link(page, "cannot play")

    page.locator("#file").set_input_files({"name": "lone.py", "mimeType": "", "buffer": b"x = 1"})
    expect(programs(page)).to_have_value("lone")
    click(page, "Copy link")
    expect(refusal).to_contain_text("A link holds only BASIC")
    click(page, "Download page")
    expect(refusal).to_contain_text("No page is made: this is not a game")
    page.locator("#file").set_input_files({"name": "bad.tap", "mimeType": "", "buffer": bytes(9)})
    expect(refusal).to_contain_text("bad.tap: ")


def test_play_again_runs_the_newest_text_and_an_error_stays_with_its_program(page):
    write(page, '10 BORDER 1: PRINT "first"', "first")
    plays(page, "0 OK")
    side(page, "BASIC").fill('10 BORDER 1: PRINT "second"\n20 INPUT a: PRINT 1/a')
    plays(page, "second", "Play again")

    replace(page, "BASIC", "20 INPUT", "20 STOP\n30 INPUT")  # while the old text runs
    holds(page, "Python", "zx.stop")
    enter(page, "0")
    shows(page, "6 Number too big, 20:2")
    expect(page.locator(".rows .error")).to_have_count(0)

    write(page, '10 BORDER 1: PRINT "third"\n20 INPUT a: PRINT 1/a', "third")
    plays(page, "third")
    programs(page).select_option("snake")
    expect(page.locator(".player")).to_have_attribute("data-stage", "idle")
    expect(page.locator(".rows .error")).to_have_count(0)


def test_lines_that_are_mended_in_debug_reach_the_listing(page):
    write(page, "# mine\n10 BORDER 1: let a=0\n\n20 @x: PRINT 7/\\\n  a\n30 STOP\n", "7 /")
    plays(page, "6 Number too big", "Debug")
    expect(page.locator(".basic .rows .error")).to_contain_text("20 @x")
    for line in ('20 PRINT "mended";2^3', "30", "5 CLS", '40 PRINT "end"'):
        before = side(page, "BASIC").input_value()
        enter(page, line)
        expect(side(page, "BASIC")).not_to_have_value(before)
    mended = '# mine\n5 CLS\n10 BORDER 1: let a=0\n\n20 @x: PRINT "mended";2↑3\n40 PRINT "end"\n'
    expect(side(page, "BASIC")).to_have_value(mended)
    plays(page, "0 OK, 40:1")
    shows(page, "mended8")

    write(page, 'BORDER 1\nPRINT "unnumbered"', "unnumbered")
    plays(page, "0 OK, 12:1", "Debug")
    enter(page, "11 CLS")
    expect(side(page, "BASIC")).to_have_value('10 BORDER 1\n11 CLS\n12 PRINT "unnumbered"')


def test_a_tape_is_one_entry_whose_programs_keep_and_play_their_edits(page, tmp_path):
    loader = '10 BORDER 1: LOAD ""'
    tape = make_tape(tmp_path, "trio.tap", one=loader, two=loader, three='10 BORDER 3: PRINT "old"')
    on_tape = page.get_by_label("Program on the tape")

    def turn_to(name):
        on_tape.select_option(name)
        holds(page, "BASIC", f"name={name}")

    page.locator("#file").set_input_files(tape)
    expect(programs(page)).to_have_value("trio")
    entries = own_programs(page).all_text_contents()
    turn_to("three")
    replace(page, "BASIC", "old", "edited")
    turn_to("one")
    plays(page, "0 OK, 10:2", "Debug")
    shows(page, "edited")
    enter(page, '20 PRINT "mended"')
    holds(page, "BASIC", "mended")
    expect(on_tape).to_have_value("three")
    turn_to("two")
    replace(page, "Python", "zx.load(", 'print("second" + " part"); zx.load(')
    turn_to("one")
    expect(own_programs(page)).to_have_text(entries)

    page.reload()
    plays(page, "mended")
    expect(page.get_by_label("Python output")).to_contain_text("second part")

    page.goto(copied_link(page, "not your edited Python"))
    expect(programs(page)).to_have_value("trio 2")
    expect(page.locator(".player")).to_have_attribute("data-stage", "idle")
    plays(page, "mended")
    expect(page.get_by_label("Python output")).to_be_empty()


def test_lines_that_are_typed_after_new_begin_another_program(page):
    write(page, '10 BORDER 1: PRINT "precious"\n20 STOP', "precious")
    name = programs(page).input_value()
    plays(page, "9 STOP", "Debug")
    enter(page, "NEW")
    expect(page.get_by_label("Screen text")).not_to_contain_text("precious")
    enter(page, '10 PRINT "fresh";')
    holds(page, "BASIC", "fresh")
    enter(page, "30 PRINT 6*7")
    expect(side(page, "BASIC")).to_have_value('10 PRINT "fresh";\n30 PRINT 6*7\n')
    enter(page, "RUN")
    shows(page, "fresh42")
    programs(page).select_option(name)
    expect(side(page, "BASIC")).to_have_value('10 BORDER 1: PRINT "precious"\n20 STOP')


def test_two_tapes_that_are_downloaded_to_one_folder_each_play_their_own(page, tmp_path):
    for name in "random", "other":
        second = f'10 BORDER 3: PRINT "{name} game_2.py"'
        tape = make_tape(tmp_path, f"{name}.tap", one='10 BORDER 1: LOAD ""', two=second)
        page.locator("#file").set_input_files(tape)
        expect(programs(page)).to_have_value(name)
        with (
            page.expect_download() as first,
            page.expect_download(lambda file: "part" in file.suggested_filename) as later,
        ):
            click(page, "Download .py")
        for file in first.value, later.value:
            file.save_as(tmp_path / file.suggested_filename)
        (tmp_path / "one.tap").unlink()
        (tmp_path / "two.tap").unlink()
    for module, shown in ("random_game.py", b"random game_2.py"), ("other.py", b"other game_2.py"):
        command = [sys.executable, tmp_path / module]
        assert shown in subprocess.run(command, input=b"", capture_output=True).stdout


def test_tab_indents_python_and_an_undone_edit_is_no_edit(page):
    python, discard = side(page, "Python"), page.locator("#discard")
    write(page, '10 PRINT "indented"', "indented")
    translated = python.input_value()
    python.press("Control+Home")
    python.press("Tab")
    expect(python).to_have_value(f"    {translated}")
    expect(discard).to_be_visible()
    python.press("Control+z")
    expect(python).to_have_value(translated)
    expect(discard).to_be_hidden()

    python.fill("a\n  b\nc")
    for key in ("Control+Home", "Shift+ArrowDown", "Shift+ArrowDown", "Tab"):
        python.press(key)
    expect(python).to_have_value("    a\n      b\nc")
    python.press("Shift+Tab")
    python.press("Shift+Tab")
    expect(python).to_have_value("a\nb\nc")
    python.press("Escape")
    python.press("Tab")
    expect(python).not_to_be_focused()
    expect(python).to_have_value("a\nb\nc")

    programs(page).select_option("snake")
    side(page, "BASIC").press("x")
    expect(page.locator("#delete")).to_be_enabled()
    side(page, "BASIC").press("Control+z")
    expect(page.locator("#delete")).to_be_disabled()
