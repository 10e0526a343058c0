"""Which keys a program tests, and what they do. Only the player's controls depend on the answer."""
