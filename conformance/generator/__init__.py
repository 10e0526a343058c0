"""Seeded game-like programs for all three machines, and a reducer for those that go wrong."""

from conformance.generator.games import Generated, generate

__all__ = ["Generated", "generate"]
