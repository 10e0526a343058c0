"""Running a translated module: its options, states, variables and reports."""
