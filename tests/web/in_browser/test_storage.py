"""What pages keep in the browser: with two tabs, with no room, and from release 0.1."""

import base64
import json
import re
import zlib
from pathlib import Path

import pytest
from playwright.sync_api import expect
from web.in_browser.using import (
    answer,
    click,
    enter,
    menu,
    own_programs,
    plays,
    programs,
    rename,
    shows,
    side,
    write,
)

from zxbas2py.cli import main

SAVER = '10 BORDER 1: DIM h(1): SAVE "hi" DATA h(): PRINT "stored"'
HIGH_SCORE = """\
10 DIM h(1): LET n=0
20 INPUT "Score? ";s: LET n=n+1: CLS
30 IF s THEN LET h(1)=s: SAVE "hi" DATA h()
40 IF NOT s THEN LOAD "hi" DATA h()
50 PRINT "Turn ";n;" best ";h(1);".": GO TO 20
"""
SAVE = "hi.saved.numbers.tap"
FILL = """() => {
  for (let size = 1 << 22, count = 0; size >= 1; ) {
    try { localStorage.setItem(`filler ${count++}`, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""


@pytest.fixture(scope="module")
def page(visit, playground):
    page = visit(playground)
    expect(page.locator(".python .rows")).to_contain_text("def main(")
    return page


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def named(page, name, basic):
    click(page, "New")
    side(page, "BASIC").fill(basic)
    rename(page, name)


def test_two_tabs_of_the_playground_undo_none_of_each_others_work(page):
    named(page, "shared", "10 REM one")
    other = second_tab(page)
    expect(side(other, "BASIC")).to_have_value("10 REM one")
    side(other, "BASIC").fill("10 REM one\n20 REM two")
    expect(side(page, "BASIC")).to_have_value("10 REM one\n20 REM two")
    side(page, "BASIC").press("Control+End")
    page.keyboard.type("!")
    expect(side(other, "BASIC")).to_have_value("10 REM one\n20 REM two!")
    rename(page, "renamed")
    expect(programs(other)).to_have_value("renamed")

    named(other, "apart", "10 REM apart")
    both = own_programs(page).filter(has_text=re.compile("apart|renamed"))
    expect(both).to_have_text(["apart", "renamed"])
    expect(programs(page)).to_have_value("renamed")
    other.close()
    page.reload()
    expect(programs(page)).to_have_value("renamed")
    answer(page, "Delete")
    expect(both).to_have_text(["apart"])


def test_saves_follow_a_rename_and_go_with_their_program(page):
    write(page, SAVER, "stored")
    plays(page, "stored")
    expect(page.locator(".player")).to_have_attribute("data-stage", "ended")
    answer(page, "Rename", "snake")
    expect(page.locator("#refusal")).to_contain_text("already a program called snake")
    rename(page, "keeper")
    with menu(page) as files:
        expect(files.filter(has_text=SAVE)).to_have_count(1)
    answer(page, "Delete")
    expect(programs(page)).not_to_have_value("keeper")
    assert page.evaluate("Object.keys(localStorage).filter((k) => k.includes('of keeper'))") == []
    named(page, "keeper", "10 REM new")
    with menu(page) as files:
        expect(files).to_have_count(0)


def test_the_warning_of_full_storage_lasts_until_all_is_kept(page):
    warning = page.locator(".foot .warning").last
    named(page, "roomy", "10 REM " + "r" * 900)
    named(page, "small", "10 REM small")
    named(page, "unkept", "10 REM")
    page.evaluate(FILL)
    long = "10 REM " + "u" * 500
    side(page, "BASIC").fill(long)
    expect(warning).to_contain_text("cannot keep “unkept”")
    programs(page).select_option("small")
    side(page, "BASIC").fill("10 REM")  # which fits
    expect(warning).to_contain_text("cannot keep “unkept”")
    programs(page).select_option("roomy")
    answer(page, "Delete")
    expect(warning).to_be_empty()
    assert long in page.evaluate("Object.values(localStorage).join()")
    page.evaluate("localStorage.clear()")


def test_what_release_0_1_stored_and_linked_to_still_opens(page, tmp_path):
    (tmp_path / "old.bas").write_text('10 BORDER 1: PRINT "on tape"\n')
    assert main([str(tmp_path / "old.bas"), "-o", str(tmp_path / "old.tap")]) == 0
    tape = base64.b64encode((tmp_path / "old.tap").read_bytes()).decode()
    fields = {"name": "old", "basic": '10 BORDER 1: PRINT "kept"', "machine": "", "exact": False}
    file = {"name": "old.tap", "base64": tape, "program": 0, "programs": ["old"]}
    paper = {"name": "printer.txt", "time": 1.5e9, "base64": "b2xkCg=="}
    stored = [
        ("programs", "old", fields | {"python": None, "file": file}),
        ("programs", "ported", fields | {"name": "ported", "python": "x = 1", "file": None}),
        ("settings", "current", "old"),
        ("saves of old", "printer.txt", paper),
        ("saves of linked", "printer.txt", paper),  # its program was deleted
    ]
    page.evaluate(
        """(stored) => {
          const page = location.pathname.replace(/index\\.html$/, "");
          for (const [store, key, value] of stored) {
            const prefix = `zxbas2py:1:${JSON.stringify([page, store])}:`;
            localStorage.setItem(prefix + key, JSON.stringify(value));
          }
        }""",
        stored,
    )
    tab = second_tab(page)
    expect(programs(tab)).to_have_value("old")
    plays(tab, "kept")
    with menu(tab) as files:
        expect(files.filter(has_text="printer.txt")).to_have_count(1)
    programs(tab).select_option("ported")
    expect(side(tab, "Python")).to_have_value("x = 1")

    packed = zlib.compress(json.dumps(fields | {"name": "linked", "exact": True}).encode())
    tab.goto(f"{tab.url}#basic={base64.urlsafe_b64encode(packed).decode().rstrip('=')}")
    expect(programs(tab)).to_have_value("linked")
    expect(tab.get_by_label("Exact")).to_be_checked()
    expect(tab.locator(".player")).to_have_attribute("data-stage", "idle")
    with menu(tab) as files:
        expect(files).to_have_count(0)
    tab.close()


def test_two_tabs_of_a_game_share_its_saves_and_a_download_is_put_back(visit, make_page, tmp_path):
    (tmp_path / "scores.bas").write_text(HIGH_SCORE)
    page = visit(make_page(tmp_path / "scores.bas", "--speed", "native"))
    other = second_tab(page)
    turns = {page: 0, other: 0}

    def score(tab, points, best):
        turns[tab] += 1
        shows(tab, "Score?")
        enter(tab, points)
        shows(tab, f"Turn {turns[tab]} best {best}.")

    def lists(tab, name):
        with menu(tab) as files:
            expect(files.filter(has_text=name)).to_have_count(1)

    shows(other, "Score?")
    score(page, 900, best=900)
    lists(other, SAVE)
    score(other, 0, best=900)

    score(other, 5, best=5)  # as a game would that reads its score only as it starts
    aside = SAVE.replace(".tap", " (1).tap")
    lists(page, aside)
    other.close()
    with menu(page), page.expect_download() as download:
        click(page, f"Download {aside}")
    with menu(page) as files:
        for name in (aside, SAVE):
            answer(page, f"Delete {name}")
        expect(files.filter(has_text=".tap")).to_have_count(0)
        content = Path(download.value.path()).read_bytes()
        page.get_by_label("Put back").set_input_files(
            {"name": aside, "mimeType": "", "buffer": content}
        )
        expect(files.filter(has_text=SAVE)).to_have_count(1)
    score(page, 0, best=900)
    page.close()
