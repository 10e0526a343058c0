"""Warnings about the user's program, and how messages quote it."""

_MOST_NAMED = 10


class Notice(str):
    """A warning's text, with a short kind, such as "unset name", by which it can be counted."""

    kind: str

    def __new__(cls, kind: str, text: str) -> "Notice":
        notice = super().__new__(cls, text)
        notice.kind = kind
        return notice

    def __reduce__(self) -> tuple[type["Notice"], tuple[str, str]]:
        return Notice, (self.kind, str(self))


def kind_of(warning: str) -> str:
    return warning.kind if isinstance(warning, Notice) else "other"


def excerpt(text: str, length: int = 40) -> str:
    """Some of the user's text, in quotes and safe to print."""
    text = " ".join(text[: 20 * length].split()) or text[:length]
    shown = text if len(text) <= length else text[: length - 3] + "..."
    return '"' + "".join(c if c.isprintable() else "?" for c in shown) + '"'


def some(items: list[str]) -> str:
    """The first few items, and a count of the rest."""
    more = len(items) - _MOST_NAMED
    return ", ".join(items[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")
