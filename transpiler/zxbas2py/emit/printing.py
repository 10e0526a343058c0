"""PRINT and INPUT as calls.

Python evaluates every argument before it prints any, so a statement is split before an item that
could fail, wait or look at the screen, if anything before it would show. The parts are ordinary
PRINTs that end in a semicolon and repeat the colours, wherever that is sure to do the same.
"""

import re
from copy import deepcopy
from itertools import chain, takewhile

from zxbas2py.emit import python as py
from zxbas2py.emit.expressions import Expressions
from zxbas2py.ir.ops import Ask
from zxbas2py.syntax import tree
from zxruntime.language.charsets import SPECTRUM
from zxruntime.language.keywords import KEYWORDS, Effect, words_that

Items = tuple[tree.Item, ...]
_SEPARATORS = (";", ",", "'")
_SHOWING = ("VALUE", "TAB", ",", "'")

_COLOURS = ("ink", "paper", "flash", "bright", "inverse", "over")  # codes 16 to 21
# The charset has "\t" for code 6, and "\x06" for code 9.
_COLOUR_CODE = re.compile("([\x10\x11][\x00-\t]|[\x12\x13][\x00\x01\x08]|[\x14\x15][\x00\x01])")
_PLAIN = re.compile(f"({_COLOUR_CODE.pattern}|[^\x10-\x17])*")  # no other code takes an operand
_CONTROL_CODES = SPECTRUM.characters[16:24]  # the colours, AT and TAB
_RUNNING_CODE = SPECTRUM.characters_for({"USR", "INKEY$", *words_that(Effect.EVALUATES)})
_SETTINGS = (*_COLOURS, "stream")  # the items that last until the end of their statement
_MOST_REPEATED = 3


class Printing:
    def __init__(self, expressions: Expressions) -> None:
        self._write, self._effects = expressions, expressions.effects
        outline = expressions.facts.context.outline
        self._dialect, self._definitions = outline.dialect, outline.functions.values()

    def statement(self, statement: tree.Print) -> py.Suite:
        items, is_prompt = statement.items, statement.keyword == "INPUT"
        function = "prompt" if is_prompt else KEYWORDS[statement.keyword].helper
        ending: list[py.Expr] = []
        if not is_prompt and items and items[-1].kind == "'":
            items = items[:-1]
        elif not is_prompt and items and items[-1].kind in _SEPARATORS:
            ending.append(_semicolon())
        *parts, last = self._parts(items)
        if parts and not is_prompt and (plain := self._as_statements([*parts, last])):
            calls = [[*arguments, _semicolon()] for arguments in plain[:-1] if arguments]
            return [py.Evaluate(py.helper(function, *a)) for a in (*calls, plain[-1] + ending)]
        before = self._unfinished(function, parts)
        return [*before, py.Evaluate(py.helper(function, *self._arguments(last), *ending))]

    def _as_statements(self, parts: list[Items]) -> list[list[py.Expr]] | None:
        """The arguments of a PRINT for each part, if those can stand for the one statement."""
        if not self._dialect.counts_statements:  # a ZX81's PRINT has no colours and no stream
            return [self._arguments(part) for part in parts]
        if any(self._may_change_channel(item) for part in parts for item in part):
            return None
        if not all(self._can_be_resumed(item) for part in parts[:-1] for item in part):
            return None
        found: list[list[py.Expr]] = []
        for part in parts:
            settings = _settings(found[-1] if found else [], own := self._arguments(part))
            if len(settings) > _MOST_REPEATED:
                return None
            found.append(deepcopy(settings) + own)
        return found

    def _may_change_channel(self, item: tree.Node) -> bool:
        """True if the item may run machine code, even through a FN or a VAL, or INKEY$#."""
        for node in tree.walk(item):
            match node:
                case tree.Apply("INKEY$", (_,)):
                    return True
                case tree.Apply(word, (text,)) if word in words_that(Effect.EVALUATES):
                    if not self._write.texts.characters(text).isdisjoint(_RUNNING_CODE):
                        return True
                case tree.Fn() if isinstance(item, tree.Item):  # one FN may call any other
                    if any(map(self._may_change_channel, self._definitions)):
                        return True
        return self._runs_code(item)

    def _runs_code(self, item: tree.Node) -> bool:
        """True if the item has a USR, other than the ROM's count of free memory."""
        addresses = (self._write.facts.number(a).constant for a in tree.usr_addresses(item))
        return any(address not in self._dialect.free_memory_routines for address in addresses)

    def _can_be_resumed(self, item: tree.Item) -> bool:
        """True if the next PRINT can set again whatever the item leaves in force."""
        match item.kind, item.arguments:
            case "VALUE", (tree.Text(text),):
                return bool(_PLAIN.fullmatch(text))
            case "VALUE", (value,) if tree.is_string(value):
                return self._write.texts.characters(value).isdisjoint(_CONTROL_CODES)
        return item_name(item) not in _SETTINGS or not self._effects.of(item) & ~Effect.FAILS

    def ask(self, ask: Ask, *, prompt_apart: bool) -> tuple[py.Suite, py.Expr]:
        """What must be printed first, and the call that gives the answer."""
        *parts, last = self._parts(ask.prompt)
        if prompt_apart and self._dialect.counts_statements:
            parts, last = [*parts, last], ()
        kind = "line" if ask.is_line else "string" if ask.is_string else "number"
        answer = py.helper(f"input_{kind}", *self._arguments(last))
        if ask.more:
            answer.arguments.append(_more())
        return self._unfinished("prompt", parts), answer

    def _unfinished(self, function: str, parts: list[Items]) -> py.Suite:
        return [py.Evaluate(py.helper(function, *self._arguments(p), _more())) for p in parts]

    def _parts(self, items: Items) -> list[Items]:
        parts: list[list[tree.Item]] = [[]]
        shown = False
        for item in items:
            if item.kind == ";":
                continue
            noticed = Effect.WAITS | Effect.PEEKS
            if shown:
                noticed |= Effect.FAILS | Effect.LOOKS
            # Machine code prints to the channel that the statement has already opened.
            effects = self._effects.after(chain.from_iterable(parts), item)
            if effects & noticed and (parts[-1] or self._runs_code(item)):
                parts.append([])
                shown = False
            parts[-1].append(item)
            shown |= item.kind in _SHOWING
        return [tuple(part) for part in parts]

    def _arguments(self, items: Items) -> list[py.Expr]:
        arguments: list[py.Expr] = []
        for item in items:
            match item.kind, item.arguments, arguments[-1:]:
                case "VALUE", (tree.Text(text),), _:
                    arguments += _with_colours(text)
                case "VALUE", (value,), _:
                    arguments.append(self._write.value(value))
                case ",", _, _:
                    arguments.append(py.zx("COMMA"))
                case "'", _, [py.Constant(str(text))]:
                    arguments[-1] = py.Constant(text + "\n")
                case "'", _, _:
                    arguments.append(py.Constant("\n"))
                case _:
                    arguments.append(
                        py.helper(item_name(item), *self._write.values(item.arguments))
                    )
        return arguments


