"""What can be proved about a program: values, effects and the lives of variables."""
