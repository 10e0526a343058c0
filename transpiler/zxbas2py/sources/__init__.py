"""Listings and tapes become programs: lines of machine character codes."""
