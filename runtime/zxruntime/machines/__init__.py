"""The machines: memory, screen, keyboard and tape, as BASIC sees them."""
