"""Proofs about a program: ranges of values, jump targets, effects, liveness and scopes."""
