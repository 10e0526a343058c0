"""The work that a line of Python stands for on the real machine, as far as its text shows."""

import keyword
import re
from collections import Counter

# An amount of each kind of work. `prices.py` says what one unit of each costs.
Work = Counter[str]

_TOKEN = re.compile(
    r'(?P<number>\d[\d_]*\.?\d*(?:[eE][-+]?\d+)?|\.\d+)|(?P<string>"")|'
    r"(?P<name>[A-Za-z_][\w.]*)(?P<use>\(|=(?!=))?|(?P<sign>\*\*|//|[-+*/<>=!]=|[-+*/%<>=\[])"
)


def _kinds(table: dict[str, str]) -> dict[str, list[str]]:
    return {word: kinds.split() for words, kinds in table.items() for word in words.split()}


_SIGNS = _kinds(
    {
        "+ -": "add",
        "*": "multiply",
        "/": "divide",
        "//": "divide int",
        "%": "divide int multiply add",
        "**": "power",
        "< > <= >= == !=": "compare",
        "=": "assign",
        "+= -=": "assign variable add",
        "*=": "assign variable multiply",
        "/=": "assign variable divide",
        "[": "subscript",
        "and or not": "logic",
    }
)
# By the last part of the name, so `math.sin` and `zx.sin` are the same. The rest cost nothing.
_CALLS = _kinds(
    {
        "int floor": "int",
        "abs sgn len code chr peek pi udg and_ or_ port_in stick free": "function",
        "rnd": "rnd",
        "power pow": "power",
        "sqr sqrt": "sqr",
        "exp": "exp",
        "ln log": "ln",
        "sin cos": "sin",
        "tan": "sin sin",
        "atn atan": "atn",
        "asn acs asin acos": "atn sqr",
        "char slice set_char set_slice element with_element": "slice",
        "inkey": "inkey",
        "attr point": "attr",
        "screen": "screen",
        "poke port_out randomize restore border sound": "poke",
        "set_ink set_paper set_flash set_bright set_inverse set_over": "set_colour",
        "ink paper flash bright inverse over": "colour",
        "plot unplot": "plot",
        "beep": "beep",
        "read_number read_string": "read",
        "input_number input_string input_line prompt": "input",
        "advance": "next",
    }
)
_COLOUR_KEYWORDS = ("ink", "paper", "flash", "bright", "inverse", "over")
# Lines that only pass control. What they cost shows in the order of the markers around them.
_CONTROL = re.compile(
    r"(?:pass|break|continue|else:|try:|while True:|return(?: \w+)?|global .*|def .*|case .*)$"
)


def only_passes_control(code: str) -> bool:
    return bool(_CONTROL.match(code))


def variables_in(code: str) -> list[str]:
    return [token["name"] for token in _TOKEN.finditer(code) if _is_variable(token)]


def _is_variable(token: re.Match[str]) -> bool:
    name = token["name"]
    return bool(name) and not token["use"] and "." not in name and not keyword.iskeyword(name)


def work_of(code: str, variable_ranks: dict[str, int]) -> Work:
    """`code` is a logical line's, from the source map. The ROM finds a variable by a search."""
    work: Work = Counter()
    for token in _TOKEN.finditer(code):
        name = token["name"]
        if token["number"]:
            work["number"] += 1
        elif token["string"]:
            work["string"] += 1
        elif token["sign"] or name in _SIGNS:
            work.update(_SIGNS.get(token["sign"] or name, ()))
        elif _is_variable(token):
            work["variable"] += 1
            work["variable_search"] += variable_ranks.get(name, 0)
        elif token["use"] == "=":
            work["colour"] += name in _COLOUR_KEYWORDS
        elif name.startswith("fn_"):
            work["fn"] += 1
        else:
            work.update(_CALLS.get(name.rpartition(".")[2], ()))
    if work["assign"] and re.match(r"\w+_str\b", code):
        work["assign_string"] += 1
    return work
