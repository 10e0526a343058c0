"""Numbers, strings, arrays, expressions and reports: no screen and no I/O."""
