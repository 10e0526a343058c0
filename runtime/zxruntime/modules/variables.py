"""The class in which a module declares the variables that its routines share."""

from typing import Any, Literal, NamedTuple

LoopPart = Literal["limit", "step", "loop"]
Lists = bool | Literal["characters"]
LOOP_PARTS: tuple[LoopPart, ...] = ("limit", "step", "loop")


class Declaration(NamedTuple):
    name: str  # in BASIC
    part: LoopPart | None = None
    lists: Lists = False


def variable(name: str, *, part: LoopPart | None = None, lists: Lists = False) -> Any:
    """Give a field its BASIC name, by which SAVE, LOAD, VAL and machine code reach it.

    The name is written `"score"`, `"a$"` or `"a()"`. With `part`, the field holds the limit, the
    step or the place of that variable's FOR. With `lists`, it holds an array as nested lists,
    like those of `zx.dim` or `zx.dim_rows`, or with "characters" those of `zx.dim_characters`.
    """
    if not isinstance(name, str) or not _is_basic_name(name):
        raise ValueError(f'{name!r} is not a BASIC name such as "score", "a$" or "a()"')
    if part is not None and part not in LOOP_PARTS:
        raise ValueError(f'a FOR has a "limit", a "step" and a "loop", but no {part!r}')
    return Declaration(name.lower(), part, lists)


def _is_basic_name(name: str) -> bool:
    if name[1:] not in ("$", "()") and not name.isalnum():
        return False
    return name.isascii() and name[0].isalpha()


class Variables:
    """The base of the class whose fields are the variables that routines share.

    A field starts unset, unless the class gives it a value. Reading an unset one is report 2, and
    CLEAR empties the instance.
    """

    _declared: dict[str, Declaration] = {}  # by field
    _types: dict[str, Any] = {}  # by field

    def __init_subclass__(cls) -> None:
        cls._types = cls._types | cls.__annotations__
        cls._declared = dict(cls._declared)
        for field, value in list(vars(cls).items()):
            if isinstance(value, Declaration):
                for other, taken in cls._declared.items():
                    if other != field and (taken.name, taken.part) == (value.name, value.part):
                        raise ValueError(f"{other} and {field} are both declared as {value.name}")
                cls._declared[field] = value
                delattr(cls, field)

    def __repr__(self) -> str:
        fields = ", ".join(f"{field}={value!r}" for field, value in vars(self).items())
        return f"{type(self).__name__}({fields})"


def declarations(variables: Variables) -> dict[str, Declaration]:
    """The fields that have a BASIC name."""
    return variables._declared


def field_types(variables: Variables) -> dict[str, Any]:
    return variables._types
