"""A Python tree as text, with a statement to a row. Black then lays it out."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from enum import IntEnum, auto

from zxbas2py.emit import python as py

WIDTH, _INDENT = 88, "    "
# black would give each item of a long list a row to itself.
KEEP_LAYOUT, FREE_LAYOUT = "# fmt: off", "# fmt: on"
_LITERAL = py.Constant | py.Unary


class _Precedence(IntEnum):
    CONDITIONAL = auto()
    OR = auto()
    AND = auto()
    NOT = auto()
    COMPARISON = auto()
    BIT_OR = auto()
    SUM = auto()
    PRODUCT = auto()
    SIGN = auto()
    POWER = auto()
    ATOM = auto()


COMPARISONS = ("==", "!=", "<", ">", "<=", ">=", "in", "not in")
_OPERATORS = {
    "or": _Precedence.OR,
    "and": _Precedence.AND,
    **dict.fromkeys(COMPARISONS, _Precedence.COMPARISON),
    "|": _Precedence.BIT_OR,
    **dict.fromkeys(("+", "-"), _Precedence.SUM),
    **dict.fromkeys(("*", "/", "//", "%"), _Precedence.PRODUCT),
    "**": _Precedence.POWER,
}


def unparse(module: py.Module) -> str:
    rows, follows_constant = [_docstring(module.docstring)], False
    for statement in module.body:
        # Black sets definitions apart. The title stays close to the docstring.
        is_apart = isinstance(statement, py.Comments | py.If) and statement is not module.body[0]
        is_constant = isinstance(statement, py.Assign) and isinstance(statement.value, _LITERAL)
        rows += [""] * (1 + is_apart - (is_constant and follows_constant))
        follows_constant = is_constant
        _statement(statement, "", rows)
        rows += [""] * is_apart
    return "\n".join(rows) + "\n"


# Statements


def _suite(suite: Sequence[py.Statement], indent: str, rows: list[str]) -> None:
    for statement in suite:
        _statement(statement, indent + _INDENT, rows)
    if not suite:
        rows.append(indent + _INDENT + "pass")


def _statement(statement: py.Statement, indent: str, rows: list[str], if_word: str = "if") -> None:
    for comment in statement.comments:
        rows.append(f"{indent}# {comment}".rstrip())
    if isinstance(statement, py.Comments | py.Table | py.Entry | py.FilledAssign):
        _laid_out(statement, indent, rows)
        return
    rows.append(indent + _first_row(statement, if_word) + _marker(statement))
    match statement:
        case py.If(_, body, [py.If() as chained]):
            _suite(body, indent, rows)
            _statement(chained, indent, rows, "elif")
        case py.If() | py.For():
            _suite(statement.body, indent, rows)
            if statement.otherwise:
                rows.append(indent + "else:")
                _suite(statement.otherwise, indent, rows)
        case py.While() | py.With() | py.Match() | py.Case() | py.Function() | py.Class():
            if isinstance(statement, py.Function | py.Class) and statement.docstring:
                rows += _wrapped(_docstring(statement.docstring), indent + _INDENT)
                if isinstance(statement, py.Class):
                    rows.append("")
            _suite(py.inner_statements(statement), indent, rows)


def _first_row(statement: py.Statement, if_word: str = "if") -> str:
    match statement:
        case py.Evaluate(value):
            return expression(value)
        case py.Assign(target, value, operator):
            return f"{_bare(target)} {operator}= {_bare(value)}"
        case py.If(test):
            return f"{if_word} {expression(test)}:"
        case py.Return(value):
            return f"return {_bare(value)}" if value else "return"
        case py.While(test):
            return f"while {expression(test)}:"
        case py.For(target, values):
            return f"for {_bare(target)} in {expression(values)}:"
        case py.With(manager):
            return f"with {expression(manager)}:"
        case py.Break() | py.Continue():
            return type(statement).__name__.lower()
        case py.Match(subject):
            return f"match {expression(subject)}:"
        case py.Case(patterns, _, guard):
            condition = f" if {expression(guard)}" if guard else ""
            return f"case {' | '.join(map(expression, patterns))}{condition}:"
        case py.Declare(name, annotation, default):
            given = f" = {expression(default)}" if default else ""
            return f"{name}: {expression(annotation)}{given}"
        case py.Function(name, parameters, returns):
            return f"def {name}({', '.join(map(_first_row, parameters))}) -> {expression(returns)}:"
        case py.Class(name, base):
            return f"class {name}({expression(base)}):"
        case py.Import(name, package, alias):
            row = f"import {name} as {alias}" if alias else f"import {name}"
            return f"from {package} {row}" if package else row
    raise TypeError(statement)


def _marker(statement: py.Statement) -> str:
    if isinstance(statement, py.Declare) and statement.remark:
        return f"  # {statement.remark}"
    if statement.place and statement.closing:
        return f"  # {statement.place} to {statement.closing}"
    if statement.closing:
        return f"  # to {statement.closing}"
    return f"  # {statement.place}" if statement.place else ""


def _docstring(text: str) -> str:
    shown = "".join(c if c.isprintable() and c not in '\\"' else "?" for c in text)
    return f'"""{shown}"""'


def _wrapped(text: str, indent: str) -> list[str]:
    return [
        indent + row for row in textwrap.wrap(text, WIDTH - len(indent), break_on_hyphens=False)
    ]


def _laid_out(statement: py.Statement, indent: str, rows: list[str]) -> None:
    """The statements whose rows black must leave alone."""
    match statement:
        case py.Table(name, entries, annotation):
            rows += [indent + KEEP_LAYOUT, f"{indent}{_annotated(name, annotation)} = {{"]
            _suite(entries, indent, rows)
            rows += [indent + "}", indent + FREE_LAYOUT]
        case py.Entry(key, items):
            rows += _filled(f"{expression(key)}: [", items, "],", indent)
        case py.FilledAssign(target, call, values, annotation):
            start = _annotated(expression(target), annotation) + " = "
            if call:
                start += f"{expression(call.function)}({_list(call.arguments)}, values="
            end = "])" if call else "]"
            filled = _filled(start + "[", values, end + _marker(statement), indent)
            rows += [indent + KEEP_LAYOUT, *filled, indent + FREE_LAYOUT] if filled[1:] else filled


def _annotated(name: str, annotation: py.Expr | None) -> str:
    return f"{name}: {expression(annotation)}" if annotation else name


def _filled(opening: str, items: list[py.Expr], closing: str, indent: str) -> list[str]:
    """A list on one row if it fits, and otherwise on as few as it can."""
    texts = [expression(item) for item in items]
    whole = indent + opening + ", ".join(texts) + closing
    if len(whole) <= WIDTH:
        return [whole]
    rows: list[str] = []
    for text in texts:
        if rows and len(rows[-1]) + len(text) + 2 <= WIDTH:
            rows[-1] += f" {text},"
        else:
            rows.append(f"{indent}{_INDENT}{text},")
    return [indent + opening, *rows, indent + closing]


# Expressions


def expression(expr: py.Expr) -> str:
    match expr:
        case py.Name():
            return expr.name
        case py.Paragraph(str(text)):
            return " ".join(map(_quoted, re.findall("[^\n]{1,32}\n*|\n+", text)))
        case py.Constant():
            value = expr.value
            return _quoted(value) if isinstance(value, str) else expr.spelling or repr(value)
        case py.Attribute():
            return f"{_operand(expr.owner, _Precedence.ATOM)}.{expr.name}"
        case py.Call(function, arguments):
            comma = "," * isinstance(expr, py.Spread)  # black then gives each argument a row
            return f"{_operand(function, _Precedence.ATOM)}({_list(arguments)}{comma})"
        case py.Binary():
            return _binary(expr)
        case py.Subscript(whole, index):
            return f"{_operand(whole, _Precedence.ATOM)}[{_bare(index)}]"
        case py.Keyword(name, argument):
            return f"{name}={expression(argument)}"
        case py.Unary("-", operand):
            return "-" + _operand(operand, _Precedence.POWER)
        case py.Unary(word, operand):
            return f"{word} {_operand(operand, _Precedence.NOT)}"
        case py.Slice(start, stop):
            first, last = (expression(bound) if bound else "" for bound in (start, stop))
            return f"{first}:{last}"
        case py.Between(low, first, middle, second, high):
            a, b, c = (_operand(side, _Precedence.BIT_OR) for side in (low, middle, high))
            return f"{a} {first} {b} {second} {c}"
        case py.Conditional(test, then, otherwise):
            a, b, c = (_operand(part, _Precedence.OR) for part in (then, test, otherwise))
            return f"{a} if {b} else {c}"
        case py.Lambda(parameters, body):
            return f"lambda {', '.join(parameters)}".rstrip() + f": {expression(body)}"
        case py.Tuple(items):
            return f"({_list(items)},)" if len(items) == 1 else f"({_list(items)})"
        case py.List(items):
            return f"[{_list(items)}]"
        case py.Dict(keys, values):
            pairs = zip(map(expression, keys), map(expression, values), strict=True)
            return "{" + ", ".join(f"{key}: {item}" for key, item in pairs) + "}"
        case py.LongString(text):
            return f'"""{text}"""'
    raise TypeError(expr)


def _precedence(expr: py.Expr) -> _Precedence:
    match expr:
        case py.Binary(_, operator):
            return _OPERATORS[operator]
        case py.Constant(int(number) | float(number)) if number < 0:
            return _Precedence.SIGN
        case py.Unary(operator):
            return _Precedence.SIGN if operator == "-" else _Precedence.NOT
        case py.Between():
            return _Precedence.COMPARISON
        case py.Conditional() | py.Lambda():
            return _Precedence.CONDITIONAL
    return _Precedence.ATOM


def _operand(expr: py.Expr, least: int) -> str:
    return expression(expr) if _precedence(expr) >= least else f"({expression(expr)})"


def _binary(expr: py.Binary) -> str:
    own = _OPERATORS[expr.operator]
    if own <= _Precedence.AND:
        left, right = _connected(expr.left, own), _connected(expr.right, own)
    else:  # left to right, except that comparisons must not chain
        on_left = own + 1 if own in (_Precedence.COMPARISON, _Precedence.POWER) else own
        left, right = _operand(expr.left, on_left), _operand(expr.right, own + 1)
    return f"{left} {expr.operator} {right}"


def _connected(side: py.Expr, own: _Precedence) -> str:
    """A side of `and` or `or`. Some brackets are needless, but few readers are sure of it."""
    is_unclear = own is _Precedence.OR and _precedence(side) is _Precedence.AND
    return _operand(side, _Precedence.ATOM if is_unclear else own)


def _list(exprs: Iterable[py.Expr]) -> str:
    return ", ".join([expression(expr) for expr in exprs])


def _bare(expr: py.Expr) -> str:
    """The expression, in a position where a tuple needs no brackets."""
    return _list(expr.items) if isinstance(expr, py.Tuple) and expr.items[1:] else expression(expr)


def _quoted(text: str) -> str:
    """Characters that show stay as they are. The rest are escaped, so no text can become code."""
    quote = "'" if '"' in text and "'" not in text else '"'
    return quote + "".join("\\" + c if c == quote else _escaped(c) for c in text) + quote


def _escaped(character: str) -> str:
    if character == "\b":
        return "\\b"
    shows = character.isprintable() or "\U0001fb00" <= character <= "\U0001fbff"
    return character if shows and character != "\\" else character.encode("unicode_escape").decode()
