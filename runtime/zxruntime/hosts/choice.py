"""Choosing a host. Only the chosen one is imported, so that a game starts fast."""

from zxruntime.hosts.base import Host
from zxruntime.hosts.options import HostError, HostOptions

__all__ = ["HostError", "HostOptions", "open_host"]


def open_host(options: HostOptions) -> Host:
    """Raises HostError for a file or a value that cannot be used."""
    from zxruntime.hosts.headless import HeadlessHost

    return HeadlessHost(options)
