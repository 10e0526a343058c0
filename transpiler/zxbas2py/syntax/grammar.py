"""The grammar of one statement. Its actions only build nodes; `checks` looks at types and counts.

Each rule is set by a decorator rather than a docstring, so it survives `python -OO`.
"""

from collections.abc import Callable
from typing import Any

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


class Grammar:
    """A terminal's value is its Token."""

    tokens = TOKENS
    precedence = _precedence()
    start = "statement"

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

    @rule("statement", "IF expr THEN")
    def p_if(self, word: Token, condition: tree.Expr, _: Token) -> tree.Statement:
        return tree.Command("IF", (condition,), at=word.at)

    @rule("statement", "FOR NAME '=' expr TO expr", "FOR NAME '=' expr TO expr STEP expr")
    def p_for(self, _: Token, name: Token, *rest: Any) -> tree.Statement:
        first, limit, step = (*rest[1::2], tree.Number(1))[:3]
        return tree.For(name.value, first, limit, step, at=name.at)

    @rule("statement", "NEXT NAME")
    def p_next(self, _: Token, name: Token) -> tree.Statement:
        return tree.Next(name.value, at=name.at)

    @rule("statement", "DIM name '(' exprs ')'")
    def p_dim(self, _: Token, name: Token, *rest: Any) -> tree.Statement:
        return tree.Dim(_array(name), tuple(rest[1]), at=name.at)

    @rule("statement", "DEF name '(' ')' '=' expr", "DEF name '(' names ')' '=' expr")
    def p_def(self, _: Token, name: Token, *rest: Any) -> tree.Statement:
        parameters = rest[1] if isinstance(rest[1], list) else []
        return tree.DefFn(name.value, tuple(p.value for p in parameters), rest[-1], at=name.at)

    @rule("statement", "PRINT items", "INPUT asks")
    def p_print(self, word: Token, items: list[tree.Item]) -> tree.Statement:
        return tree.Print(word.value, tuple(items), at=word.at)

    @rule("statement", "COMMAND", "COMMAND exprs", "COLOUR exprs", "DATA exprs", "SOUND pairs")
    def p_command(self, word: Token, arguments: Any = ()) -> tree.Statement:
        return tree.Command(word.value, tuple(arguments), at=word.at)

    @rule("statement", "GRAPHIC colours exprs")
    def p_graphic(self, word: Token, colours: Any, arguments: Any) -> tree.Statement:
        return tree.Command(word.value, tuple(arguments), tuple(colours), at=word.at)

    @rule("statement", "LIST", "LIST expr", "LIST stream", "LIST stream separator expr")
    def p_list(self, word: Token, *rest: Any) -> tree.Statement:
        line = tuple(part for part in rest if isinstance(part, tree.Expr))
        stream = tuple(part for part in rest[:1] if isinstance(part, tree.Item))
        return tree.Command(word.value, line, stream, at=word.at)

    @rule(
        "statement",
        "TAPE expr",
        "TAPE expr LINE exprs",
        "TAPE expr CODE",
        "TAPE expr CODE exprs",
        "TAPE expr SCREEN",
        "TAPE expr DATA array",
    )
    def p_tape(self, word: Token, name: tree.Expr, *rest: Any) -> tree.Statement:
        keyword = f"{word.value} {rest[0].value}" if rest else word.value
        return tree.Command(keyword, (name, *(rest[1] if rest[1:] else ())), at=word.at)

    @rule("array", "name '(' ')'")
    def p_array(self, name: Token, *_: Token) -> list[tree.Expr]:
        return [tree.Variable(_array(name), at=name.at)]

    @rule("statement", "ONERR COMMAND", "ONERR COMMAND expr", "ONERR RESET")
    def p_on_err(self, word: Token, action: Token, *line: tree.Expr) -> tree.Statement:
        return tree.Command(f"ON ERR {action.value}", line, at=word.at)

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
    def p_pairs(self, *parts: Any) -> list[tree.Expr]:
        return [*(parts[0] if parts[3:] else ()), parts[-3], parts[-1]]

    @rule("colours", "", "colours colour ';'", "colours colour ','")
    def p_colours(self, *parts: Any) -> list[tree.Item]:
        return [*parts[0], parts[1]] if parts else []

    # Items of PRINT and INPUT

    @rule("items", "item", "items separator item")
    @rule("asks", "ask", "asks separator ask")
    def p_items(self, items: list[tree.Item], *rest: Any) -> list[tree.Item]:
        if rest:
            items += [rest[0], *rest[1]]
        return items

    @rule("separator", "';'", "','", '"\'"')
    def p_separator(self, sign: Token) -> tree.Item:
        return tree.Item(sign.value, at=sign.at)

    @rule("item", "", "colour", "stream")
    def p_item(self, *item: tree.Item) -> list[tree.Item]:
        return list(item)

    @rule("item", "expr")
    def p_value_item(self, value: tree.Expr) -> list[tree.Item]:
        return [tree.Item("VALUE", (value,), at=value.at)]

    @rule("item", "AT expr ',' expr", "TAB expr")
    def p_position(self, word: Token, *rest: Any) -> list[tree.Item]:
        return [tree.Item(word.value, rest[::2], at=word.at)]

    @rule("colour", "COLOUR expr")
    def p_colour(self, word: Token, value: tree.Expr) -> tree.Item:
        return tree.Item(word.value, (value,), at=word.at)

    @rule("stream", "'#' expr")
    def p_stream(self, sign: Token, value: tree.Expr) -> tree.Item:
        return tree.Item("#", (value,), at=sign.at)

    @rule("ask", "asked", "LINE asked")
    def p_ask(self, *parts: Any) -> list[tree.Item]:
        return [tree.Item("LINE" if parts[1:] else "ASK", parts[-1:], at=parts[-1].at)]

    # Expressions

    @rule("name", "NAME", "STRING_NAME")
    @rule("optional", "", "expr")
    @rule("expr", "target", "operand")
    def p_unchanged(self, part: Any = None) -> Any:
        return part

    @rule("target", "NAME", "NAME '(' subscripts ')'", "STRING_NAME", "element")
    @rule("asked", "ASKED", "ASKED '(' subscripts ')'", "STRING_ASKED", "asked_element")
    def p_variable(self, name: Token | tree.Expr, *rest: Any) -> tree.Expr:
        if isinstance(name, tree.Expr):
            return name
        if rest:
            return tree.Element(_array(name), tuple(rest[1]), at=name.at)
        return tree.Variable(name.value, at=name.at)

    @rule("element", "STRING_NAME brackets", "element brackets")
    @rule("asked_element", "STRING_ASKED brackets", "asked_element brackets")
    def p_element(self, text: Token | tree.Expr, subscripts: list[tree.Expr]) -> tree.Expr:
        if isinstance(text, Token):
            return tree.Element(text.value, tuple(subscripts), at=text.at)
        if subscripts[1:]:
            raise Malformed("a slice takes one subscript", subscripts[1].at)
        return tree.Slice(text, subscripts[0], at=text.at)

    @rule("brackets", "'(' ')'", "'(' subscripts ')'")
    def p_brackets(self, opening: Token, *rest: Any) -> list[tree.Expr]:
        return list(rest[0]) if rest[1:] else [tree.Span(None, None, at=opening.at)]

    @rule("brackets", "'(' subscripts ',' ')'")
    def p_open_slice(self, _: Token, rows: list[tree.Expr], comma: Token, __: Token) -> Any:
        """As `a$()` is all of a string, so `a$(1,)` is all of a row."""
        return [*rows, tree.Span(None, None, at=comma.at)]

    @rule("subscript", "expr", "optional TO optional")
    def p_subscript(self, first: Any, *rest: Any) -> Any:
        return tree.Span(first, rest[1], at=rest[0].at) if rest else first

    @rule("expr", *(f"expr {sign} expr" for sign in ("OR", "AND", "COMPARE", *map(repr, "=+-*/^"))))
    def p_binary(self, left: tree.Expr, sign: Token, right: tree.Expr) -> tree.Expr:
        return tree.Binary(sign.value, left, right, at=left.at)

    @rule("expr", "FUNCTION expr", "CODE expr", "NOT expr", "'-' expr %prec NEGATE")
    def p_prefix(self, word: Token, operand: tree.Expr) -> tree.Expr:
        return tree.Apply(word.value, (operand,), at=word.at)

    @rule("expr", "INKEY '#' expr %prec FUNCTION")
    def p_inkey_stream(self, word: Token, _: Token, stream: tree.Expr) -> tree.Expr:
        return tree.Apply(word.value, (stream,), at=word.at)

    @rule("expr", "'+' expr %prec FUNCTION")
    def p_plus(self, _: Token, operand: tree.Expr) -> tree.Expr:
        return operand

    @rule("operand", "NUMBER", "TEXT")
    def p_literal(self, literal: Token) -> Any:
        return literal.value

    @rule("operand", "'(' expr ')'")
    @rule("ask", "item", "PROMPT items ')'")
    def p_group(self, *parts: Any) -> Any:
        return parts[len(parts) // 2]

    @rule("operand", "operand '(' ')'", "operand '(' subscript ')'")
    def p_slice(self, text: tree.Expr, opening: Token, *rest: Any) -> tree.Expr:
        return tree.Slice(text, rest[0] if rest[1:] else tree.Span(None, None), at=text.at)

    @rule(
        "operand", "CONSTANT", "INKEY", "PAIR '(' expr ',' expr ')'", "SCREEN '(' expr ',' expr ')'"
    )
    def p_apply(self, word: Token, *rest: Any) -> tree.Expr:
        return tree.Apply(word.value, rest[1::2], at=word.at)

    @rule("operand", "FN name '(' ')'", "FN name '(' exprs ')'")
    def p_fn(self, word: Token, name: Token, *rest: Any) -> tree.Expr:
        return tree.Fn(name.value, tuple(rest[1]) if rest[2:] else (), at=word.at)


class Malformed(Exception):
    """A statement fails the syntax check at an offset in its line."""

    def __init__(self, problem: str, at: int) -> None:
        super().__init__(problem)
        self.problem, self.at = problem, at
