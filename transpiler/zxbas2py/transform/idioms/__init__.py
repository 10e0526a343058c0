"""Passes that replace a pattern of BASIC with what a Python programmer would write."""
