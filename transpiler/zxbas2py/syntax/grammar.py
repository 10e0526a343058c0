"""The grammar of one statement. Its actions only build nodes; `checks` looks at types and counts.

Each rule is set by a decorator rather than a docstring, so it survives `python -OO`.
"""

from collections.abc import Callable, Iterable
from typing import Any, NoReturn

from zxbas2py.syntax import tree
from zxbas2py.syntax.lexer import TOKENS, Token
from zxruntime.language.keywords import FUNCTION_PRIORITY, KEYWORDS, NEGATION_PRIORITY, OPERATORS

_Action = Callable[..., None]


def rule(name: str, *forms: str) -> Callable[[Callable[..., Any]], _Action]:
    """Make a PLY action of a function from the parts of a form to its value.

    Several rules can be stacked on one function.
    """

    def action_for(build: Callable[..., Any]) -> _Action:
        def action(self: object, p: Any) -> None:
            p[0] = build(self, *(symbol.value for symbol in p.slice[1:]))

        is_stacked = build.__name__ == action.__name__
        made = build if is_stacked else action
        made.__doc__ = f"{name} : " + "\n| ".join(forms) + f"\n{made.__doc__ or ''}"
        return made

    return action_for


def _precedence() -> list[tuple[str, ...]]:
    priorities = {keyword.token: keyword.priority for keyword in OPERATORS.values()}
    priorities |= {"NOT": KEYWORDS["NOT"].priority, "NEGATE": NEGATION_PRIORITY}
    priorities |= {"FUNCTION": FUNCTION_PRIORITY, "CODE": FUNCTION_PRIORITY}
    return [
        ("left", *(token for token, priority in priorities.items() if priority == level))
        for level in sorted(set(priorities.values()))
    ]


def _array(name: Token) -> str:
    return str(name.value if name.value.endswith("$") else name.value + "()")


def _nodes(parts: Iterable[Any], kind: type[tree.Node] = tree.Expr) -> tuple[Any, ...]:
    """The nodes of one kind among a form's parts, and in those parts that are lists."""
    lists = (part if isinstance(part, list) else [part] for part in parts)
    return tuple(node for nodes in lists for node in nodes if isinstance(node, kind))


