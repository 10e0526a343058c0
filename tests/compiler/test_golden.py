"""The golden cases, the samples in the docs and the committed translations are all current."""

import golden
import pytest

from zxbas2py.cli import main

CASES = [
    pytest.param(case, id=f"{path.stem}-{number}")
    for path in golden.FILES
    for number, case in enumerate(golden.CASE.finditer(path.read_text(encoding="utf-8")), 1)
]
EXAMPLES = sorted((golden.ROOT / "examples").glob("*.bas"))


@pytest.mark.parametrize("case", CASES)
def test_a_case_shows_what_its_basic_becomes(case):
    assert golden.result(case) == case[4], "if the change is meant, run `make generated`"


@pytest.mark.parametrize("path", golden.FILES, ids=lambda path: path.stem)
def test_no_case_is_overlooked(path):
    text = path.read_text(encoding="utf-8")
    assert len(golden.CASE.findall(text)) == text.count("```basic") > 0


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_the_committed_translation_is_current(example, tmp_path):
    name = f"{example.stem}.py"
    assert main([str(example), "-o", str(tmp_path / name)]) == 0
    committed = (golden.ROOT / "generated" / name).read_text(encoding="utf-8")
    assert (tmp_path / name).read_text(encoding="utf-8") == committed, "run `make generated`"
