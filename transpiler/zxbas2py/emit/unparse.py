"""A Python tree as text, with a statement to a row, and the call to black that lays it out."""

import re
import textwrap
from collections.abc import Iterable, Sequence

from zxbas2py.emit import python as py

_WIDTH, _INDENT = 88, "    "
# black would give each item of a long list a row to itself.
_KEEP_LAYOUT, _FREE_LAYOUT = "# fmt: off", "# fmt: on"
_LITERAL = py.Constant | py.Unary

# The levels of precedence, loosest first.
_CONDITIONAL, _OR, _AND, _NOT, _COMPARISON, _SUM, _PRODUCT, _SIGN, _POWER, _ATOM = range(10)
COMPARISONS = ("==", "!=", "<", ">", "<=", ">=", "in", "not in")
_OPERATORS = {
    "or": _OR,
    "and": _AND,
    **dict.fromkeys(COMPARISONS, _COMPARISON),
    **dict.fromkeys(("+", "-"), _SUM),
    **dict.fromkeys(("*", "/", "//", "%"), _PRODUCT),
    "**": _POWER,
}


def unparse(docstring: str, body: py.Suite) -> str:
    rows, follows_constant = [_docstring(docstring)], False
    for statement in body:
        # Black sets definitions apart. The title stays close to the docstring.
        is_apart = isinstance(statement, py.Comments | py.If) and statement is not body[0]
        is_constant = isinstance(statement, py.Assign) and isinstance(statement.value, _LITERAL)
        rows += [""] * (1 + is_apart - (is_constant and follows_constant))
        follows_constant = is_constant
        rows += _rows(statement, "") + [""] * is_apart
    return "\n".join(rows) + "\n"


def formatted(source: str) -> str:
    """The one call to black, which has no stable API."""
    import black  # slow to import, and a module that is only run is never formatted

    mode = black.Mode({black.mode.TargetVersion.PY311}, line_length=_WIDTH)
    return black.format_str(source, mode=mode)


# Statements


def _suite(suite: Sequence[py.Statement], indent: str) -> list[str]:
    rows = [row for statement in suite for row in _rows(statement, indent + _INDENT)]
    return rows or [indent + _INDENT + "pass"]


def _rows(statement: py.Statement, indent: str, prefix: str = "") -> list[str]:
    comments = [f"{indent}# {comment}".rstrip() for comment in statement.comments]
    if isinstance(statement, py.Comments):
        return comments
    rows = [indent + prefix + _first_row(statement) + _marker(statement)]
    match statement:
        case py.Assign(_, py.List() as items, filled=True) | py.Entry(_, items):
            rows = _filled(rows[0], items, indent)
        case py.Assign(_, py.Call(_, [*_, py.Keyword(_, py.List() as items)]), filled=True):
            rows = _filled(rows[0], items, indent)
        case py.Table(_, entries):
            rows += [*_suite(entries, indent), indent + "}"]
        case py.If(_, body, [py.If() as chained]):
            rows += _suite(body, indent) + _rows(chained, indent, "el")
        case py.If() | py.For() if statement.otherwise:
            rows += _suite(statement.body, indent)
            rows += [indent + "else:", *_suite(statement.otherwise, indent)]
        case py.Function() | py.Class() if statement.docstring:
            text = _docstring(statement.docstring)
            wrapped = textwrap.wrap(text, _WIDTH - len(_INDENT), break_on_hyphens=False)
            rows += [_INDENT + row for row in wrapped] + [""] * isinstance(statement, py.Class)
            rows += _suite(statement.body, indent)
        case _ if hasattr(statement, "body"):
            rows += _suite(statement.body, indent)
    if rows[1:] and isinstance(statement, py.Assign | py.Table):
        rows = [indent + _KEEP_LAYOUT, *rows, indent + _FREE_LAYOUT]
    return comments + rows


def _first_row(statement: py.Statement) -> str:
    match statement:
        case py.Evaluate(value):
            return expression(value)
        case py.Assign(target, value, operator, annotation):
            return f"{_annotated(_bare(target), annotation)} {operator}= {_bare(value)}"
        case py.If(test):
            return f"if {expression(test)}:"
        case py.Return(value):
            return f"return {_bare(value)}" if value else "return"
        case py.While(test):
            return f"while {expression(test)}:"
        case py.For(target, values):
            return f"for {expression(target)} in {expression(values)}:"
        case py.With(manager):
            return f"with {expression(manager)}:"
        case py.Verbatim(text):
            return text
        case py.Match(subject):
            return f"match {expression(subject)}:"
        case py.Case(patterns, _, guard):
            condition = f" if {expression(guard)}" if guard else ""
            return f"case {' | '.join(map(expression, patterns))}{condition}:"
        case py.Declare(name, annotation, default):
            return f"{name}: {annotation}" + (f" = {expression(default)}" if default else "")
        case py.Function(name, parameters, results):
            returns = f"tuple[{', '.join(results)}]" if results[1:] else "".join(results) or "None"
            return f"def {name}({', '.join(map(_first_row, parameters))}) -> {returns}:"
        case py.Class(name, base):
            return f"class {name}({base}):"
        case py.Table(name, _, annotation):
            return _annotated(name, annotation) + " = {"
        case py.Entry(key, items):
            return f"{key}: {expression(items)},"
    raise TypeError(statement)


