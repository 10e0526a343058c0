"""The player at the sizes of phones, in each kind of page."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from zxbas2py.cli import main

GAME = """10 BORDER 1: LET x=IN 31: PRINT "Ready"
20 LET k$=INKEY$: IF k$="s" THEN BEEP 1,1
30 IF k$<>"h" THEN GO TO 20
"""
# The least width of the picture: with the keyboard, with only the arrows, and with neither.
SIZES = {
    (320, 480): (240, 305, 305),
    (390, 780): (375, 375, 375),
    (568, 270): (255, 305, 340),
    (802, 293): (370, 370, 370),
    (844, 390): (495, 495, 495),
    (1024, 768): (480, 480, 480),
}
BOXES = """(player) => [...player.querySelectorAll("button, a, canvas")]
  .filter((element) => element.checkVisibility())
  .map((element) => [element.ariaLabel ?? element.title, element.getBoundingClientRect()])"""
IS_WHOLE = "(title) => title.scrollWidth <= title.clientWidth"
IS_ON_TOP = """(player) => {
  const { left, bottom } = player.getBoundingClientRect();
  return player.contains(document.elementFromPoint(left + 9, bottom - 9));
}"""


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
    return min(across, down) > 1


def check_controls(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    player = page.locator(".player")
    player.evaluate("(player) => player.scrollIntoView()")
    boxes = player.evaluate(BOXES)
    assert [(a, b) for (a, p), (b, q) in combinations(boxes, 2) if overlap(p, q)] == [], size
    assert player.evaluate(IS_ON_TOP), size
    for name, box in boxes:
        assert min(box["left"], box["top"], size[0] - box["right"], size[1] - box["bottom"]) > -1
        assert min(box["width"], box["height"]) >= 24, (name, size)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    path = tmp_path_factory.mktemp("tapes") / "game.bas"
    path.write_text(GAME)
    return path


@pytest.mark.parametrize("kind", ["game", "site", "playground"])
def test_the_picture_is_large_and_nothing_is_covered(kind, visit, make_page, source, tmp_path):
    if kind == "site":
        assert main([str(source.parent), "--site", str(tmp_path)]) == 0
        page = visit(next(tmp_path.glob("*/**/index.html")), phone=True)
    elif kind == "playground":
        assert main(["--playground", str(tmp_path)]) == 0
        page = visit(tmp_path / "index.html", phone=True)
        expect(page.locator(".python .rows")).to_contain_text("def main(")
        page.get_by_role("textbox", name="BASIC").fill(GAME)
        page.get_by_role("button", name="Play", exact=True).tap()
    else:
        page = visit(make_page(source), phone=True)
    fire = page.get_by_role("button", name="fire (")
    expect(fire).to_be_visible()

    for mode, toggle in enumerate(["Keyboard", "Arrows", "Keyboard"]):
        assert page.locator(".keyboard").is_visible() == (mode == 0)
        assert fire.is_visible() == (mode < 2)
        for size, widths in SIZES.items():
            check_controls(page, size)
            assert page.locator("canvas").bounding_box()["width"] >= widths[mode], (size, mode)
            if mode or size[1] >= 320:  # the lowest screens have no row for it beside a keyboard
                assert page.locator(".player :is(h1, h2)").first.evaluate(IS_WHOLE), (size, mode)
            else:  # that row is kept for the offer to resume
                assert page.locator(".status").bounding_box()["height"] >= 24, size
        page.get_by_role("button", name=toggle, exact=True).tap()

    page.get_by_role("button", name="Break").tap()
    expect(page.get_by_role("button", name="Continue")).to_be_visible()
    for size in SIZES:
        check_controls(page, size)
    page.close()
