"""Lines of character codes become a syntax tree."""
