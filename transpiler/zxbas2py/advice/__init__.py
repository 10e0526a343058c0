"""Guesses about a program: warnings, its keys and its likely start. No proof rests on them."""
