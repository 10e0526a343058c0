"""BASIC's variable names and Python's.

A BASIC name is written in lower case: `score`, `a$` (a string or a string array) or `a()` (a
numeric array). BASIC names have no underscore, so a name with one can never collide with them.
"""

import keyword

STRING_SUFFIX = "_str"
ARRAY_SUFFIX = "_array"
# What a FOR that is not a Python `for` keeps beside its variable.
LIMIT_SUFFIX, STEP_SUFFIX, LOOP_SUFFIX = "_limit", "_step", "_loop"
FUNCTION_PREFIX = "fn_"

# The names that generated code uses for itself. Modules depend on this set, so it is fixed.
_RESERVED = frozenset(
    (*keyword.kwlist, "zx", "main", "math", "abs", "bool", "float", "int", "len", "max", "min")
    + ("range", "round", "str")
)


def python_name(name: str) -> str:
    """An array `a()` may also be plain `a`, in a program that has no number of that name."""
    if name.endswith("$"):
        return name[:-1] + STRING_SUFFIX
    if name.endswith("()"):
        return name[:-2] + ARRAY_SUFFIX
    return name + "_" if name in _RESERVED else name
