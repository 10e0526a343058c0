"""The command line: its flags, the jobs that they ask for, and safe writing of the results."""
