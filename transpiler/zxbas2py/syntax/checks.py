"""The part of the ROM's syntax check that the grammar leaves out: types, counts and names."""

from zxbas2py.syntax import tree
from zxbas2py.syntax.grammar import Malformed
from zxruntime.language.dialects import Dialect
from zxruntime.language.keywords import KEYWORDS, Keyword, forms_with

_COUNTS = ("nothing", "one value", "two values", "three values")


def check(statement: tree.Statement, dialect: Dialect) -> None:
    """Raise Malformed if the machine would not take the statement."""
    for found in tree.walk(statement):
        if isinstance(found, tree.Expr):
            _expression(found, dialect)
    match statement:
        case tree.Let(target, value):
            _expect(value, string=tree.is_string(target))
        case tree.Dim(name, sizes):
            _one_letter(name, "an array", statement.at)
            _numbers(*sizes)
        case tree.For(name, first, limit, step):
            _one_letter(name, "a loop's variable", statement.at)
            _numbers(first, limit, step)
        case tree.Next(name):
            _one_letter(name, "a loop's variable", statement.at)
        case tree.DefFn(name, parameters, body):
            for each in (name, *parameters):
                _one_letter(each, "a function or a parameter", statement.at)
            _expect(body, string=name.endswith("$"))
        case tree.Print(keyword, items):
            _items(items)
            is_one_variable = [item.kind for item in items] == ["ASK"]
            if keyword == "INPUT" and not (dialect.input_has_prompt or is_one_variable):
                raise Malformed("the ZX81's INPUT takes one variable and no prompt", statement.at)
        case tree.Command():
            _items(statement.items)
            _command(statement, dialect)


def _command(command: tree.Command, dialect: Dialect) -> None:
    keyword, arguments = command.keyword, command.arguments
    if keyword == "READ":
        for target in arguments or (command,):
            while isinstance(target, tree.Slice):
                target = target.text
            if not isinstance(target, tree.Variable | tree.Element):
                raise Malformed("expected a variable", target.at)
    elif keyword not in ("", "DATA"):
        if keyword not in KEYWORDS:
            raise Malformed(f"there is no statement {keyword}", command.at)
        record = KEYWORDS[keyword]
        if keyword == "CLEAR" and not dialect.clear_moves_ramtop:
            record = record._replace(forms=("",))
        _operands(record, arguments, command.at)


def _operands(keyword: Keyword, operands: tuple[tree.Expr, ...], at: int) -> None:
    """Check operands against the keyword's forms. The first operand chooses between forms."""
    forms = list(forms_with(keyword, len(operands)))
    if not forms:
        counts = " or ".join(_COUNTS[len(form.rstrip("+"))] for form in keyword.forms)
        problem = f"expected {counts} after {keyword.word}"
        raise Malformed(problem, operands[-1].at if operands else at)
    first = "s" if forms[1:] and tree.is_string(operands[0]) else "n"
    form = next((form for form in forms if form.startswith(first)), forms[0])
    for kind, operand in zip(form, operands, strict=True):
        if kind != "a":
            _expect(operand, string=kind == "s")


def _items(items: tuple[tree.Item, ...]) -> None:
    for item in items:
        if item.kind not in ("VALUE", "ASK"):
            for argument in item.arguments:
                _expect(argument, string=item.kind == "LINE")


def _expression(expr: tree.Expr, dialect: Dialect) -> None:
    match expr:
        case tree.Variable(name) if name.endswith("$"):
            _one_letter(name, "a string variable", expr.at)
        case tree.Binary():
            _operands(KEYWORDS[expr.operator], (expr.left, expr.right), expr.at)
        case tree.Element(name, subscripts):
            _one_letter(name, "a string variable" if name.endswith("$") else "an array", expr.at)
            _numbers(*subscripts)
            for subscript in subscripts[: -1 if name.endswith("$") else None]:
                if isinstance(subscript, tree.Span):
                    raise Malformed("only a string's last subscript can have TO", subscript.at)
        case tree.Slice(text, part):
            _expect(text, string=True)
            _numbers(part)
        case tree.Span(first, last):
            _numbers(*filter(None, (first, last)))
        case tree.Apply(function, arguments):
            if function == "-" or function == "USR" and not dialect.usr_takes_string:
                _numbers(*arguments)
            else:
                _operands(KEYWORDS[function], arguments, expr.at)
        case tree.Fn(name):
            _one_letter(name, "a function", expr.at)


def _numbers(*exprs: tree.Expr) -> None:
    for expr in exprs:
        _expect(expr, string=False)


def _expect(expr: tree.Expr, *, string: bool) -> None:
    if tree.is_string(expr) != string:
        wanted, found = ("a string", "a number") if string else ("a number", "a string")
        raise Malformed(f"expected {wanted}, not {found}", expr.at)


def _one_letter(name: str, what: str, at: int) -> None:
    if len(name.rstrip("$()")) > 1:
        raise Malformed(f"the name of {what} must be one letter", at)