def _marker(statement: py.Statement) -> str:
    if isinstance(statement, py.Declare) and statement.remark:
        return f"  # {statement.remark}"
    if statement.place and statement.closing:
        return f"  # {statement.place} to {statement.closing}"
    if statement.closing:
        return f"  # to {statement.closing}"
    return f"  # {statement.place}" if statement.place and type(statement) is not py.Entry else ""


def _docstring(text: str) -> str:
    shown = "".join(c if c.isprintable() and c not in '\\"' else "?" for c in text)
    return f'"""{shown}"""'


def _annotated(name: str, annotation: str) -> str:
    return f"{name}: {annotation}" if annotation else name


def _filled(whole: str, last_list: py.List, indent: str) -> list[str]:
    """The row if it fits, and otherwise with its last list on as few rows as it can take."""
    if len(whole) <= _WIDTH:
        return [whole]
    texts = [expression(item) for item in last_list.items]
    before, _, after = whole.rpartition(f"[{', '.join(texts)}]")
    rows: list[str] = []
    for text in texts:
        if rows and len(rows[-1]) + len(text) + 2 <= _WIDTH:
            rows[-1] += f" {text},"
        else:
            rows.append(f"{indent}{_INDENT}{text},")
    return [before + "[", *rows, f"{indent}]{after}"]


# Expressions


def expression(expr: py.Expr) -> str:
    match expr:
        case py.Name():
            return expr.name
        case py.Paragraph(str(text)):
            return " ".join(map(_quoted, re.findall("[^\n]{1,32}\n*|\n+", text)))
        case py.Constant(value, spelling):
            return spelling or (_quoted(value) if isinstance(value, str) else repr(value))
        case py.Attribute(owner, name):
            return f"{_operand(owner, _ATOM)}.{name}"
        case py.Call(function, arguments, spread):  # after a last comma, black spreads them
            return f"{expression(function)}({_list(arguments)}{',' * spread})"
        case py.Binary():
            return _binary(expr)
        case py.Subscript(whole, index):
            return f"{_operand(whole, _ATOM)}[{_bare(index)}]"
        case py.Keyword(name, argument):
            return f"{name}={expression(argument)}"
        case py.Unary("-", operand):
            return f"-{_operand(operand, _POWER)}"
        case py.Unary(_, operand):
            return f"not {_operand(operand, _NOT)}"
        case py.Slice(start, stop):
            return ":".join(expression(bound) if bound else "" for bound in (start, stop))
        case py.Conditional(test, then, otherwise):
            return f"{_operand(then, _OR)} if {_operand(test, _OR)} else {_operand(otherwise, _OR)}"
        case py.Lambda(body, parameter):
            return f"lambda {parameter}".rstrip() + f": {expression(body)}"
        case py.Tuple(items):
            return f"({_list(items)},)" if len(items) == 1 else f"({_list(items)})"
        case py.List(items):
            return f"[{_list(items)}]"
        case py.Dict(keys, values):
            pairs = zip(map(expression, keys), map(expression, values), strict=True)
            return "{" + ", ".join(f"{key}: {item}" for key, item in pairs) + "}"
    raise TypeError(expr)


def _precedence(expr: py.Expr) -> int:
    match expr:
        case py.Binary(_, operator):
            return _OPERATORS[operator]
        case py.Constant(int(number) | float(number)) if number < 0:
            return _SIGN
        case py.Unary(operator):
            return _SIGN if operator == "-" else _NOT
        case py.Conditional() | py.Lambda():
            return _CONDITIONAL
    return _ATOM


def _operand(expr: py.Expr, least: int) -> str:
    return expression(expr) if _precedence(expr) >= least else f"({expression(expr)})"


def _binary(expr: py.Binary) -> str:
    own = _OPERATORS[expr.operator]
    if own <= _AND:  # the brackets in `a or (b and c)` are needless, but few readers are sure of it
        sides = (expr.left, expr.right)
        left, right = (_NOT if _precedence(side) != own else own for side in sides)
    else:  # left to right, except that comparisons must not chain by chance
        left, right = own + (own in (_COMPARISON, _POWER) and not expr.chained), own + 1
    return f"{_operand(expr.left, left)} {expr.operator} {_operand(expr.right, right)}"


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
