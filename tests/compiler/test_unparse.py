"""The text of a Python tree must parse back to the same tree."""

import ast
import random

from zxbas2py.emit import python as py
from zxbas2py.emit.unparse import expression

OPERATORS = ["+", "-", "*", "/", "//", "%", "**", "==", "<", "in"]


def random_pair(pick, depth):
    """A tree, and its text with brackets round every part."""
    if not depth:
        return pick([(py.Name("x"), "x"), (py.Constant(-2), "(-2)"), (py.Constant("'"), '"\'"')])
    (a, one), (b, two), (c, three) = (random_pair(pick, pick(range(depth))) for _ in range(3))
    operator, sign = pick(OPERATORS), pick(["-", "not"])
    return pick(
        [
            (py.Binary(a, operator, b), f"({one} {operator} {two})"),
            (py.Unary(sign, a), f"({sign} {one})"),
            (py.Conditional(a, b, c), f"({two} if {one} else {three})"),
            (py.Binary(py.Binary(a, "<", b), "<=", c, chained=True), f"({one} < {two} <= {three})"),
            (py.Subscript(a, py.Tuple([b, c])), f"{one}[{two}, {three}]"),
            (py.Lambda(a, "x"), f"(lambda x: {one})"),
        ]
    )


def test_brackets_keep_the_meaning():
    pick = random.Random(1).choice
    for _ in range(500):
        tree, bracketed = random_pair(pick, 4)
        assert ast.dump(ast.parse(expression(tree))) == ast.dump(ast.parse(bracketed))


def test_connectives_are_bracketed_only_where_they_mix():
    a, b, c = map(py.Name, "abc")
    assert expression(py.Binary(a, "and", py.Binary(b, "and", c))) == "a and b and c"
    assert expression(py.Binary(py.Binary(a, "or", b), "and", c)) == "(a or b) and c"
    assert expression(py.Binary(py.Binary(a, "and", b), "or", c)) == "(a and b) or c"


def test_a_paragraph_is_its_rows_and_loses_nothing():
    text = "\n\n" + "a'\"\\" * 20 + "\n\nend"
    written = expression(py.Paragraph(text))
    assert ast.literal_eval(written) == text and written.count('" "') == 4
