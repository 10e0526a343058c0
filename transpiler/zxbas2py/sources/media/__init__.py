"""Tapes, snapshots and archives: first their files, then the programs in those files."""
