"""Parses lines of codes into statements. A statement with bad syntax becomes Nonsense."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from functools import cache, partial
from itertools import accumulate
from types import SimpleNamespace
from typing import Any

from ply import yacc

from zxbas2py.errors import TranslationError
from zxbas2py.sources.program import Line
from zxbas2py.syntax import tree
from zxbas2py.syntax.checks import check
from zxbas2py.syntax.grammar import Grammar, Malformed, Unexpected
from zxbas2py.syntax.lexer import Lexer, Token
from zxruntime.language.dialects import Dialect
from zxruntime.language.keywords import KEYWORDS

MOST_BRACKETS = 100
MOST_CHAINED = 2000  # CPython cannot compile an expression much deeper than this
_MOST_SALVAGES = 24  # the commas nearest a fault may be inside its own item
_DATA, _FAILING = Token("DATA", "DATA", 0), tree.Apply("NONSENSE")
_WITHOUT_OPERANDS = [word for word, keyword in KEYWORDS.items() if keyword.forms == ("",)]

# What to call each token that may come next. Each stands for all that can come where it can.
_EXPECTED = {
    "LET": "a keyword such as PRINT or LET",
    "NUMBER": "an expression",
    "NAME": "a variable",
    "ASKED": "a variable",
    "*": "an operator",
    **{word: word for word in ("THEN", "TO", "STEP")},
    **{sign: f"'{sign}'" for sign in "=(),;"},
    "$end": "the end of the statement",
}
# A sign straight after one of these keywords makes it another device's command.
_DEVICE_WORDS = ("SAVE", "LOAD", "VERIFY", "MERGE", "CAT", "ERASE", "FORMAT", "LET", "FOR")
_DEVICES = {"!": "the 128K's RAM disk", "/": "the Oliger disk system", "*": "a Microdrive"}
_IMPLIED = {"NUMBER": ("NAME", "ASKED", "("), "*": ("=", "("), "LET": ("$end",)}


@cache
def _tables() -> Any:
    return yacc.yacc(module=Grammar(), debug=False, write_tables=False, errorlog=yacc.NullLogger())


class Parser:
    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self._lexer = Lexer(dialect)
        self._keywords = list(dialect.charset.keywords.values())
        self._commands = self._keywords[self._keywords.index("STEP") + 1 :]

    def line(self, line: Line) -> tree.ParsedLine:
        statements, offsets = [], [0]
        for tokens, end in self._lexer.statements(line.codes):
            statement: tree.Statement
            try:
                statement = self._statement(tokens, end)
            except Malformed as fault:
                instead = self._salvage(tokens, fault, line.codes[:end])
                statement = tree.Nonsense(fault.problem, instead, at=fault.at)
            except TranslationError as error:
                raise TranslationError(f"line {line.number}: {error}") from None
            statements.append(statement)
            offsets.append(end if tokens and tokens[-1].type == "THEN" else end + 1)
        return tree.ParsedLine(line.number, line.codes, tuple(statements), tuple(offsets[:-1]))

    def expression(self, text: str) -> tree.Expr | None:
        """What VAL would evaluate, or None if it would give a report."""
        tokens = self._lexer.scan(self.dialect.charset.encode(text))
        try:
            parsed = self._statement([_DATA, *tokens], len(text))
        except (Malformed, TranslationError):
            return None
        assert isinstance(parsed, tree.Command)
        return parsed.arguments[0] if len(parsed.arguments) == 1 else None

    def _statement(self, tokens: list[Token], end: int) -> tree.Statement:
        steps = ((token.type in ("(", "PROMPT")) - (token.type == ")") for token in tokens)
        if len(tokens) > MOST_BRACKETS and max(accumulate(steps)) > MOST_BRACKETS:
            raise TranslationError(f"brackets are nested more than {MOST_BRACKETS} deep")
        feed = iter([SimpleNamespace(type=token.type, value=token) for token in tokens])
        lexer = SimpleNamespace(token=partial(next, feed, None))
        try:
            statement: tree.Statement = _tables().parse(lexer=lexer)
        except Unexpected as fault:
            raise self._explain(tokens, fault.args[0], end) from None
        if len(tokens) > MOST_CHAINED and _depth(statement) > MOST_CHAINED:
            raise TranslationError(f"an expression chains more than {MOST_CHAINED:,} operations")
        check(statement, self.dialect)
        return statement

    def _salvage(
        self, tokens: list[Token], fault: Malformed, codes: bytes
    ) -> tuple[tree.Statement, ...]:
        """A running ROM checks no syntax ahead, so it carries out what comes before the fault."""
        first = tokens[0]
        if first.type == "DEF":
            return (tree.Rem(codes[first.at :]),)
        good, count = self._complete_part(tokens, fault.at)
        if first.type == "DATA":
            items = good.arguments if isinstance(good, tree.Command) else ()
            return (tree.Command("DATA", (*items, _FAILING)),)
        rest = tokens[count:]
        call = self._code_call([token for token in rest if token.at < fault.at])
        # RETURN comes back to the next statement, and a ZX81 always goes to the next line.
        skips_junk = first.value == "GO SUB" or not self.dialect.counts_statements
        if good and skips_junk and not call and not _is_separator(tokens[count - 1]):
            return (good,)
        tail = tree.Nonsense(fault.problem, is_tail=True, at=rest[0].at if rest else fault.at)
        if call and isinstance(good, tree.Print):
            good = replace(good, items=(*good.items, call))
        elif call:
            good = tree.Print("PRINT", (call,))
        return (good, tail) if good else ()

    def _complete_part(self, tokens: list[Token], fault: int) -> tuple[tree.Statement | None, int]:
        """The longest statement that ends at the fault or at a separator, and its token count."""
        most = sum(token.at < fault for token in tokens)
        ends = [n for n in range(2, most + 1) if any(map(_is_separator, tokens[n - 1 : n + 1]))]
        if most > 1 or most and tokens[0].value in _WITHOUT_OPERANDS:
            ends.append(most)
        for count in reversed(ends[-_MOST_SALVAGES:]):
            with suppress(Malformed):
                return self._statement(tokens[:count], fault), count
        return None, 0

    def _code_call(self, tokens: list[Token]) -> tree.Item | None:
        """A USR runs as soon as its operand ends, even if the rest of the expression is junk."""
        start = next((n for n, token in enumerate(tokens) if token.value == "USR"), len(tokens))
        for end in range(min(len(tokens), start + _MOST_SALVAGES), start + 1, -1):
            with suppress(Malformed):
                match self._statement([_DATA, *tokens[start:end]], 0):
                    case tree.Command(_, (call,)):
                        return tree.Item("VALUE", (tree.Binary("+", call, _FAILING),))
        return None

    def _explain(self, tokens: list[Token], found: Token | None, end: int) -> Malformed:
        if found and found.type == "BAD":
            return Malformed(found.value, found.at)
        device = _DEVICES.get(found.type) if found and tokens[0].value in _DEVICE_WORDS else None
        if found and device and found is tokens[1]:
            problem = f"{tokens[0].value} {found.type} needs {device}, which is not supported"
            return Malformed(problem, found.at)
        before = tokens[: tokens.index(found)] if found else tokens
        kinds = [token.type for token in before]
        possible = [kind for kind in _EXPECTED if _is_viable_prefix([*kinds, kind])]
        implied = {other for kind in possible for other in _IMPLIED.get(kind, ())}
        *most, last = [_EXPECTED[kind] for kind in possible if kind not in implied] or ["a keyword"]
        problem = f"expected {', '.join(most)} or {last}" if most else f"expected {last}"
        hint = next(self._hints(tokens, len(before), possible), None)
        return Malformed(
            f"{problem}; did you mean {hint}?" if hint else problem, found.at if found else end
        )

    def _hints(self, tokens: list[Token], place: int, expected: list[str]) -> Iterator[str]:
        """Keywords that a name at or just before the fault may be a typo for."""
        for token in reversed(tokens[max(place - 1, 0) : place + 1]):
            if token.type.endswith(("NAME", "ASKED")):
                # Spaces are gone, so a typo may have run into a name or a number beside it.
                word = token.value.upper()
                parts = [word, word.rstrip("0123456789"), word[:5], word[:4], word[1:], word[:3]]
                fitting = self._commands if place == 0 else self._keywords
                if word == "END" and place == 0:
                    yield "STOP"
                for keywords in [k for k in self._keywords if k in expected], fitting:
                    for part in (part for part in parts if len(part) > 1):
                        yield from get_close_matches(part, keywords, 1, 0.74)
        if place == 0 and tokens[0].type.endswith("NAME") and any(t.type == "=" for t in tokens):
            yield f"LET {tokens[0].value}"


def _is_separator(token: Token) -> bool:
    return token.type in (";", ",", "'")


def _is_viable_prefix(kinds: list[str]) -> bool:
    """True if these tokens are a viable prefix of a statement."""
    tables, states = _tables(), [0]
    for kind in kinds:
        while (action := tables.action[states[-1]].get(kind)) is not None and action < 0:
            production = tables.productions[-action]
            del states[len(states) - production.len :]
            states.append(tables.goto[states[-1]][production.name])
        if action is None:
            return False
        states.append(action)
    return True


def _depth(root: tree.Node) -> int:
    level, depth = [root], 0
    while level := [child for parent in level for child in tree.children(parent)]:
        depth += 1
    return depth
