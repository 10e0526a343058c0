"""Microseconds for each unit of work (a ZX81's in FAST mode). tools/fit_pace.py writes this."""

PRICES: dict[str, dict[str, float]] = {"zx81": {"statement": 4000}, "spectrum": {"statement": 4000}}
