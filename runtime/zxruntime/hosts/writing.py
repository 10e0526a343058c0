"""Writing a file so that it is either whole or untouched."""

import os


def write_whole(path: str, data: bytes) -> None:
    """Raises OSError. A link at `path` is replaced, and never followed."""
    partial = os.path.join(os.path.dirname(path), f".{os.urandom(6).hex()}.partial")
    try:
        with open(partial, "xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(partial, path)
    finally:
        if os.path.exists(partial):
            os.remove(partial)


def unused_path(stem: str, suffix: str) -> str:
    """The first of stem-1, stem-2 and so on that names no file."""
    number = 1
    while os.path.lexists(path := f"{stem}-{number}{suffix}"):
        number += 1
    return path
