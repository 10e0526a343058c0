"""The names file: the reader's own names for variables, FNs and routines, in TOML."""

import builtins
import keyword
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from zxbas2py.errors import TranslationError

# What a module's own code may need, wherever it stands.
RESERVED = frozenset(
    (*keyword.kwlist, "_", "main", "game", "Game", "zx", "math", "to_line")
    + ("abs", "any", "all", "bool", "float", "int", "len", "list", "max", "min", "range")
    + ("round", "str", "tuple", "chr", "ord")
)
# A function is also global, so it keeps clear of all that the reader may want to use.
RESERVED_FOR_FUNCTIONS = RESERVED | {*keyword.softkwlist, *dir(builtins)}
_TEMPORARY = re.compile(r"_.*|(subscript|colour)_[\d_]+")
_TABLES = "variables", "functions", "routines"

_INTRODUCTION = """\
# Your own names for this program. Change the right sides, and translate it with --names.
# A routine is known by its line, or by the name that it would have without this file.
"""


@dataclass(frozen=True)
class ChosenNames:
    """Each table gives a Python name. Its keys are in lower case, with no spaces."""

    variables: Mapping[str, str] = field(default_factory=dict)  # by "sc", "a$" or "a()"
    functions: Mapping[str, str] = field(default_factory=dict)  # by "a" or "a$"
    routines: Mapping[str, str] = field(default_factory=dict)  # by "500", "500:2" or a name

    @property
    def given(self) -> set[str]:
        return {*self.variables.values(), *self.functions.values(), *self.routines.values()}


class Row(NamedTuple):
    key: str
    name: str
    comment: str = ""


def problem(text: str) -> TranslationError:
    return TranslationError(f"in the names file: {text}")


def read_names(data: bytes) -> ChosenNames:
    try:
        tables = tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise problem("it is not UTF-8 text") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        example = 'A row is written like sc = "score" or "a$" = "name"'
        raise problem(f"{error}. {example}") from None
    for title, table in tables.items():
        if title not in _TABLES or not isinstance(table, dict):
            headings = ", ".join(f"[{each}]" for each in _TABLES)
            raise problem(f"{title!r} is not under one of the headings {headings}")
    return ChosenNames(*(_checked(title, tables.get(title, {})) for title in _TABLES))


def _checked(title: str, table: dict[str, object]) -> dict[str, str]:
    names: dict[str, str] = {}
    for written, name in table.items():
        key = "".join(written.lower().split())
        if key in names:
            raise problem(f"{written!r} is under [{title}] twice")
        if not isinstance(name, str):
            raise problem(f"the name for {written!r} must be a word in quotes")
        if not name.isidentifier():
            rule = "use letters, digits and _, with no digit first"
            raise problem(f"{name!r}, for {written!r}, is not a Python name: {rule}")
        names[key] = unicodedata.normalize("NFKC", name)  # as Python will read it
    return names


def check_free(name: str, meaning: str, *, is_function: bool) -> None:
    """Names in capitals are left for the module's constants, such as DATA."""
    reserved = RESERVED_FOR_FUNCTIONS if is_function else RESERVED
    if name in reserved or _TEMPORARY.fullmatch(name) or name[0].isupper():
        why = "begin it in lower case" if name[0].isupper() else "Python or the module needs it"
        raise problem(f"{meaning} cannot be called {name!r}: {why}")


def write_names(*tables: Iterable[Row]) -> str:
    """From the rows for the variables, the FNs and the routines."""
    sections = [_INTRODUCTION]
    for title, rows in zip(_TABLES, tables, strict=True):
        sections.append(f"[{title}]\n" + "".join(map(_written, rows)))
    return "\n".join(sections)


def _written(row: Row) -> str:
    key = row.key if re.fullmatch(r"\w+", row.key, re.ASCII) else f'"{row.key}"'
    return f'{key} = "{row.name}"  # {row.comment}'.removesuffix("  # ") + "\n"
