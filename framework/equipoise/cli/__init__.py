"""The command line: a thin layer over the Python names. Commands import heavy modules only when they run."""