class Grammar:
    """A terminal's value is its Token."""

    tokens = TOKENS
    precedence = _precedence()
    start = "statement"

    def p_error(self, found: Any) -> NoReturn:
        raise Unexpected(found and found.value)

    # Statements

    @rule("statement", "")
    def p_empty(self) -> tree.Statement:
        return tree.Command("")

    @rule("statement", "REM")
    def p_rem(self, rem: Token) -> tree.Statement:
        return tree.Rem(rem.value)

    @rule("statement", "LET target '=' expr")
    def p_let(self, let: Token, target: tree.Expr, _: Token, value: tree.Expr) -> tree.Statement:
        return tree.Let(target, value, at=let.at)

    @rule("statement", "FOR NAME '=' expr TO expr", "FOR NAME '=' expr TO expr STEP expr")
    def p_for(self, _: Token, name: Token, *rest: Any) -> tree.Statement:
        first, limit, step = (*_nodes(rest), tree.Number(1))[:3]
        return tree.For(name.value, first, limit, step, at=name.at)

    @rule("statement", "NEXT NAME")
    def p_next(self, _: Token, name: Token) -> tree.Statement:
        return tree.Next(name.value, at=name.at)

    @rule("statement", "DIM name '(' exprs ')'")
    def p_dim(self, _: Token, name: Token, *rest: Any) -> tree.Statement:
        return tree.Dim(_array(name), _nodes(rest), at=name.at)

    @rule("statement", "DEF name '(' ')' '=' expr", "DEF name '(' names ')' '=' expr")
    def p_def(self, _: Token, name: Token, *rest: Any) -> tree.Statement:
        parameters = rest[1] if isinstance(rest[1], list) else []
        return tree.DefFn(name.value, tuple(p.value for p in parameters), rest[-1], at=name.at)

    @rule("statement", "PRINT items", "INPUT asks")
    def p_print(self, word: Token, items: list[tree.Item]) -> tree.Statement:
        return tree.Print(word.value, tuple(items), at=word.at)

    @rule("statement", "COMMAND", "COMMAND exprs", "COLOUR exprs", "DATA exprs", "SOUND pairs")
    @rule("statement", "IF expr THEN", "GRAPHIC colours exprs", "TAPE expr")
    @rule("statement", "LIST", "LIST expr", "LIST stream", "LIST stream separator expr")
    def p_command(self, word: Token, *rest: Any) -> tree.Statement:
        return tree.Command(word.value, _nodes(rest), _nodes(rest, tree.Item), at=word.at)

    @rule("statement", "TAPE expr CODE", "TAPE expr CODE exprs", "TAPE expr SCREEN")
    @rule("statement", "TAPE expr LINE exprs", "TAPE expr DATA array")
    @rule("statement", "ONERR COMMAND", "ONERR COMMAND expr", "ONERR RESET")
    def p_two_words(self, *parts: Any) -> tree.Statement:
        first, second = (part for part in parts if isinstance(part, Token))
        return tree.Command(f"{first.value} {second.value}", _nodes(parts), at=first.at)

    @rule("array", "name '(' ')'")
    def p_array(self, name: Token, *_: Token) -> tree.Expr:
        return tree.Variable(_array(name), at=name.at)

    @rule("statement", "RESET", "RESET '*'", "RESET stream")
    def p_reset(self, word: Token, what: Any = None) -> tree.Statement:
        stream = what.arguments if isinstance(what, tree.Item) else ()
        return tree.Command("RESET #" if stream else "", stream, at=word.at)

    @rule("statement", "DELETE optional ',' optional")
    def p_delete(self, word: Token, first: Any, _: Token, last: Any) -> tree.Statement:
        return tree.Command("DELETE", (tree.Span(first, last),), at=word.at)

    # Lists

    @rule("exprs", "expr", "exprs ',' expr")
    @rule("names", "name", "names ',' name")
    @rule("subscripts", "subscript", "subscripts ',' subscript")
    def p_sequence(self, first: Any, *rest: Any) -> Any:
        if not rest:
            return [first]
        first.append(rest[-1])
        return first

    @rule("pairs", "expr ',' expr", "pairs ';' expr ',' expr")
    @rule("colours", "", "colours colour ';'", "colours colour ','")
    @rule("item", "", "position", "colour", "stream")
    def p_nodes(self, *parts: Any) -> list[tree.Node]:
        return list(_nodes(parts, tree.Node))

    # Items of PRINT and INPUT

    @rule("items", "item", "items separator item")
    @rule("asks", "ask", "asks separator ask")
    def p_items(self, items: list[tree.Item], *rest: Any) -> list[tree.Item]:
        if rest:
            sign, following = rest
            items += [tree.Item(sign.value, at=sign.at), *following]
        return items

    @rule("item", "expr")
    def p_value_item(self, value: tree.Expr) -> list[tree.Item]:
        return [tree.Item("VALUE", (value,), at=value.at)]

    @rule("position", "AT expr ',' expr", "TAB expr")
    @rule("colour", "COLOUR expr")
    @rule("stream", "'#' expr")
    def p_control(self, word: Token, *rest: Any) -> tree.Item:
        return tree.Item(word.value, _nodes(rest), at=word.at)

    @rule("ask", "asked", "LINE asked")
    def p_ask(self, *parts: Any) -> list[tree.Item]:
        return [tree.Item("LINE" if parts[1:] else "ASK", parts[-1:], at=parts[-1].at)]

    # Expressions

    @rule("name", "NAME", "STRING_NAME")
    @rule("separator", "';'", "','", '"\'"')
    @rule("optional", "", "expr")
    @rule("expr", "target", "operand")
    @rule("target", "element")
    @rule("asked", "asked_element")
    @rule("ask", "item")
    def p_unchanged(self, part: Any = None) -> Any:
        return part

    @rule("target", "NAME", "NAME '(' subscripts ')'", "STRING_NAME")
    @rule("asked", "ASKED", "ASKED '(' subscripts ')'", "STRING_ASKED")
    def p_variable(self, name: Token, *rest: Any) -> tree.Expr:
        if rest:
            return tree.Element(_array(name), _nodes(rest), at=name.at)
        return tree.Variable(name.value, at=name.at)

    @rule("element", "STRING_NAME brackets", "element brackets")
    @rule("asked_element", "STRING_ASKED brackets", "asked_element brackets")
    def p_element(self, text: Token | tree.Expr, subscripts: list[tree.Expr]) -> tree.Expr:
        if isinstance(text, Token):
            return tree.Element(text.value, tuple(subscripts), at=text.at)
        if subscripts[1:]:
            raise Malformed("a slice takes one subscript", subscripts[1].at)
        return tree.Slice(text, subscripts[0], at=text.at)

    @rule("brackets", "'(' ')'", "'(' subscripts ',' ')'")
    def p_open_slice(self, *parts: Any) -> list[tree.Expr]:
        """As `a$()` is all of a string, so `a$(1,)` is all of a row."""
        return [*_nodes(parts), tree.Span(None, None, at=parts[-2].at)]

    @rule("subscript", "expr", "optional TO optional")
    def p_subscript(self, first: Any, *rest: Any) -> Any:
        return tree.Span(first, rest[1], at=rest[0].at) if rest else first

    @rule("expr", *(f"expr {sign} expr" for sign in ("OR", "AND", "COMPARE", *map(repr, "=+-*/^"))))
    def p_binary(self, left: tree.Expr, sign: Token, right: tree.Expr) -> tree.Expr:
        return tree.Binary(sign.value, left, right, at=left.at)

    @rule("expr", "FUNCTION expr", "CODE expr", "NOT expr", "'-' expr %prec NEGATE")
    @rule("expr", "INKEY '#' expr %prec FUNCTION")
    @rule("operand", "CONSTANT", "INKEY")
    @rule("operand", "PAIR '(' expr ',' expr ')'", "SCREEN '(' expr ',' expr ')'")
    def p_apply(self, word: Token, *rest: Any) -> tree.Expr:
        return tree.Apply(word.value, _nodes(rest), at=word.at)

    @rule("operand", "NUMBER", "TEXT")
    def p_literal(self, literal: Token) -> Any:
        return literal.value

    @rule("operand", "'(' expr ')'")
    @rule("brackets", "'(' subscripts ')'")
    @rule("ask", "PROMPT items ')'")
    @rule("expr", "'+' expr %prec FUNCTION")
    def p_inner(self, opening: Token, inner: Any, *closing: Token) -> Any:
        return inner

    @rule("operand", "operand '(' ')'", "operand '(' subscript ')'")
    def p_slice(self, text: tree.Expr, opening: Token, *rest: Any) -> tree.Expr:
        return tree.Slice(text, rest[0] if rest[1:] else tree.Span(None, None), at=text.at)

    @rule("operand", "FN name '(' ')'", "FN name '(' exprs ')'")
    def p_fn(self, word: Token, name: Token, *rest: Any) -> tree.Expr:
        return tree.Fn(name.value, _nodes(rest), at=word.at)


class Unexpected(Exception):
    """The parser cannot take the token that is the argument, or None at the statement's end."""


class Malformed(Exception):
    """A statement fails the syntax check at an offset in its line."""

    def __init__(self, problem: str, at: int) -> None:
        super().__init__(problem)
        self.problem, self.at = problem, at
