"""Scripts: the answers to a program's questions, in the order in which it asks them."""

import os
from collections.abc import Callable, Iterator
from itertools import chain, repeat
from typing import Any, NamedTuple

from zxruntime.hosts.options import HostError

# Up to here `keys` is written out in full, which is the form that other tools read.
_MOST_PLAIN_KEYS = 100_000


class Runs:
    """A list held as [value, count] pairs, since a game may look at one key a million times."""

    def __init__(self) -> None:
        self.pairs: list[list[Any]] = []

    def add(self, value: object, count: int = 1) -> None:
        if self.pairs and self.pairs[-1][0] == value:
            self.pairs[-1][1] += count
        else:
            self.pairs.append([value, count])

    def __iter__(self) -> Iterator[Any]:
        return chain.from_iterable(repeat(value, count) for value, count in self.pairs)

    def __len__(self) -> int:
        return sum(count for _, count in self.pairs)


class _Rule(NamedTuple):
    wanted: str
    holds: Callable[[Any], bool]


def _whole(least: int, most: int) -> _Rule:
    wanted = f"a whole number from {least} to {most}"
    return _Rule(wanted, lambda value: type(value) is int and least <= value <= most)


_COUNT = _whole(1, 10**15)
_TRUTH = _Rule("true or false", lambda value: isinstance(value, bool))
_NUMBERS = {"seed": _whole(0, 2**32 - 1), "max_waits": _COUNT}
_LISTS = {
    "inputs": _Rule('text in quotes, such as "3"', lambda value: isinstance(value, str)),
    "keys": _Rule(
        'one character in quotes, "\\n" for ENTER or "" for no key',
        lambda value: isinstance(value, str) and len(value) <= 1,
    ),
    # What a live game adds. Each is used while it lasts, and then the virtual rule holds.
    "frames": _whole(0, 2**32 - 1),
    "held": _Rule('key names in quotes, such as "caps+q"', lambda value: isinstance(value, str)),
    "joystick": _whole(0, 31),
    "scrolls": _TRUTH,
    "conts": _TRUTH,
    "commands": _Rule('text in quotes, such as "RUN"', lambda value: isinstance(value, str)),
}


class Script:
    def __init__(self, seed: int = 1) -> None:
        self.seed = seed
        self.max_waits = 1000
        self.lists = {name: Runs() for name in _LISTS}

    def fields(self, *, compact: bool = False) -> dict[str, Any]:
        """The script as its file holds it."""
        fields: dict[str, Any] = {"seed": self.seed, "max_waits": self.max_waits}
        fields["inputs"] = list(self.lists["inputs"])
        if not compact and len(keys := self.lists["keys"]) <= _MOST_PLAIN_KEYS:
            fields["keys"] = list(keys)
        for name, runs in self.lists.items():
            if name not in fields and runs.pairs:
                fields[name] = [value if n == 1 else [value, n] for value, n in runs.pairs]
        return fields


def fresh_seed() -> int:
    """FRAMES for a game with no script, as if the machine had been on for some time."""
    return int.from_bytes(os.urandom(2)) or 1


def read_script(path: str) -> Script:
    import json

    try:
        with open(path, "rb") as file:
            return script_from(json.load(file))
    except OSError as error:
        raise HostError(f"cannot read the script {path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise HostError(f"the script {path} is not JSON: {error}") from None
    except HostError as error:
        raise HostError(f"the script {path}: {error}") from None


def script_from(fields: object) -> Script:
    if not isinstance(fields, dict):
        raise HostError('it must be an object, such as {"inputs": ["3"], "keys": ["y"]}')
    script = Script()
    for name, value in fields.items():
        if name in _NUMBERS:
            setattr(script, name, _checked(value, _NUMBERS[name], f'"{name}"'))
        elif name in _LISTS:
            _checked(value, _Rule("a list", lambda entries: isinstance(entries, list)), f'"{name}"')
            for number, entry in enumerate(value, 1):
                place = f'entry {number} of "{name}"'
                item, count = entry if isinstance(entry, list) and len(entry) == 2 else (entry, 1)
                script.lists[name].add(
                    _checked(item, _LISTS[name], place),
                    _checked(count, _COUNT, f"the count in {place}"),
                )
        else:
            known = ", ".join([*_NUMBERS, *_LISTS])
            raise HostError(f"{name!r:.40} is not one of its fields, which are {known}")
    return script


def _checked(value: Any, rule: _Rule, place: str) -> Any:
    if not rule.holds(value):
        raise HostError(f"{place} must be {rule.wanted}, not {value!r:.40}")
    return value
