"""The options that a host is opened with, and the error for one that it cannot use."""

from typing import NamedTuple

from zxruntime.hosts.controls import Controls


class HostError(Exception):
    """A file or a value that a host cannot use. The message names the cause."""


class HostOptions(NamedTuple):
    kind: str | None = None  # "window", "terminal" or "headless"; None chooses by itself
    script: str | None = None
    record: str | None = None
    record_script: str | None = None
    screenshot: str | None = None
    saves: str | None = None  # the save folder, only if the player named it
    keys: str | None = None
    title: str = "zxbas2py"
    controls: Controls = Controls()
    default_saves: str | None = None  # the save folder otherwise, except under a script
    time_limit: float | None = None  # the seconds after which a headless run is ended
    resume: bool = False  # go on from where the player last quit
