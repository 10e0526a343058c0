"""A keyword that is forgotten anywhere must fail here, and never be silently pure and free."""

import importlib
import math
import re
from pathlib import Path

import pytest

import zxbas2py
import zxruntime
from conformance.in_process import play
from zxruntime.language import keywords
from zxruntime.language.dialects import DIALECTS
from zxruntime.language.keywords import (
    FUNCTIONS,
    KEYWORDS,
    Effect,
    keyword_for,
    words_that,
)
from zxruntime.pace.prices import PRICES

# These leave the machine as it was.
INERT = {"THEN", "TO", "STEP", "LINE", "REM", "DEF FN", "DATA", "BIN", "ON ERR", "RESET"}
# These change only a setting, and cannot fail.
SETTINGS = {"FAST", "SLOW", "ON ERR RESET"}
# These cost what any statement does, or take the outside world's time.
UNPRICED = {"IF", "PAUSE", "FAST", "SLOW", "COPY", "STOP UNTIL CONTINUE"}
TAPE = ("SAVE", "LOAD", "VERIFY", "MERGE")
FITTED_AT_NOTHING = {"print", "assign"}
SOURCES = [
    path.read_text(encoding="utf-8")
    for package in (zxbas2py, zxruntime)
    for path in Path(package.__file__).parent.rglob("*.py")
    if path != Path(keywords.__file__)
]


@pytest.mark.parametrize("dialect", DIALECTS.values(), ids=DIALECTS)
def test_each_token_has_a_record_and_its_helpers_exist(dialect):
    zx = importlib.import_module(f"zxruntime.{dialect.name}")
    own = {keyword_for(word).word for word in dialect.charset.all_keywords.values()}
    for word in own:
        helper, function = KEYWORDS[word].helper, KEYWORDS[word].math
        assert not helper or callable(getattr(zx, helper)), word
        assert not function or hasattr(math, function), word


@pytest.mark.parametrize("effect", Effect, ids=lambda effect: effect.name)
def test_each_effect_is_stated_by_a_record_and_read_outside_the_table(effect):
    assert words_that(effect)
    assert any(re.search(rf"Effect\.{effect.name}\b", source) for source in SOURCES)


def test_an_answer_can_call_a_function_that_only_its_helper_implements():
    listing = "10 INPUT a,b\n20 IF a=0 AND b>1000 THEN STOP\n"
    record = play(listing, {"inputs": ["STICK(1,1)", "FREE"]}, machine="ts2068")
    assert record["report"]["code"] == "9"


def test_words_with_an_effect_come_in_every_spelling():
    jumps = {"GO TO", "GOTO", "GO SUB", "GOSUB", "RUN", "CONTINUE", "CONT"}
    assert words_that(Effect.GOES_TO_LINE) == jumps
    assert words_that(Effect.CLEARS | Effect.DECLARES) == {"CLEAR", "RUN", "DATA", "DEF FN"}


@pytest.mark.parametrize("keyword", KEYWORDS.values(), ids=KEYWORDS)
def test_each_record_is_priced_and_only_an_expression_is_pure(keyword):
    priced = FITTED_AT_NOTHING.union(PRICES)
    assert set(keyword.work) <= priced
    if not keyword.work:
        ends = keyword.effects & Effect.ENDS
        assert ends or keyword.word in INERT | UNPRICED or keyword.word.startswith(TAPE)
    if not keyword.effects:
        assert keyword.priority or keyword.word in INERT | SETTINGS
    if keyword.token in ("FUNCTION", "CONSTANT", "PAIR"):
        assert keyword.word in FUNCTIONS
