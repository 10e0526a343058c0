"""What most tests use to translate a program and play it."""

from conformance.cases import digest
from conformance.in_process import play, run_module, unformatted

__all__ = ["digest", "play", "run_module", "unformatted"]
