"""The positions of the last few games that a player has quit, in the save folder.

Each game has a file that is named after its contents, so two copies of a program never write over
each other's game. `quit.position.json` is a copy of the latest.
"""

import zlib
from typing import NamedTuple

from zxruntime.hosts.files import POSITION, Folder

_LATEST = f"quit{POSITION}"
_MOST_GAMES = 5


class KeptGame(NamedTuple):
    name: str
    data: bytes
    time: float


def _name_for(data: bytes) -> str:
    return f"quit-{zlib.crc32(data):08x}{POSITION}"


def has_games(folder: Folder) -> bool:
    return bool(folder.times(f"quit*{POSITION}"))


def games(folder: Folder) -> list[KeptGame]:
    """The kept games, latest first. Raises Unsupported."""
    times = folder.times(f"quit*{POSITION}")
    found: dict[bytes, KeptGame] = {}
    for name in sorted(times, key=lambda name: (name == _LATEST, times[name]), reverse=True):
        if (data := folder.stored(name)) is not None:
            found.setdefault(data, KeptGame(name, data, times[name]))
    return list(found.values())


def keep(folder: Folder, data: bytes, earlier: bytes | None) -> None:
    """Keep a game, in place of an earlier position of the same game. Raises Unsupported."""
    latest = folder.stored(_LATEST)
    if latest and latest != earlier and folder.stored(_name_for(latest)) is None:
        folder.store(_name_for(latest), latest)  # version 0.1 or the player has put it there
    folder.store(_name_for(data), data)
    folder.store(_LATEST, data)
    if earlier and earlier != data:
        folder.remove(_name_for(earlier))
    if older := games(folder)[_MOST_GAMES:]:
        older.remove(max(older, key=lambda game: len(game.data)))  # keep the longest game
        for game in older:
            folder.remove(game.name)
