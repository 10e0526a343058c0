"""The outside world: keys, time, sound, pictures and files."""
