"""What translated programs run on. A module imports `spectrum`, `zx81` or `ts2068`."""
