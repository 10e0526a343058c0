"""The syntax tree becomes basic blocks, and those become routines, loops and branches."""
