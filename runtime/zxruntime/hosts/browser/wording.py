"""Messages for someone who has only the page, and so no command line and no folders."""

import re

_FLAGS = "basic|debug|exact|keep-going|machine|notation|resume|rom|run|saves|start"
_ADVICE = re.compile(rf"[:;.] (?:[^:;.\n]* )?--(?:{_FLAGS})\b.*")  # from its clause onwards
_MODULE = re.compile(r"^[^:\n]*\.py(?::\d+)?: ")
_LATER_MODULE = re.compile(r"^\S+\.py \((.*?)\)")  # with its program's name
_POSITION = re.compile(r"^\S+\.position\.json")
_FOLDER = re.compile(r"\S*/saves/")


def for_page(message: str) -> str:
    """The message without its advice about flags, and the names of files that no one sees."""
    message = _MODULE.sub("", _ADVICE.sub("", message))
    message = _LATER_MODULE.sub(r"program \1", message)
    return _POSITION.sub("That position", _FOLDER.sub("", message))
