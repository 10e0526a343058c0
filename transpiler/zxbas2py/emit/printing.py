"""PRINT and INPUT as calls.

PRINT AT 1,2; INK 2;"a","b"        zx.print_at(1, 2, "a\\tb", ink=zx.RED)

Python evaluates every argument before it prints any, so a statement is split before an item that
could fail, wait or look at the screen, if anything before it would show. The parts are ordinary
PRINTs that end in a semicolon and repeat the colours, wherever that is sure to do the same.
"""

from itertools import chain, takewhile

from zxbas2py.emit import python as py
from zxbas2py.emit.expressions import Expressions
from zxbas2py.ir.ops import Ask
from zxbas2py.syntax import tree
from zxbas2py.transform.idioms import printing
from zxbas2py.transform.idioms.printing import COLOURS, Items, leading_colours, picture_rows
from zxruntime.language.charsets import SPECTRUM
from zxruntime.language.keywords import KEYWORDS, Effect, words_that

_SEPARATORS = (";", ",", "'")
_SHOWING = ("VALUE", "TAB")
_CONTROL_CODES = SPECTRUM.characters[16:24]  # the colours, AT and TAB
_RUNNING_CODE = SPECTRUM.characters_for({"USR", "INKEY$", *words_that(Effect.EVALUATES)})
_SETTINGS = (*COLOURS, "#")  # the items that last until the end of their statement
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
        between = _more
        if parts and not is_prompt and (plain := self._as_statements([*parts, last])):
            parts, last, between = [part for part in plain[:-1] if part], plain[-1], _semicolon
        before = [self._call(function, part, between()) for part in parts]
        return [*map(py.Evaluate, [*before, self._call(function, last, *ending)])]

    def _call(self, function: str, items: Items, *ending: py.Expr) -> py.Call:
        """The call, with a PRINT's opening AT, colours and stream as arguments of their own."""
        if function != "print":
            return py.helper(function, *self._arguments(items), *ending)
        place, settings, items = self._opening(items)
        arguments = self._write.values(place) + self._arguments(items)
        keywords = [py.Keyword(item_name(s), self._write.value(*s.arguments)) for s in settings]
        is_still = place and not self._effects.of(*place) & Effect.ACTS
        if is_still and _more() not in ending and (rows := picture_rows(place, items))[1:]:
            arguments[2:] = map(py.Constant, rows)
            form = py.Spread if len(rows) >= printing.FEWEST_ROWS else py.Call
            return form(py.zx("print_rows"), [*arguments, *keywords, *ending])
        return py.helper("print_at" if place else "print", *arguments, *keywords, *ending)

    def _opening(self, items: Items) -> tuple[tuple[tree.Expr, ...], Items, Items]:
        """The operands of the first AT, the items that can be keywords, and the other items.

        The runtime takes the stream first, then the AT, and then the colours.
        """
        stream = items[:1] if items and items[0].kind == "#" else ()
        stream = stream if self._can_be_keywords(stream, items[1:]) else ()
        colours, rest = leading_colours(items[len(stream) :])
        place: tuple[tree.Expr, ...] = ()
        if rest and rest[0].kind == "AT" and all(self._commute(c, rest[0]) for c in colours):
            place, (colours, rest) = rest[0].arguments, leading_colours(colours + rest[1:])
        if self._can_be_keywords(colours, rest):
            return place, stream + colours, rest
        return place, stream, colours + rest

    def _commute(self, colour: tree.Item, at: tree.Item) -> bool:
        """True if the items can change places, since at most one of them can be refused."""
        value, row, column = map(self._write.facts.number, colour.arguments + at.arguments)
        is_colour = value.within(0, 9 if colour.kind in ("INK", "PAPER") else 1)
        is_cell = row.within(0, 21) and column.within(0, 31)
        return (is_colour or is_cell) and self._can_be_keywords((colour,), (at,))

    def _can_be_keywords(self, settings: Items, later: Items) -> bool:
        """True if no setting is made twice, and each can be evaluated after the later items."""
        kinds = [item.kind for item in settings + later]
        both_fail = self._effects.of(*settings) & self._effects.of(*later) & Effect.FAILS
        swaps = all(self._effects.can_swap(s, item) for s in settings for item in later)
        return swaps and not both_fail and all(kinds.count(s.kind) == 1 for s in settings)

    def _as_statements(self, parts: list[Items]) -> list[Items] | None:
        """The items of a PRINT for each part, if those can stand for the one statement."""
        if not self._dialect.counts_statements:  # a ZX81's PRINT has no colours and no stream
            return parts
        if any(self._may_change_channel(item) for part in parts for item in part):
            return None
        if not all(self._can_be_resumed(item) for part in parts[:-1] for item in part):
            return None
        found = parts[:1]
        for part in parts[1:]:
            if len(settings := _in_force(found[-1], part)) > _MOST_REPEATED:
                return None
            found.append((*settings, *part))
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
                return bool(printing.PLAIN.fullmatch(text))
            case "VALUE", (value,) if tree.is_string(value):
                return self._write.texts.characters(value).isdisjoint(_CONTROL_CODES)
        return item.kind not in _SETTINGS or not self._effects.of(item) & ~Effect.FAILS

    def ask(self, ask: Ask, *, prompt_apart: bool) -> tuple[py.Suite, py.Expr]:
        """What must be printed first, and the call that gives the answer."""
        *parts, last = self._parts(ask.prompt)
        if prompt_apart and self._dialect.counts_statements:
            parts, last = [*parts, last], ()
        kind = "line" if ask.is_line else "string" if ask.is_string else "number"
        answer = py.helper(f"input_{kind}", *self._arguments(last))
        if ask.more:
            answer.arguments.append(_more())
        return [py.Evaluate(self._call("prompt", part, _more())) for part in parts], answer

    def _parts(self, items: Items) -> list[Items]:
        parts: list[list[tree.Item]] = [[]]
        shown = False
        for item in printing.spelt_out(items):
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
            if item.kind == "VALUE":
                arguments.append(self._write.value(*item.arguments))
            else:
                arguments.append(py.helper(item_name(item), *self._write.values(item.arguments)))
        return arguments


def item_name(item: tree.Item) -> str:
    """The name of the helper that makes the item, or of the argument that takes its value."""
    return "stream" if item.kind == "#" else item.kind.lower()


def _in_force(earlier: Items, following: Items) -> list[tree.Item]:
    """The earlier settings that still hold when the following items begin to print."""
    settings = [item for item in earlier if item.kind in _SETTINGS]
    opening = list(takewhile(lambda item: item.kind in _SETTINGS, following))
    if not all(map(printing.is_simple_colour, settings + opening)):
        return settings
    latest = {item.kind: item for item in settings + opening}
    return [item for item in latest.values() if item not in opening]


def _semicolon() -> py.Keyword:
    return py.Keyword("end", py.Constant(""))


def _more() -> py.Keyword:
    return py.Keyword("more", py.Constant(True))
