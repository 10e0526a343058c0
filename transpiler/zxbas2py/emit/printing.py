"""PRINT and INPUT as calls.

PRINT AT 1,2; INK 2;"a","b"        zx.print_at(1, 2, "a\\tb", ink=zx.RED)

Python evaluates every argument before it prints any, so a statement is split before an item that
could fail, wait or look at the screen, if anything before it would show. The parts are ordinary
PRINTs that end in a semicolon and repeat the colours, wherever that is sure to do the same.
"""

from itertools import chain

from zxbas2py.emit import python as py
from zxbas2py.emit.expressions import Expressions
from zxbas2py.ir import items as plainest
from zxbas2py.ir.items import COLOURS, Items, leading_colours
from zxbas2py.ir.ops import Ask
from zxbas2py.syntax import tree
from zxruntime.language.charsets import SPECTRUM
from zxruntime.language.keywords import KEYWORDS, Effect, words_that

_SHOWING = ("VALUE", "TAB")
_CONTROL_CODES = SPECTRUM.characters[16:24]  # the colours, AT and TAB
_RUNNING_CODE = SPECTRUM.characters_for({"USR", "INKEY$", *words_that(Effect.EVALUATES)})
_SETTINGS = (*COLOURS, "#")  # the items that last until the end of their statement
_ASKING = ("prompt", "input_number", "input_string", "input_line")
_MOST_REPEATED = 3
_SEMICOLON, _MORE = py.Keyword("end", py.Constant("")), py.Keyword("more", py.Constant(True))


class Printing:
    def __init__(self, expressions: Expressions) -> None:
        self._write, self._effects = expressions, expressions.effects
        outline = expressions.facts.outline
        self._dialect, self._definitions = outline.dialect, outline.functions.values()

    def statement(self, statement: tree.Print) -> py.Suite:
        if statement.keyword == "INPUT":
            *parts, last = self._parts(plainest.spelt_out(statement.items))
            return self._calls("prompt", parts, _MORE) + self._calls("prompt", [last])
        function = KEYWORDS[statement.keyword].helper
        items, semicolon = plainest.with_ending(statement.items)
        *parts, last = self._parts(items)
        between = _MORE
        if parts and (plain := self._as_statements([*parts, last])):
            parts, last, between = [part for part in plain[:-1] if part], plain[-1], _SEMICOLON
        ending = [_SEMICOLON] if semicolon else []
        return self._calls(function, parts, between) + self._calls(function, [last], *ending)

    def _calls(self, function: str, parts: list[Items], *ending: py.Expr) -> py.Suite:
        return [py.Evaluate(self._call(function, part, *ending)) for part in parts]

    def _call(self, function: str, items: Items, *ending: py.Expr) -> py.Call:
        """The call, with a PRINT's opening AT, colours and stream as arguments of their own."""
        place, settings, items = self._opening(items) if function == "print" else ((), (), items)
        is_still = place and _MORE not in ending and not self._effects.of(*place) & Effect.ACTS
        is_picture = is_still and plainest.picture_rows(place, items)[1:]
        if place:
            function = "print_rows" if is_picture else "print_at"
        arguments = self._write.values(place) + self._arguments(items[::2] if is_picture else items)
        keywords = [py.Keyword(item_name(s), self._write.value(*s.arguments)) for s in settings]
        spread = bool(is_picture and items[4:])  # for three rows or more
        return py.Call(py.zx(function), [*arguments, *keywords, *ending], spread)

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
        clash = self._effects.of(*settings) and self._effects.of(*later)
        return not clash and all(kinds.count(item.kind) == 1 for item in settings)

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
            settings = [item for item in found[-1] if item.kind in _SETTINGS]
            found.append(plainest.without_idle_colours((*settings, *part)))
            if len(found[-1]) > len(part) + _MOST_REPEATED:
                return None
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
                return bool(plainest.PLAIN.fullmatch(text))
            case "VALUE", (value,) if tree.is_string(value):
                return self._write.texts.characters(value).isdisjoint(_CONTROL_CODES)
        return item.kind not in _SETTINGS or not self._effects.of(item) & ~Effect.FAILS

    def ask(self, ask: Ask, *, prompt_apart: bool) -> tuple[py.Suite, py.Expr]:
        """What must be printed first, and the call that gives the answer."""
        *parts, last = self._parts(plainest.spelt_out(ask.prompt))
        if prompt_apart and self._dialect.counts_statements:
            parts, last = [*parts, last], ()
        kind = "line" if ask.is_line else "string" if ask.is_string else "number"
        answer = self._call(f"input_{kind}", last, *[_MORE] * ask.more)
        return self._calls("prompt", parts, _MORE), answer

    def _parts(self, items: Items) -> list[Items]:
        parts: list[list[tree.Item]] = [[]]
        shown = False
        for item in items:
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
        return [
            self._write.value(*item.arguments)
            if item.kind == "VALUE"
            else py.helper(item_name(item), *self._write.values(item.arguments))
            for item in items
        ]


def item_name(item: tree.Item) -> str:
    """The name of the helper that makes the item, or of the argument that takes its value."""
    return "stream" if item.kind == "#" else item.kind.lower()


def with_forms(suite: py.Suite) -> py.Suite:
    """Put the calls that make up one INPUT in a `with zx.form():` block, and drop their `more`."""
    out: py.Suite = []
    start, calls = 0, list[py.Call]()
    for statement in suite:
        out.append(statement)
        if not (call := _asking(statement)):
            continue
        if not calls:
            start = len(out) - 1
        if _MORE in call.arguments:
            calls.append(call)
        elif calls:
            for unfinished in calls:
                unfinished.arguments.remove(_MORE)
            # The block begins by clearing the lower screen, which is all that an empty prompt does.
            body = [s for s in out[start:] if s != py.Evaluate(py.helper("prompt"), place=s.place)]
            out[start:] = [py.With(py.helper("form"), body, place=out[start].place)]
            calls = []
    return out


def _asking(statement: py.Statement) -> py.Call | None:
    if not isinstance(statement, py.Assign | py.Evaluate):
        return None
    calls = (node for node in py.walk(statement.value) if isinstance(node, py.Call))
    return next((call for call in calls if py.helper_name(call) in _ASKING), None)
