"""The one call to black, which has no stable API."""


def formatted(source: str) -> str:
    import black  # slow to import, and not needed for the IR

    return black.format_str(source, mode=black.Mode())
