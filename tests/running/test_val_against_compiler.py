"""An expression means the same whether the compiler reads it or a player types it."""

import json
import random

import pytest
from running.expressions import SET_UP, expression

from zxbas2py import translate

COUNT = 60


def listing(texts):
    """Shows each value in turn from a chosen one on, either typed in (M=1) or compiled."""
    rows = [*SET_UP, "INPUT M", "INPUT K", "GOTO 100+10*K"]
    lines = [f"{number} {row}" for number, row in enumerate(rows, 1)]
    for k, text in enumerate(texts):
        rows = ("RAND 1", "IF M THEN INPUT Q", f"IF NOT M THEN LET Q={text}", "GOSUB 9000")
        lines += [f"{number} {row}" for number, row in enumerate(rows, 100 + 10 * k)]
    return "\n".join(
        [*lines, "8999 STOP", "9000 CLS", "9001 PRINT Q", "9002 PAUSE 1", "9003 RETURN"]
    )


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(("machine", "power"), [("spectrum", "↑"), ("zx81", "**")])
def test_typed_and_compiled_expressions_agree(
    tmp_path, play_file, monkeypatch, machine, power, exact
):
    monkeypatch.setattr("zxbas2py.pipeline.formatted", lambda python: python)  # black is slow
    chance = random.Random(f"{machine} {exact}")
    texts = [expression(chance).replace("^", power) for _ in range(COUNT)]
    path = tmp_path / "game.py"
    path.write_text(translate(listing(texts), machine=machine, exact=exact).python, "utf-8")

    def results(typed):
        """For each text, the checksum of the screen that shows it, or its report."""
        found = []
        while len(found) < COUNT:
            answers = [str(typed), str(len(found)), *texts[len(found) :] * typed]
            code = play_file(path, script={"inputs": answers}).report[0]
            waits = json.loads((tmp_path / "record.json").read_text())["waits"]
            found += [screen for kind, screen in waits if kind == "pause"] + [code] * (code != "9")
        return dict(zip(texts, found, strict=True))

    assert results(1) == results(0)
