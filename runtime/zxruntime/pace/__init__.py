"""Running at the real machine's pace. A headless run at native speed imports none of it."""
