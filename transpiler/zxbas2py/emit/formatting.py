"""The one call to black, which has no stable API."""

from zxbas2py.emit.unparse import WIDTH


def formatted(source: str) -> str:
    import black  # slow to import, and a module that is only run is never formatted

    return black.format_str(
        source, mode=black.Mode({black.mode.TargetVersion.PY311}, line_length=WIDTH)
    )
