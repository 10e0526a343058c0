"""Structured routines become Python text."""
