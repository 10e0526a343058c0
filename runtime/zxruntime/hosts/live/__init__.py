"""What the window and the terminal have in common: a player, and real time."""
