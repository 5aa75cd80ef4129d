"""The shipped weights, their one format, and the linear scorer."""