def item_name(item: tree.Item) -> str:
    """The name of the helper that makes the item, or of the argument that takes its value."""
    return "stream" if item.kind == "#" else item.kind.lower()


def _settings(earlier: list[py.Expr], following: list[py.Expr]) -> list[py.Expr]:
    """The earlier items that are still in force when the following ones begin to print."""
    calls = [item for item in earlier if _setting(item)]
    opening = list(takewhile(_setting, following))
    if not all(map(_is_simple_colour, calls + opening)):
        return calls
    latest = {_setting(call): call for call in calls}
    return [call for name, call in latest.items() if name not in map(_setting, opening)]


def _setting(item: py.Expr) -> str:
    return name if (name := py.helper_name(item)) in _SETTINGS else ""


def _is_simple_colour(item: py.Expr) -> bool:
    """True for a constant colour other than 8 and 9, whose effect depends on what came before."""
    match item:
        case py.Call(py.Attribute(_, name), [py.Constant(int(value))]):
            return name != "stream" and value < 8
    return False


def _semicolon() -> py.Keyword:
    return py.Keyword("end", py.Constant(""))


def _more() -> py.Keyword:
    return py.Keyword("more", py.Constant(True))


def _with_colours(text: str) -> list[py.Expr]:
    """A literal, with each colour code typed into it as the item that does the same."""
    pieces: list[py.Expr] = []
    for position, piece in enumerate(
        _COLOUR_CODE.split(text) if _PLAIN.fullmatch(text) else [text]
    ):
        if position % 2:
            colour, value = SPECTRUM.encode(piece)
            pieces.append(py.helper(_COLOURS[colour - 16], py.Constant(value)))
        elif piece or not text:
            pieces.append(py.Constant(piece))
    return pieces
