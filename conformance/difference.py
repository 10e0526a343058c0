"""Finds and shows the first place where zxbas2py's record differs from the ROM's."""

import base64
from itertools import zip_longest
from pathlib import Path

from conformance import reference
from conformance.cases import Json

_WIDTH, _HEIGHT, _CELL = 256, 192, 8
_MARGIN, _SCALE = 16, 2


def first_wrong_wait(got: Json, expect: Json) -> int | None:
    """The number, from 1, of the first wait that differs or that only one digest has."""
    pairs = enumerate(zip_longest(got["waits"], expect["waits"]), 1)
    return next((number for number, (ours, theirs) in pairs if ours != theirs), None)


def describe(got: Json, expect: Json) -> str | None:
    """The first difference between two digests, or None."""

    def state(digest: Json, wait: int) -> str:
        if wait <= len(digest["waits"]):
            return str(digest["waits"][wait - 1])
        return f"ended with {report_text(digest['report'])}"

    if wait := first_wrong_wait(got, expect):
        return f"wait {wait}: {state(got, wait)}; the ROM has {state(expect, wait)}"
    if got["report"] != expect["report"]:
        return f"{report_text(got['report'])}; the ROM has {report_text(expect['report'])}"
    for field in "border", "screen":
        if got[field] != expect[field]:
            return f"last {field}: {got[field]}; the ROM has {expect[field]}"
    return None


def report_text(report: Json | None) -> str:
    if not report:
        return "no report"
    statement = f":{report['statement']}" if "statement" in report else ""
    return f"report {report['code']} at {report['line']}{statement}"


def show(ours: Json, theirs: Json, picture: Path) -> None:
    """Print the last screens of two records side by side, and save them as one picture."""
    machine = reference.machine(theirs["machine"])
    from PIL import Image, ImageChops, ImageDraw, ImageOps  # the reference has checked for it

    screens = [base64.b64decode(record["screen"]) for record in (ours, theirs)]
    images = [machine.screen_image(screen) for screen in screens]
    changed = ImageChops.difference(*images)
    wrong_cells = [
        (x, y)
        for y in range(0, _HEIGHT, _CELL)
        for x in range(0, _WIDTH, _CELL)
        if changed.crop((x, y, x + _CELL, y + _CELL)).getbbox()
    ]
    wrong_rows = {y // _CELL for _, y in wrong_cells}

    print(f"{' zxbas2py':36}the ROM")
    for row, (left, right) in enumerate(zip(*map(machine.screen_text, screens), strict=True)):
        print(f"|{left}| |{right}|{' <' if row in wrong_rows or left != right else ''}")
    if screens[0] != screens[1] and not wrong_cells:
        print("The screens look alike. They differ in FLASH, or in ink and paper that do not show.")

    marked = images[1].copy()
    for x, y in wrong_cells:
        ImageDraw.Draw(marked).rectangle((x, y, x + _CELL - 1, y + _CELL - 1), outline="red")
    panels = {"zxbas2py": images[0], "the ROM": images[1], "the cells that differ": marked}
    step = _WIDTH + _MARGIN
    sheet = Image.new("RGB", (step * len(panels) + _MARGIN, _HEIGHT + 2 * _MARGIN), "dimgrey")
    for place, (title, image) in enumerate(panels.items()):
        sheet.paste(image, (_MARGIN + step * place, _MARGIN))
        ImageDraw.Draw(sheet).text((_MARGIN + step * place, 2), title, "white")
    picture.parent.mkdir(parents=True, exist_ok=True)
    ImageOps.scale(sheet, _SCALE, Image.Resampling.NEAREST).save(picture, "PNG")
    print(f"picture: {picture}")
